"""Flat arrays of machine integers, which compiled and uncompiled code index alike."""

import mmap
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

LARGEST = 2**63 - 1
_HUGE_PAGE = 2 << 20
_WORTH_KEEPING, _MOST_KEPT = 64 << 10, 128 << 20  # bytes: of one array, and of all that are kept

# The blocks of one finished call. A call takes them out, so no two threads share any.
_kept: list[list[memoryview]] = []
_in_use: ContextVar[tuple[list[memoryview], list[memoryview]]] = ContextVar("blocks")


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


def scratch(size: int) -> memoryview:
    """`size` bytes that may hold anything. Inside `recycling`, they last only until its end."""
    blocks = _in_use.get(None)
    if blocks is None or size < _WORTH_KEEPING:
        return _zeroed(size)
    free, lent = blocks
    if not free or len(block := free.pop()) < size:
        block = _zeroed(size + size // 8)  # the next input may be a little longer
    lent.append(block)
    return block[:size]


@contextmanager
def recycling(*, wanted: bool = True) -> Iterator[None]:
    """Lets this call use the last one's scratch arrays. New pages cost as much as solving does."""
    free: list[memoryview] = []
    with suppress(IndexError):
        free = _kept.pop()
    if not wanted:  # a large input needs the memory, and each array must be freed as soon as it can
        del free
        yield
        return
    lent: list[memoryview] = []
    token = _in_use.set((free, lent))
    try:
        yield
    finally:
        _in_use.reset(token)
    blocks = free + lent[::-1]
    while sum(map(len, blocks)) > _MOST_KEPT:
        del blocks[0]
    _kept[:] = [blocks]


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
