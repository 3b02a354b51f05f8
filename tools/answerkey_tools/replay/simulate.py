"""Finds what a limit does to a trace, and the lowest limit that meets a goal."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest

from answerkey import buffers
from answerkey.algorithms.rate_limiter import first_out_of_order
from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.replay import arrays, limiters
from answerkey_tools.replay.units import Rate

WAIT_RANKS = {"p50": 500, "p95": 950, "p99": 990, "max": 1000}  # in thousandths
MAX_SETTING = 10**15  # This bounds a burst and the search's rate, so that JSON holds both exactly.


@dataclass(frozen=True)
class Model:
    """A token bucket of capacity `burst`, or else a sliding window, for each value of `key`."""

    burst: int | None = None
    reject: bool = False
    key: str | None = None

    @property
    def kind(self) -> str:
        return "token bucket" if self.burst else "sliding window"

    @property
    def verb(self) -> str:
        return "rejected" if self.reject else "delayed"


@dataclass(frozen=True)
class Goal:
    """The most that a limit may do: a wait in nanoseconds, requests rejected, and clients hit."""

    wait: int | None = None
    rejected: int | None = None
    clients: int | None = None


@dataclass(frozen=True)
class Arrivals:
    """`times` is sorted. `grouped` has the same times by client, with client c's from `bounds[c]`
    to `bounds[c + 1]`. A trace with no key is one client, and has no `names`."""

    times: memoryview
    grouped: memoryview
    bounds: memoryview
    names: list[str]

    def count_requests(self, client: int) -> int:
        return self.bounds[client + 1] - self.bounds[client]


@dataclass(frozen=True)
class HitClient:
    key: str
    requests: int
    hit: int  # requests delayed or rejected


@dataclass(frozen=True)
class Summary:
    """`drains_at` is when the last delayed request leaves, or None if no request is delayed."""

    delayed: int
    rejected: int
    waits: dict[str, int]
    peak_queue: int
    drains_at: int | None
    clients_hit: int
    hardest_hit: list[HitClient]


def sort_requests(times: memoryview, keys: list[memoryview]) -> int:
    """Sorts the times in place, each with its keys. Returns how many rows that moved."""
    if first_out_of_order(times) < 0:
        return 0
    as_logged = _copy(times)
    arrays.sort(times, keys)
    return arrays.count_differing(as_logged, times)


def group_by_client(times: memoryview, keys: memoryview | None, names: list[str]) -> Arrivals:
    """`times` must be sorted, and `keys` has an index into `names` for each time."""
    if keys is None:
        return Arrivals(times, times, buffers.one_case(len(times)), [])
    grouped, bounds = buffers.int64s(len(times)), buffers.int64s(len(names) + 1)
    arrays.group(times, keys, bounds, grouped)
    return Arrivals(times, grouped, bounds, names)


def release_times(arrivals: Arrivals, rate: Rate, model: Model) -> memoryview:
    """Returns when each request of `arrivals.grouped` leaves, or -1 if it is rejected."""
    released = buffers.int64s(len(arrivals.times))
    if not _release(arrivals, rate, model, released):
        raise InputError(f"at {quote(rate.text)} the queue would last past 2262: raise the limit")
    return released


def summarise(arrivals: Arrivals, rate: Rate, model: Model, max_listed: int) -> Summary:
    """`max_listed` is how many of the hardest-hit clients to list."""
    released = release_times(arrivals, rate, model)
    hit = arrays.count_differing(arrivals.grouped, released)
    clients = _clients_hit(arrivals, released, max_listed)
    if model.reject or not hit:
        return Summary(0, hit, dict.fromkeys(WAIT_RANKS, 0), 0, None, *clients)
    peak_queue = _peak_queue(arrivals, released)
    waits = released  # The waits overwrite the release times, to save memory.
    _, drains_at = arrays.fill_waits(arrivals.grouped, released, waits)
    arrays.sort(waits)
    return Summary(hit, 0, percentiles(waits, WAIT_RANKS), peak_queue, drains_at, *clients)


def percentiles(ordered: Sequence[int], ranks: dict[str, int]) -> dict[str, int]:
    """Returns nearest-rank percentiles of sorted values, for ranks in thousandths."""
    return {name: ordered[(len(ordered) * rank + 999) // 1000 - 1] for name, rank in ranks.items()}


def count_hit(arrivals: Arrivals, rate: Rate, model: Model) -> int:
    return arrays.count_differing(arrivals.grouped, release_times(arrivals, rate, model))


def meets_goal(arrivals: Arrivals, rate: Rate, model: Model, goal: Goal) -> bool:
    times, released = arrivals.grouped, buffers.int64s(len(arrivals.grouped))
    if not _release(arrivals, rate, model, released):
        return False
    if goal.rejected is not None and arrays.count_differing(times, released) > goal.rejected:
        return False
    if goal.clients is not None and _clients_hit(arrivals, released, 0)[0] > goal.clients:
        return False
    return goal.wait is None or arrays.fill_waits(times, released, released)[0] <= goal.wait


def find_lowest_rate(arrivals: Arrivals, rate: Rate, model: Model, goal: Goal) -> Rate | None:
    """Finds the lowest rate over this window that meets the goal; None if the burst is too small.

    Bisection is sound. A higher rate delays no request more, and hits no other client. It may
    reject other requests, but never a larger number: a limiter that admits whatever fits admits
    its k-th request no later than any choice that obeys the limit, and the lower rate's choice
    obeys the higher limit too.
    """

    def suffices(requests: int) -> bool:
        return meets_goal(arrivals, rate.with_requests(requests), model, goal)

    if not suffices(MAX_SETTING):
        return None
    high = 1
    while not suffices(high):
        high *= 2
    return rate.with_requests(bisect_left(range(high), True, high // 2 + 1, key=suffices))


def _peak_queue(arrivals: Arrivals, released: memoryview) -> int:
    if arrivals.names:  # Release times are in order only within each client.
        released = _copy(released)
        arrays.sort(released)
    return arrays.fill_queue(arrivals.times, released, buffers.int64s(len(released)))


def _copy(times: memoryview) -> memoryview:
    copy = buffers.int64s(len(times))
    copy[:] = times
    return copy


def _release(arrivals: Arrivals, rate: Rate, model: Model, released: memoryview) -> bool:
    inputs = arrivals.grouped, arrivals.bounds, rate.requests, rate.window
    if model.burst:
        return limiters.token_bucket(*inputs, model.burst, model.reject, released)
    limiter = limiters.window_reject if model.reject else limiters.window_queue
    return limiter(*inputs, released)


def _clients_hit(arrivals: Arrivals, released: memoryview, top: int) -> tuple[int, list[HitClient]]:
    """Returns how many clients are hit, and the `top` hardest hit."""
    names = arrivals.names
    if not names:
        return 0, []
    hits = buffers.int64s(len(names))
    count = arrays.fill_hits(arrivals.grouped, released, arrivals.bounds, hits)
    hardest = nlargest(min(count, top), range(len(names)), key=hits.__getitem__)
    return count, [HitClient(names[c], arrivals.count_requests(c), hits[c]) for c in hardest]
