"""Compiled O(n) loops over a whole trace. Values must be >= 0, and the arrays of one length."""

from collections.abc import Callable, Sequence

from answerkey import buffers


def sort(values: memoryview, carried: Sequence[memoryview] = ()) -> None:
    """Sorts `values` in place, and puts each 32-bit array of `carried` in the same order.

    This is a radix sort, since a list of ten million Python integers would take half a gigabyte.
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


def _sort_by_digit(keys: memoryview, shift: int, values: memoryview, spare: memoryview) -> None:
    """Sorts `values` stably by the eleven bits of `keys` from `shift` up."""
    starts = buffers.int64s(2049)
    for index in range(len(keys)):
        starts[(keys[index] >> shift & 2047) + 1] += 1
    for digit in range(2048):
        starts[digit + 1] += starts[digit]
    for index in range(len(keys)):
        digit = keys[index] >> shift & 2047
        spare[starts[digit]] = values[index]
        starts[digit] += 1
    values[:] = spare


def group(times: memoryview, keys: memoryview, bounds: memoryview, grouped: memoryview) -> None:
    """Sorts stably by key, and fills the zeroed `bounds` with each key's start and the end."""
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
    """Counts each client's delayed or rejected requests. Returns how many clients have any."""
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
    """Finds the queue's length after each arrival, from sorted inputs. Returns the longest."""
    departed = peak = 0
    for index in range(len(times)):
        while departed <= index and released[departed] <= times[index]:
            departed += 1
        queue[index] = index + 1 - departed
        peak = max(peak, queue[index])
    return peak


def fill_peaks(times: memoryview, bounds: memoryview, window: int, peaks: memoryview) -> int:
    """Finds each client's most requests in a window. Returns the fullest window's first index."""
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
    """Counts the delayed or rejected requests in bins, by their time of arrival."""
    for index in range(len(times)):
        bins[(times[index] - first) // width] += released[index] != times[index]


def subtract(times: memoryview, durations: memoryview, step: int) -> None:
    """Subtracts each duration, rounded to the nearest `step`, from its time."""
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


def fill_steps_back(times: memoryview, min_step: int, run_length: int, indexes: memoryview) -> int:
    """Fills `indexes` with where the time falls by `min_step` or more for `run_length` entries.

    `run_length` is 1 or 2. Returns how many it wrote, and writes no more once the array is full.
    """
    count = 0
    for index in range(1, len(times) - run_length + 1):
        latest = max(times[index], times[index + run_length - 1])
        if times[index - 1] - latest >= min_step and count < len(indexes):
            indexes[count] = index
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
    """Flags a line's first n copies in each part, where n is the most in any earlier part.

    For each line, `earlier` gets the number of copies above it in its part, and `allowed` gets n.
    `table` is a hash table of each line's last index plus 1. All three must start zeroed.
    """
    for part in range(len(bounds) - 1):
        for index in range(bounds[part], bounds[part + 1]):
            slot = (hashes[index] >> 1 & 0x3FFFFFFF) % len(table)
            while table[slot] and hashes[table[slot] - 1] != hashes[index]:
                slot = (slot + 1) % len(table)
            previous = table[slot] - 1
            table[slot] = index + 1
            if previous >= bounds[part]:
                earlier[index], allowed[index] = earlier[previous] + 1, allowed[previous]
            elif previous >= 0:
                allowed[index] = max(allowed[previous], earlier[previous] + 1)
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
    """Returns `number_of` each cell. `cache` alternates hashes and numbers, and has size 2^k.

    A dictionary of many clients is five times slower, since its entries are scattered in memory.
    """
    hashes, numbers = hash_cells(cells), buffers.int32s(len(cells))
    target, mask = numbers, len(cache) - 2
    for index in range(len(cells)):
        cell_hash = hashes[index] | 1
        slot = cell_hash & mask
        for _ in range(8):
            if cache[slot] == cell_hash or cache[slot] == 0:
                break
            slot = (slot + 2) & mask
        if cache[slot] != cell_hash:
            cache[slot], cache[slot + 1] = cell_hash, number_of(cells[index])
        target[index] = cache[slot + 1]
    return numbers


def tally(numbers: memoryview, counts: memoryview) -> None:
    for index in range(len(numbers)):
        counts[numbers[index]] += 1
