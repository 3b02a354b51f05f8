"""Visits every multiset that the operations can reach."""

from itertools import combinations, count


def score(start):
    seen, waiting = {start}, [start]
    while waiting:
        state = waiting.pop()
        for size in range(1, len(state) + 1):
            for chosen in combinations(range(len(state)), size):
                part = {state[index] for index in chosen}
                rest = [value for index, value in enumerate(state) if index not in chosen]
                mex = next(value for value in count() if value not in part)
                if (after := tuple(sorted([*rest, mex]))) not in seen:
                    seen.add(after)
                    waiting.append(after)
    return max(state[0] for state in seen if len(state) == 1)


scores = {}
for _ in range(int(input())):
    n, row = int(input()), list(map(int, input().split()))
    prefixes = [tuple(sorted(row[:length])) for length in range(1, n + 1)]
    scores |= {prefix: score(prefix) for prefix in prefixes if prefix not in scores}
    print(*map(scores.get, prefixes))
