"""Flat arrays of machine integers, which compiled and uncompiled code index alike."""

import mmap
import sys
from contextlib import suppress

LARGEST = 2**63 - 1
_HUGE_PAGE = 2 << 20

# glibc keeps freed memory up to twice the largest block that it has seen freed. Without this one,
# which is never touched, each call would fault its arrays in afresh, and take up to twice as long.
bytes(8 << 20)


def int64s(count: int) -> memoryview:
    return _zeroed(8 * count).cast("q")


def int32s(count: int) -> memoryview:
    return _zeroed(4 * count).cast("i")


def flags(count: int) -> memoryview:
    return _zeroed(count)


def one_case(size: int) -> memoryview:
    """The bounds of an array that is a single case."""
    bounds = int64s(2)
    bounds[1] = size
    return bounds


def _zeroed(size: int) -> memoryview:
    """A large array is mapped, so it costs memory only where it is written."""
    if sys.platform == "win32" or size < _HUGE_PAGE:
        return memoryview(bytearray(size))
    try:
        pages = mmap.mmap(-1, size + -size % _HUGE_PAGE, flags=mmap.MAP_PRIVATE)
    except OSError as error:
        raise MemoryError from error
    if sys.platform == "linux":
        # Faulting 4 KiB pages in one by one takes longer than the solvers do.
        with suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(pages)[:size]
