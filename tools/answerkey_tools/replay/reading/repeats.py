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

_LEAST_STEP = 2 * SECOND  # a server's workers write a little out of order
_UNSORTED = 20  # if one request in so many steps back, the steps mean nothing


def steps_back(times: memoryview, least: int, lasting: int) -> list[int]:
    """Where `lasting` times in a row lie `least` before the one above. Empty for unsorted times."""
    found = buffers.int64s(len(times) // _UNSORTED + 4)
    count = arrays.fill_steps_back(times, least, lasting, found)
    return found[:count].tolist() if count < len(found) else []


def find_repeats(
    times: memoryview, hashes: memoryview, file_starts: list[int], are_bare: bool
) -> bytearray | None:
    """A flag for each request that repeats another, or None if none does.

    `hashes` are those of the lines. Bare times are alike by chance, and so need more proof.
    """
    found = None
    if len(file_starts) > 1:
        flags, _ = _compare_parts(hashes, file_starts)
        if _has_different(compress(hashes, flags), 2 if are_bare else 1):
            found = flags
    starts = sorted({*file_starts, *steps_back(times, _LEAST_STEP, lasting=2)})
    if len(starts) > len(file_starts):
        flags, _ = _compare_parts(hashes, starts)
        for start, stop in pairwise([*starts, len(times)]):
            own = array("q", compress(range(start, stop), flags[start:stop]))
            is_long = own and abs(times[own[-1]] - times[own[0]]) >= _LEAST_STEP
            if is_long and _has_different((hashes[index] for index in own), 3):
                found = found or bytearray(len(times))
                found[start:stop] = flags[start:stop]
    return found


def find_doubles(hashes: memoryview) -> bytearray | None:
    """A flag for each second copy, if every line stands there twice, as two loggers leave it."""
    if len(hashes) < 8 or arrays.xor_all(hashes):
        return None
    _, earlier = _compare_parts(hashes, [0])
    different = sum(not count for count in earlier)
    return bytearray(count % 2 for count in earlier) if len(hashes) < 3 * different else None


def _compare_parts(hashes: memoryview, starts: list[int]) -> tuple[bytearray, memoryview]:
    """Flags the repeats, and counts each line's earlier copies in its own part."""
    count = len(hashes)
    flags, earlier, allowed = bytearray(count), buffers.int32s(count), buffers.int32s(count)
    bounds, table = memoryview(array("q", [*starts, count])), buffers.int32s(3 * count // 2 + 1)
    arrays.mark_repeats(hashes, bounds, table, earlier, allowed, memoryview(flags))
    return flags, earlier


def _has_different(values: Iterable[int], least: int) -> bool:
    seen = set()
    for value in values:
        seen.add(value)
        if len(seen) == least:
            return True
    return False
