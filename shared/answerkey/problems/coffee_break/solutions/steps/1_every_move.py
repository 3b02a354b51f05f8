"""Visits every state that the moves can reach."""

for _ in range(int(input())):
    n = int(input())
    start = tuple(map(int, input().split()))
    seen, waiting = {start}, [start]
    while waiting:
        state = waiting.pop()
        for room in range(1, n + 1):
            held = [0, *state, 0]
            half, held[room] = divmod(held[room], 2)
            held[room - 1] += half
            held[room + 1] += half
            if (after := tuple(held[1:-1])) not in seen:
                seen.add(after)
                waiting.append(after)
    print(*map(max, zip(*seen, strict=True)))
