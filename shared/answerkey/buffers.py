"""Flat arrays of machine integers, which compiled and uncompiled code index alike."""

import mmap
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

LARGEST = 2**63 - 1
_HUGE_PAGE = 2 << 20
_MIN_RECYCLED_BYTES = 64 << 10  # a smaller array is not worth keeping
_MAX_POOL_BYTES = 128 << 20

# Holds at most one list: the blocks of the last finished call. A call pops that list, so no two
# threads share a block.
_pool: list[list[memoryview]] = []
# The free blocks and the used blocks of the call that is running.
_call_blocks: ContextVar[tuple[list[memoryview], list[memoryview]]] = ContextVar("blocks")


def int64s(count: int) -> memoryview:
    return _allocate(8 * count).cast("q")


def int32s(count: int) -> memoryview:
    return _allocate(4 * count).cast("i")


def flags(count: int) -> memoryview:
    return _allocate(count)


def one_case(size: int) -> memoryview:
    """Returns the bounds of an array that is a single case."""
    bounds = int64s(2)
    bounds[1] = size
    return bounds


def scratch(size: int) -> memoryview:
    """Returns `size` bytes that may hold anything. Inside `recycling`, they last until its end."""
    blocks = _call_blocks.get(None)
    if blocks is None or size < _MIN_RECYCLED_BYTES:
        return _allocate(size)
    free, used = blocks
    block = free.pop() if free else None
    if block is None or len(block) < size:
        block = _allocate(size + size // 8)  # the next input may be a little longer
    used.append(block)
    return block[:size]


@contextmanager
def recycling(*, wanted: bool = True) -> Iterator[None]:
    """Lets this call use the last one's scratch arrays. New pages cost as much as solving does."""
    free: list[memoryview] = []
    with suppress(IndexError):
        free = _pool.pop()
    if not wanted:  # a large input needs the memory, so each array must be freed early
        del free
        yield
        return
    used: list[memoryview] = []
    token = _call_blocks.set((free, used))
    try:
        yield
    finally:
        _call_blocks.reset(token)
    blocks = free + used[::-1]
    while sum(map(len, blocks)) > _MAX_POOL_BYTES:
        del blocks[0]
    _pool[:] = [blocks]


def _allocate(size: int) -> memoryview:
    """Returns zeroed bytes. A large array is mapped, so it costs memory only where written."""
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
