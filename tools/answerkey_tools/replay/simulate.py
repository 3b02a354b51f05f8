"""What a limit does to a trace, and the lowest limit that would do little enough."""

from bisect import bisect_left
from dataclasses import dataclass
from heapq import nlargest

from answerkey import buffers
from answerkey.algorithms.rate_limiter import first_out_of_order
from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.replay import arrays, limiters
from answerkey_tools.replay.units import Rate

PERCENTILES = {"p50": 50, "p95": 95, "p99": 99, "max": 100}
MAX_SETTING = 10**15  # for a burst and for the search, so that JSON holds both exactly
CLIENTS_IN_BRIEF = 5


@dataclass(frozen=True)
class Model:
    """A token bucket of capacity `burst`, or else a sliding window. `key` names the clients."""

    burst: int | None = None
    reject: bool = False
    key: str | None = None


@dataclass(frozen=True)
class Goal:
    """The most that a limit may do: a wait in nanoseconds, requests rejected, and clients hit."""

    wait: int | None = None
    rejected: int | None = None
    clients: int | None = None


@dataclass(frozen=True)
class Arrivals:
    """`times` is sorted. `grouped` has the same times by client, each client's between two
    `bounds`. A trace with no keys is one client with no name."""

    times: memoryview
    grouped: memoryview
    bounds: memoryview
    names: list[str]


@dataclass(frozen=True)
class HitClient:
    """`hit` counts its requests that were delayed or rejected."""

    key: str
    requests: int
    hit: int


@dataclass(frozen=True)
class Summary:
    """`drains` is when the last request that waits leaves, or None if none waits."""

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
    as_logged = _copy_of(times)
    arrays.sort(times, keys)
    return arrays.count_differing(as_logged, times)


def group_by_client(times: memoryview, keys: memoryview | None, names: list[str]) -> Arrivals:
    """Groups sorted times by client."""
    if keys is None:
        return Arrivals(times, times, buffers.one_case(len(times)), [])
    grouped, bounds = buffers.int64s(len(times)), buffers.int64s(len(names) + 1)
    arrays.group(times, keys, bounds, grouped)
    return Arrivals(times, grouped, bounds, names)


def release_times(arrivals: Arrivals, rate: Rate, model: Model) -> memoryview:
    """When each of `arrivals.grouped` leaves, or -1 if it is rejected."""
    released = buffers.int64s(len(arrivals.times))
    if not _release(arrivals, rate, model, released):
        raise InputError(f"at {quote(rate.text)} the queue would last past 2262: raise the limit")
    return released


def summarise(
    arrivals: Arrivals, rate: Rate, model: Model, named: int = CLIENTS_IN_BRIEF
) -> Summary:
    """`named` is how many of the clients that are hit to list."""
    times, count = arrivals.grouped, len(arrivals.times)
    released = release_times(arrivals, rate, model)
    hit, clients = arrays.count_differing(times, released), _clients_hit(arrivals, released, named)
    if model.reject or not hit:
        return Summary(0, hit, dict.fromkeys(PERCENTILES, 0), 0, None, *clients)
    peak = _peak_queue(arrivals, released)
    _, drains_at = arrays.fill_waits(times, released, released)
    arrays.sort(released)
    waits = {name: released[(count * p + 99) // 100 - 1] for name, p in PERCENTILES.items()}
    return Summary(hit, 0, waits, peak, drains_at, *clients)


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
    """The lowest rate over this window that meets the goal. None if the burst is too small for any.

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
    if arrivals.names:  # only one client's requests leave in order
        released = _copy_of(released)
        arrays.sort(released)
    return arrays.fill_queue(arrivals.times, released, buffers.int64s(len(released)))


def _copy_of(times: memoryview) -> memoryview:
    copy = buffers.int64s(len(times))
    copy[:] = times
    return copy


def _release(arrivals: Arrivals, rate: Rate, model: Model, released: memoryview) -> bool:
    given = arrivals.grouped, arrivals.bounds, rate.requests, rate.window
    if model.burst:
        return limiters.token_bucket(*given, model.burst, model.reject, released)
    return (limiters.window_reject if model.reject else limiters.window_queue)(*given, released)


def _clients_hit(
    arrivals: Arrivals, released: memoryview, named: int
) -> tuple[int, list[HitClient]]:
    names, bounds, hits = arrivals.names, arrivals.bounds, buffers.int64s(len(arrivals.names))
    if not names:
        return 0, []
    count = arrays.fill_hits(arrivals.grouped, released, bounds, hits)
    hardest_hit = nlargest(min(count, named), range(len(names)), key=hits.__getitem__)
    return count, [HitClient(names[c], bounds[c + 1] - bounds[c], hits[c]) for c in hardest_hit]
