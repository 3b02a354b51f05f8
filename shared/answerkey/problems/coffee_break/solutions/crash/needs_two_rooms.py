"""Prints the two end rooms apart from the rest, and fails when there is only one room."""


def pushed(rooms):
    out, gaps = [0], []
    for i, count in enumerate(rooms, 1):
        x, sent = count + out[-1], 0
        gaps.append(i)
        while gaps and x > i - gaps[-1]:
            distance = i - gaps.pop()
            sent, x = sent + distance, x - distance - 1
        if gaps:
            gaps[-1] += x
        else:
            sent, x = sent + x // (i + 1) * i, x % (i + 1)
            gaps = [x] if x else []
        out.append(sent + x)
    return out


for _ in range(int(input())):
    n = int(input())
    a = list(map(int, input().split()))
    left, right = pushed(a), pushed(a[::-1])
    first, *middle, last = range(n)
    inner = (left[i] + a[i] + right[n - 1 - i] for i in middle)
    print(a[first] + right[last], *inner, a[last] + left[last])
