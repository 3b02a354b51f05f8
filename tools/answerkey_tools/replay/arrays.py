"""Passes over a whole trace. Each is O(n), and needs values >= 0 in arrays of one length."""

from answerkey import buffers


def in_order(values: memoryview) -> memoryview:
    """A sorted copy, by radix: a list of ten million Python integers would take half a gigabyte."""
    result, spare = buffers.int64s(len(values)), buffers.int64s(len(values))
    source = result
    varying = 0
    for index in range(len(values)):
        source[index] = values[index]
        varying |= values[index] ^ values[0]
    shift = 0
    while shift < 63 and varying >> shift:
        _distribute(result, shift, spare)
        result, spare, shift = spare, result, shift + 11
    return result


def _distribute(source: memoryview, shift: int, target: memoryview) -> None:
    """A stable sort by the eleven bits from `shift` up."""
    starts = buffers.int64s(2049)
    for index in range(len(source)):
        starts[(source[index] >> shift & 2047) + 1] += 1
    for digit in range(2048):
        starts[digit + 1] += starts[digit]
    for index in range(len(source)):
        digit = source[index] >> shift & 2047
        target[starts[digit]] = source[index]
        starts[digit] += 1


def count_differing(first: memoryview, second: memoryview) -> int:
    count = 0
    for index in range(len(first)):
        count += first[index] != second[index]
    return count


def fill_waits(times: memoryview, released: memoryview, waits: memoryview) -> tuple[int, int]:
    """Returns the longest wait, and the index of the last request that waits at all, or -1."""
    longest, last = 0, -1
    for index in range(len(times)):
        waits[index] = released[index] - times[index]
        longest = max(longest, waits[index])
        if waits[index]:
            last = index
    return longest, last


def fill_queue(times: memoryview, released: memoryview, queue: memoryview) -> int:
    """How many are waiting just after each arrival. Returns the most."""
    gone = peak = 0
    for index in range(len(times)):
        while gone <= index and released[gone] <= times[index]:
            gone += 1
        queue[index] = index + 1 - gone
        peak = max(peak, queue[index])
    return peak
