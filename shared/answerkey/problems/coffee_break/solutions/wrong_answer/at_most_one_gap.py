"""Assumes that at most one room on a side ends empty, which holds only for large counts."""


def pushed(rooms):
    out, moment = [0], 0
    for i, count in enumerate(rooms, 1):
        moment += i * (count - 1)
        out.append(max(0, (moment + i) // (i + 1)))
    return out


for _ in range(int(input())):
    n = int(input())
    a = list(map(int, input().split()))
    left, right = pushed(a), pushed(a[::-1])
    print(*(left[i] + a[i] + right[n - 1 - i] for i in range(n)))
