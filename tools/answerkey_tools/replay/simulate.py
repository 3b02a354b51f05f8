"""What a limit does to a sorted trace, on the rate limiter's own kernel."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from answerkey import buffers
from answerkey.algorithms.rate_limiter import first_out_of_order, release
from answerkey.errors import InputError, quote
from answerkey_tools.replay import arrays
from answerkey_tools.replay.units import Rate

PERCENTILES = {"p50": 50, "p95": 95, "p99": 99, "max": 100}


@dataclass(frozen=True)
class Summary:
    """`drains` is when the last request that waits leaves, or None if none waits."""

    delayed: int
    waits: dict[str, int]
    peak_queue: int
    drains: int | None


def sort_trace(times: memoryview) -> tuple[memoryview, int]:
    """The times in order, and how many rows that moved."""
    if first_out_of_order(times) < 0:
        return times, 0
    ordered = arrays.in_order(times)
    return ordered, arrays.count_differing(times, ordered)


def released_under(times: memoryview, rate: Rate) -> memoryview:
    released = buffers.int64s(len(times))
    if release(times, min(rate.requests, len(times)), rate.window, released) >= 0:
        raise InputError(f"at {quote(rate.text)} the queue would last past 2262: raise the limit")
    return released


def summarise(times: memoryview, rate: Rate) -> Summary:
    released, scratch = released_under(times, rate), buffers.int64s(len(times))
    peak = arrays.fill_queue(times, released, scratch)
    _, last = arrays.fill_waits(times, released, scratch)
    waits = arrays.in_order(scratch)
    return Summary(
        delayed=len(waits) - bisect_right(waits, 0),
        waits={name: waits[(len(waits) * p + 99) // 100 - 1] for name, p in PERCENTILES.items()},
        peak_queue=peak,
        drains=released[last] if last >= 0 else None,
    )


def fewest_requests(times: memoryview, window: int, longest_wait: int) -> int:
    """The lowest limit for this window that keeps every wait within `longest_wait`.

    A higher limit delays no request more, and one of the trace's own length delays none.
    """
    released, waits = buffers.int64s(len(times)), buffers.int64s(len(times))

    def suffices(requests: int) -> bool:
        fits = release(times, requests, window, released) < 0
        return fits and arrays.fill_waits(times, released, waits)[0] <= longest_wait

    return 1 + bisect_left(range(1, len(times)), True, key=suffices)
