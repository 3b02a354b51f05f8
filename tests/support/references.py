"""Slow, plain solutions for inputs that are too large to search."""

from collections import Counter, deque


def coffee_break(rooms):
    def gathered(target):
        held = list(rooms)
        while busy := [i for i, x in enumerate(held) if x > 1 and i != target]:
            for i in busy:
                half, held[i] = divmod(held[i], 2)
                for neighbour in (i - 1, i + 1):
                    if 0 <= neighbour < len(held):
                        held[neighbour] += half
        return held[target]

    return [gathered(target) for target in range(len(rooms))]


def mexanization(values):
    def can_make(target, counts, length):
        need, spare = 1, length
        for value in range(target - 1, 0, -1):
            spare -= min(need, counts[value])
            need += max(need - counts[value], 0)
            if need > length:
                return False
        return spare >= need

    counts, best, answers = Counter(), 0, []
    for length, value in enumerate(values, 1):
        counts[value] += 1
        while can_make(best + 1, counts, length):
            best += 1
        answers.append(best)
    return [max(values[0], 1), *answers[1:]]


def rate_limiter(times, most, window):
    """A literal queue, driven event by event. Returns the releases and the queue's peak."""
    arrivals, waiting, recent = deque(times), 0, deque()
    released, peak = [], 0
    while arrivals or waiting:
        now = min(
            [*([arrivals[0]] if arrivals else []), *([recent[0] + window] if waiting else [])]
        )
        while recent and recent[0] + window <= now:
            recent.popleft()
        while arrivals and arrivals[0] == now:
            arrivals.popleft()
            waiting += 1
        while waiting and len(recent) < most:
            waiting -= 1
            recent.append(now)
            released.append(now)
        peak = max(peak, waiting)
    return released, peak
