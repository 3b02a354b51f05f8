"""Switches each room once, and so misses the students who went backwards."""


def pushed(rooms):
    out = [0]
    for count in rooms:
        out.append((out[-1] + count) // 2)
    return out


for _ in range(int(input())):
    n = int(input())
    a = list(map(int, input().split()))
    left, right = pushed(a), pushed(a[::-1])
    print(*(left[i] + a[i] + right[n - 1 - i] for i in range(n)))
