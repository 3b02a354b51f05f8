"""Passes over a whole trace. Each is O(n), and needs values >= 0 in arrays of one length."""

from collections.abc import Callable, Sequence

from answerkey import buffers


def sort(values: memoryview, carried: Sequence[memoryview] = ()) -> None:
    """Sorts `values` in place, and puts each 32-bit array of `carried` in the same order.

    It sorts by radix: a list of ten million Python integers would take half a gigabyte.
    """
    varying = 0
    for index in range(len(values)):
        varying |= values[index] ^ values[0]
    spare = buffers.int64s(len(values))
    wide_spare, narrow_spare = spare, spare.cast("B").cast("i")[: len(values)]
    shift = 0
    while shift < 63 and varying >> shift:
        for column in carried:
            _sort_by_digit(values, shift, column, narrow_spare)
        _sort_by_digit(values, shift, values, wide_spare)
        shift += 11


def _sort_by_digit(by: memoryview, shift: int, values: memoryview, spare: memoryview) -> None:
    """A stable sort of `values` by the eleven bits of `by` from `shift` up."""
    starts = buffers.int64s(2049)
    for index in range(len(by)):
        starts[(by[index] >> shift & 2047) + 1] += 1
    for digit in range(2048):
        starts[digit + 1] += starts[digit]
    for index in range(len(by)):
        digit = by[index] >> shift & 2047
        spare[starts[digit]] = values[index]
        starts[digit] += 1
    values[:] = spare


def group(times: memoryview, keys: memoryview, bounds: memoryview, grouped: memoryview) -> None:
    """A stable sort by key. `bounds` comes zeroed, and gets each key's start, and then the end."""
    for index in range(len(keys)):
        bounds[keys[index]] += 1
    for index in range(1, len(bounds)):
        bounds[index] += bounds[index - 1]
    for index in range(len(keys) - 1, -1, -1):
        bounds[keys[index]] -= 1
        grouped[bounds[keys[index]]] = times[index]


def count_differing(first: memoryview, second: memoryview) -> int:
    count = 0
    for index in range(len(first)):
        count += first[index] != second[index]
    return count


def fill_hits(times: memoryview, released: memoryview, bounds: memoryview, hits: memoryview) -> int:
    """How many of each client's requests did not leave at once. Returns how many had any."""
    clients = 0
    for client in range(len(hits)):
        for index in range(bounds[client], bounds[client + 1]):
            hits[client] += released[index] != times[index]
        clients += hits[client] > 0
    return clients


def fill_waits(times: memoryview, released: memoryview, waits: memoryview) -> tuple[int, int]:
    """Returns the longest wait, and when the last request that waits at all leaves, or 0.

    `waits` may be `released` itself.
    """
    longest = drains_at = 0
    for index in range(len(times)):
        if released[index] != times[index]:
            drains_at = max(drains_at, released[index])
        waits[index] = released[index] - times[index]
        longest = max(longest, waits[index])
    return longest, drains_at


def fill_queue(times: memoryview, released: memoryview, queue: memoryview) -> int:
    """How many are waiting just after each arrival. Returns the most. Both are sorted."""
    gone = peak = 0
    for index in range(len(times)):
        while gone <= index and released[gone] <= times[index]:
            gone += 1
        queue[index] = index + 1 - gone
        peak = max(peak, queue[index])
    return peak


def fill_peaks(times: memoryview, bounds: memoryview, window: int, peaks: memoryview) -> int:
    """The most requests of each client in any window. Returns where the fullest window starts."""
    highest = start = 0
    for client in range(len(peaks)):
        oldest = bounds[client]
        for index in range(bounds[client], bounds[client + 1]):
            while times[index] - times[oldest] >= window:
                oldest += 1
            peaks[client] = max(peaks[client], index + 1 - oldest)
            if peaks[client] > highest:
                highest, start = peaks[client], oldest
    return start


def bin_hits(
    times: memoryview, released: memoryview, first: int, width: int, bins: memoryview
) -> None:
    """Counts the requests that did not leave at once, by when they came."""
    for index in range(len(times)):
        bins[(times[index] - first) // width] += released[index] != times[index]


def subtract(times: memoryview, durations: memoryview, step: int) -> None:
    """Takes each duration, rounded to the nearest `step`, from its time."""
    for index in range(len(times)):
        duration = min(durations[index], times[index])
        rest = duration % step
        duration -= rest
        if 2 * rest >= step and times[index] - duration >= step:
            duration += step
        times[index] -= duration


def max_distance(times: memoryview, centre: int) -> int:
    distance = 0
    for index in range(len(times)):
        distance = max(distance, times[index] - centre, centre - times[index])
    return distance


def fill_steps_back(times: memoryview, least: int, lasting: int, found: memoryview) -> int:
    """Lists where the next `lasting` times, 1 or 2, lie `least` before. Stops when it is full."""
    count = 0
    for index in range(1, len(times) - lasting + 1):
        latest = max(times[index], times[index + lasting - 1])
        if times[index - 1] - latest >= least and count < len(found):
            found[count] = index
            count += 1
    return count


def xor_all(values: memoryview) -> int:
    """The result is 0 if each value comes an even number of times."""
    result = 0
    for index in range(len(values)):
        result ^= values[index]
    return result


def mark_repeats(
    hashes: memoryview,
    bounds: memoryview,
    table: memoryview,
    earlier: memoryview,
    allowed: memoryview,
    flags: memoryview,
) -> None:
    """Flags as many of a line's copies in each part as the fullest earlier part has.

    `earlier` gets each line's copies above it in its part, and `allowed` those of that fullest
    part. `table` is a hash table of each line's last index plus 1. All three come zeroed.
    """
    for part in range(len(bounds) - 1):
        for index in range(bounds[part], bounds[part + 1]):
            slot = (hashes[index] >> 1 & 0x3FFFFFFF) % len(table)
            while table[slot] and hashes[table[slot] - 1] != hashes[index]:
                slot = (slot + 1) % len(table)
            twin = table[slot] - 1
            table[slot] = index + 1
            if twin >= bounds[part]:
                earlier[index], allowed[index] = earlier[twin] + 1, allowed[twin]
            elif twin >= 0:
                allowed[index] = max(allowed[twin], earlier[twin] + 1)
            flags[index] = earlier[index] < allowed[index]


def hash_cells(cells: list[str | None]) -> memoryview:
    hashes = buffers.int64s(len(cells))
    target = hashes
    for index in range(len(cells)):
        target[index] = hash(cells[index])
    return hashes


def number_cells(
    cells: list[str | None], cache: memoryview, number_of: Callable[[str | None], int]
) -> memoryview:
    """`number_of` each cell, through a cache of hashes and numbers by turns, whose size is 2^k.

    A dictionary of many clients is five times slower, since its parts lie all over the memory.
    """
    hashes, numbers = hash_cells(cells), buffers.int32s(len(cells))
    target, mask = numbers, len(cache) - 2
    for index in range(len(cells)):
        wanted = hashes[index] | 1
        slot = wanted & mask
        for _ in range(8):
            if cache[slot] == wanted or cache[slot] == 0:
                break
            slot = (slot + 2) & mask
        if cache[slot] != wanted:
            cache[slot], cache[slot + 1] = wanted, number_of(cells[index])
        target[index] = cache[slot + 1]
    return numbers


def tally(numbers: memoryview, counts: memoryview) -> None:
    for index in range(len(numbers)):
        counts[numbers[index]] += 1
