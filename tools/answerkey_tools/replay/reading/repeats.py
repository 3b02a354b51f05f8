"""Finds requests that are given twice: in a copy, an excerpt, or two logs that overlap.

One log may well hold the same line twice, so a line counts as a repeat only of another part of
the trace. A part is a file, or what follows a lasting step back in time, as `cat` leaves.
"""

from array import array
from collections.abc import Iterable
from itertools import compress, pairwise

from answerkey import buffers
from answerkey_tools.replay import arrays
from answerkey_tools.replay.units import SECOND

_MIN_STEP = 2 * SECOND  # A server's workers write a little out of order.
_UNSORTED_ONE_IN = 20  # If one request in this many steps back, the steps mean nothing.


def find_steps_back(times: memoryview, min_step: int, run_length: int) -> list[int]:
    """Finds where the time falls by `min_step` for `run_length` entries, unless it often does."""
    indexes = buffers.int64s(len(times) // _UNSORTED_ONE_IN + 4)
    count = arrays.fill_steps_back(times, min_step, run_length, indexes)
    return indexes[:count].tolist() if count < len(indexes) else []


def find_repeats(
    times: memoryview, hashes: memoryview, file_starts: list[int], has_bare_times: bool
) -> bytearray | None:
    """Flags each request that repeats another, or returns None if none does.

    `hashes` has each line's hash. Bare times are equal by chance, and so need more proof.
    """
    repeats = None
    if len(file_starts) > 1:
        flags, _ = _compare_parts(hashes, file_starts)
        if _has_distinct(compress(hashes, flags), 2 if has_bare_times else 1):
            repeats = flags
    starts = sorted({*file_starts, *find_steps_back(times, _MIN_STEP, run_length=2)})
    if len(starts) > len(file_starts):
        flags, _ = _compare_parts(hashes, starts)
        for start, stop in pairwise([*starts, len(times)]):
            repeated = array("q", compress(range(start, stop), flags[start:stop]))
            is_long = repeated and abs(times[repeated[-1]] - times[repeated[0]]) >= _MIN_STEP
            if is_long and _has_distinct((hashes[index] for index in repeated), 3):
                repeats = repeats or bytearray(len(times))
                repeats[start:stop] = flags[start:stop]
    return repeats


def find_doubles(hashes: memoryview) -> bytearray | None:
    """Flags each second copy if every line is there twice, as when two loggers share a file."""
    if len(hashes) < 8 or arrays.xor_all(hashes):
        return None
    _, earlier = _compare_parts(hashes, [0])
    distinct = sum(not count for count in earlier)
    return bytearray(count % 2 for count in earlier) if len(hashes) < 3 * distinct else None


def _compare_parts(hashes: memoryview, starts: list[int]) -> tuple[bytearray, memoryview]:
    """Flags the repeats, and counts each line's earlier copies in its own part."""
    count = len(hashes)
    flags = bytearray(count)
    earlier, allowed = buffers.int32s(count), buffers.int32s(count)
    bounds = memoryview(array("q", [*starts, count]))
    table = buffers.int32s(3 * count // 2 + 1)
    arrays.mark_repeats(hashes, bounds, table, earlier, allowed, memoryview(flags))
    return flags, earlier


def _has_distinct(values: Iterable[int], count: int) -> bool:
    seen = set()
    for value in values:
        seen.add(value)
        if len(seen) == count:
            return True
    return False
