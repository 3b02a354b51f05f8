"""Exhaustive searches of each statement's own moves. They know nothing else."""

from functools import cache
from itertools import combinations, count


def reachable(start, moves):
    seen, pending = {start}, [start]
    while pending:
        for state in moves(pending.pop()):
            if state not in seen:
                seen.add(state)
                pending.append(state)
    return seen


def switch_off(rooms, room):
    """`room` counts from 0, and those who leave the corridor are gone."""
    rooms = [0, *rooms, 0]
    half = rooms[room + 1] // 2
    rooms[room] += half
    rooms[room + 1] -= 2 * half
    rooms[room + 2] += half
    return tuple(rooms[1:-1])


def coffee_break(rooms):
    states = reachable(tuple(rooms), lambda now: (switch_off(now, i) for i in range(len(now))))
    return [max(held) for held in zip(*states, strict=True)]


def mex(values):
    return next(value for value in count() if value not in values)


@cache
def _operations(multiset):
    results = set()
    for size in range(1, len(multiset) + 1):
        for part in set(combinations(multiset, size)):
            rest = list(multiset)
            for value in part:
                rest.remove(value)
            results.add(tuple(sorted([*rest, mex(part)])))
    return results


@cache
def _best_left(multiset):
    return max(state[0] for state in reachable(multiset, _operations) if len(state) == 1)


def mexanization(values):
    return [_best_left(tuple(sorted(values[: i + 1]))) for i in range(len(values))]


def rate_limiter(times, most, window):
    """Tries every tick in turn, and takes the first at which no window holds too many."""
    left = []
    for arrival in times:
        for tick in count(max([arrival, *left])):
            trial = [*left, tick]
            windows = (range(start, start + window) for start in range(tick + 1))
            if all(sum(time in span for time in trial) <= most for span in windows):
                break
        left.append(tick)
    return left
