"""Takes students only from the two next rooms."""


def pushed(rooms):
    return [0] + [count // 2 for count in rooms]


for _ in range(int(input())):
    n = int(input())
    a = list(map(int, input().split()))
    left, right = pushed(a), pushed(a[::-1])
    print(*(left[i] + a[i] + right[n - 1 - i] for i in range(n)))
