"""Splits students like a liquid, though one stays in a room with an odd count."""


def pushed(rooms):
    out, moment = [0], 0
    for i, count in enumerate(rooms, 1):
        moment += i * count
        out.append(moment // (i + 1))
    return out


for _ in range(int(input())):
    n = int(input())
    a = list(map(int, input().split()))
    left, right = pushed(a), pushed(a[::-1])
    print(*(left[i] + a[i] + right[n - 1 - i] for i in range(n)))
