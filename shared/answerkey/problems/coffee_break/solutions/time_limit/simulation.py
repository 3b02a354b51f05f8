"""Makes every move, one at a time."""


def pushed(rooms):
    out, held = [0], [0, *rooms, 0]
    for last in range(1, len(rooms) + 1):
        before, crowded = held[last + 1], [last]
        while crowded:
            room = crowded.pop()
            if 1 <= room <= last and held[room] > 1:
                half, held[room] = divmod(held[room], 2)
                held[room - 1] += half
                held[room + 1] += half
                crowded += [room - 1, room + 1]
        out.append(held[last + 1] - before)
    return out


for _ in range(int(input())):
    n = int(input())
    a = list(map(int, input().split()))
    left, right = pushed(a), pushed(a[::-1])
    print(*(left[i] + a[i] + right[n - 1 - i] for i in range(n)))
