"""Plausible mistakes that `stress` must catch: wrong.py NAME reads judge text."""

import sys
from collections import Counter


def each_case(solve):
    rows = sys.stdin.read().splitlines()[2::2]
    for row in rows:
        print(*solve(list(map(int, row.split()))))


def with_rate(solve):
    rate, _, row = sys.stdin.read().splitlines()
    most, seconds = map(int, rate.split("/"))
    print(*solve(list(map(int, row.split())), most, seconds * 10**9))


def pushed_into_last(rooms):
    held = [0, *rooms]
    while crowded := [i for i in range(1, len(rooms)) if held[i] > 1]:
        for i in crowded:
            half, held[i] = divmod(held[i], 2)
            held[i - 1] += half
            held[i + 1] += half
    return held[-1] - rooms[-1]


def coffee_in_32_bits(rooms):
    for i, here in enumerate(rooms):
        total = here + pushed_into_last(rooms[: i + 1]) + pushed_into_last(rooms[i:][::-1])
        yield (total + 2**31) % 2**32 - 2**31


def coffee_one_sweep(rooms):
    def swept(side):
        carried = 0
        for here in side:
            carried = (here + carried) // 2
        return carried

    return [here + swept(rooms[:i]) + swept(rooms[:i:-1]) for i, here in enumerate(rooms)]


def mex_by_walk(values, spare_zeros=True):
    def can_make(target, prefix):
        counts, need, left = Counter(prefix), 1, len(prefix)
        for value in range(target - 1, 0, -1):
            left -= min(need, counts[value])
            need += max(need - counts[value], 0)
        return need <= (left if spare_zeros else counts[0])

    return [
        max(k for k in range(length + 1) if k == 0 or can_make(k, values[:length]))
        for length in range(1, len(values) + 1)
    ]


def mex_with_stale_counts(values, counts=Counter()):  # noqa: B006
    """It clears the counts only up to n."""
    for value in range(len(values) + 1):
        counts[value] = 0
    for length, value in enumerate(values, 1):
        counts[value] += 1
        yield (
            max(value, 1)
            if length == 1
            else mex_by_walk(values[:length])[-1] + (counts.total() > length)
        )


def sliding(times, most, window, kind=int):
    left = []
    for i, time in enumerate(times):
        left.append(int(max(kind(time), left[i - most] + window if i >= most else 0)))
    return left


def fixed_window(times, most, window):
    used, now = Counter(), 0
    for time in times:
        now = max(now, time)
        if used[now // window] == most:
            now = (now // window + 1) * window
        used[now // window] += 1
        yield now


def from_arrivals(times, most, window):
    return [max(t, times[i - most] + window) if i >= most else t for i, t in enumerate(times)]


MISTAKES = {
    "32-bit": lambda: each_case(coffee_in_32_bits),
    "one-sweep": lambda: each_case(coffee_one_sweep),
    "first-prefix": lambda: each_case(mex_by_walk),
    "no-spare-zeros": lambda: each_case(lambda a: [max(a[0], 1), *mex_by_walk(a, False)[1:]]),
    "stale-counts": lambda: each_case(mex_with_stale_counts),
    "fixed-window": lambda: with_rate(fixed_window),
    "from-arrivals": lambda: with_rate(from_arrivals),
    "floats": lambda: with_rate(lambda *given: sliding(*given, kind=float)),
}

if __name__ == "__main__":
    MISTAKES[sys.argv[1]]()
