"""Does not move the nearest empty room when too few students come to fill it."""


def pushed(rooms):
    out, gaps = [0], []
    for i, count in enumerate(rooms, 1):
        x, sent = count + out[-1], 0
        gaps.append(i)
        while gaps and x > i - gaps[-1]:
            distance = i - gaps.pop()
            sent, x = sent + distance, x - distance - 1
        if not gaps:
            sent, x = sent + x // (i + 1) * i, x % (i + 1)
            gaps = [x] if x else []
        out.append(sent + x)
    return out


for _ in range(int(input())):
    n = int(input())
    a = list(map(int, input().split()))
    left, right = pushed(a), pushed(a[::-1])
    print(*(left[i] + a[i] + right[n - 1 - i] for i in range(n)))
