"""Compares replay's limiters with simple references that use exact fractions."""

import math
import random
from array import array
from fractions import Fraction
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from answerkey.errors import InputError
from answerkey_tools.errors import CallError
from answerkey_tools.replay import profile, simulate, units
from answerkey_tools.replay.simulate import Goal, HitClient, Model
from tests.support import references

SECOND, LARGEST = 10**9, 2**63 - 1


def arrange(times, keys=None):
    names = [f"c{key}" for key in range(max(keys) + 1)] if keys else []
    times, keys = memoryview(array("q", times)), memoryview(array("i", keys)) if keys else None
    simulate.sort_requests(times, [keys] if keys else [])
    return simulate.group_by_client(times, keys, names)


def reference_window(times, rate, reject):
    if not reject:
        return list(references.rate_limiter(times, rate.requests, rate.window)[0])
    released = []
    for now in times:
        inside = sum(then >= 0 and now - then < rate.window for then in released)
        released.append(now if inside < rate.requests else -1)
    return released


def reference_bucket(times, rate, burst, reject):
    speed = Fraction(rate.requests, rate.window)
    tokens = burst
    clock = 0
    released = []
    for now in times:
        if now > clock:
            tokens, clock = min(burst, tokens + (now - clock) * speed), now
        if tokens < 1 and reject:
            released.append(-1)
            continue
        if tokens < 1:
            tokens, clock = 1, clock + (1 - tokens) / speed
        tokens -= 1
        released.append(math.ceil(clock))
    return released


def reference(times, rate, model):
    if model.burst:
        return reference_bucket(times, rate, model.burst, model.reject)
    return reference_window(times, rate, model.reject)


def outcomes(times, keys, rate, model):
    """Returns each request's client, arrival and release."""
    rows = []
    keys = keys or [0] * len(times)
    for client in sorted(set(keys)):
        arrived = sorted(time for time, key in zip(times, keys, strict=True) if key == client)
        released = reference(arrived, rate, model)
        rows += [(client, *pair) for pair in zip(arrived, released, strict=True)]
    return rows


@pytest.fixture(params=range(30))
def rng(request):
    return random.Random(request.param)


@pytest.fixture(params=[(b, r, k) for b in (0, 1) for r in (False, True) for k in (0, 1)], ids=str)
def case(request, rng):
    bucket, reject, keyed = request.param
    times = [rng.randrange(100) for _ in range(rng.randint(1, 70))]
    keys = [rng.choice([0, 0, 0, 0, 1, 1, 3, 4, 5, 6, 7]) for _ in times] if keyed else None
    rate = units.parse_rate(f"{rng.randint(1, 6)}/{rng.randint(1, 25)}ns")
    return times, keys, rate, Model(rng.randint(1, 4) if bucket else None, reject)


def test_the_summary(case):
    times, keys, rate, model = case
    rows = outcomes(*case)
    waits = sorted(max(0, end - start) for _, start, end in rows)
    hit = [client for client, start, end in rows if keys and end != start]
    hardest = sorted(set(hit), key=lambda client: (-hit.count(client), client))[:5]
    ranks = {"p50": 50, "p95": 95, "p99": 99, "max": 100}
    assert simulate.summarise(arrange(times, keys), rate, model, 5) == simulate.Summary(
        delayed=sum(wait > 0 for wait in waits),
        rejected=sum(end < 0 for *_, end in rows),
        waits={name: waits[math.ceil(p * len(times) / 100) - 1] for name, p in ranks.items()},
        peak_queue=max(sum(start <= now < end for _, start, end in rows) for now in times),
        drains_at=max((end for _, start, end in rows if end > start), default=None),
        clients_hit=len(set(hit)),
        hardest_hit=[HitClient(f"c{key}", keys.count(key), hit.count(key)) for key in hardest],
    )


def test_the_search_against_trying_every_rate(case, rng):
    times, keys, rate, model = case
    # At the last of these, a window admits every request, and a bucket fills in a nanosecond.
    highest = model.burst * rate.window if model.burst else len(times)
    rates = [rate.with_requests(requests) for requests in range(1, highest + 1)]
    harms, clients = [], []
    for candidate in rates:
        rows = outcomes(times, keys, candidate, model)
        rejected = sum(end < 0 for *_, end in rows)
        harms.append(rejected if model.reject else max(end - start for _, start, end in rows))
        clients.append(len({client for client, start, end in rows if end != start}))

    def first_within(costs, allowed):
        return next((rates[index] for index, cost in enumerate(costs) if cost <= allowed), None)

    assert harms == sorted(harms, reverse=True)
    for allowed in {0, rng.randrange(10), *harms[:3]}:
        lowest = first_within(harms, allowed)
        if lowest or model.reject or not allowed:  # A yet higher rate may still shorten a queue.
            goal = Goal(rejected=allowed) if model.reject else Goal(wait=allowed)
            assert simulate.find_lowest_rate(arrange(times, keys), rate, model, goal) == lowest
    for allowed in {0, 1, *clients[:3]} if keys else ():
        lowest = simulate.find_lowest_rate(arrange(times, keys), rate, model, Goal(clients=allowed))
        assert lowest == first_within(clients, allowed)


def test_the_profile_against_counting(rng):
    times = [rng.randrange(200) * SECOND // 2 for _ in range(rng.randint(1, 70))]
    keys = [index % 12 if index < 12 else rng.choice([0, 0, 1, 5]) for index in range(len(times))]

    def count_peak(arrived, window):
        return max(sum(start <= time < start + window for time in arrived) for start in arrived)

    arrivals = arrange(times, keys)
    for name, peak in profile.find_peaks(arrivals.times, 1).items():
        inside = sum(peak.start <= time < peak.start + profile.WINDOWS[name] for time in times)
        assert peak.requests == inside == count_peak(times, profile.WINDOWS[name])
    by_client = {f"c{key}": [] for key in keys}
    for time, key in zip(times, keys, strict=True):
        by_client[f"c{key}"].append(time)
    clients = profile.profile_clients(arrivals, 1)
    counts = sorted(map(len, by_client.values()), reverse=True)
    assert [client.requests for client in clients.busiest] == counts[:10]
    for client in clients.busiest:
        assert client.peaks["s"] == count_peak(by_client[client.key], SECOND)
    peaks = sorted(count_peak(arrived, 10 * SECOND) for arrived in by_client.values())
    spread = clients.spread["10s"]
    assert (spread["p50"], spread["max"]) == (peaks[(len(peaks) - 1) // 2], peaks[-1])


def near_the_ends(low, high):
    return st.integers(low, high) | st.integers(low, low + 3) | st.integers(high - 3, high)


@pytest.mark.parametrize("reject", [False, True])
@given(
    times=st.lists(near_the_ends(0, LARGEST), min_size=1, max_size=12).map(sorted),
    requests=near_the_ends(1, 10**18 - 1),
    window=near_the_ends(1, LARGEST),
    burst=st.none() | near_the_ends(1, simulate.MAX_SETTING),
)
def test_nothing_overflows(times, requests, window, burst, reject):
    rate, model = units.parse_rate(f"{requests}/{window}ns"), Model(burst, reject)
    expected = reference(
        times, rate if burst else rate.with_requests(min(requests, len(times))), model
    )
    if max(expected) > LARGEST:
        with pytest.raises(InputError, match="past 2262"):
            simulate.release_times(arrange(times), rate, model)
    else:
        assert simulate.release_times(arrange(times), rate, model).tolist() == expected


def test_a_bucket_does_not_drift():
    released = simulate.release_times(arrange([0] * 3001), units.parse_rate("3/s"), Model(1))
    assert (released[1], released[3000]) == (333_333_334, 1000 * SECOND)


def test_the_sliding_window_agrees_with_the_limits_library(rng, monkeypatch):
    limits = pytest.importorskip("limits", reason="the arm64 run does not install it")
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr("limits.storage.memory.time", SimpleNamespace(time=lambda: clock.now))
    limiter = limits.strategies.MovingWindowRateLimiter(limits.storage.MemoryStorage())
    item = limits.parse(f"{rng.randint(1, 6)} per {rng.randint(2, 4)} seconds")
    # The library still counts a request exactly one window old, so no two are that far apart.
    ticks = sorted(rng.randrange(300) for _ in range(400))
    keys, theirs = [rng.randrange(3) for _ in ticks], [[], [], []]
    for tick, key in zip(ticks, keys, strict=True):
        clock.now = tick * 0.07
        theirs[key].append(limiter.hit(item, str(key)))
    arrivals = arrange([tick * 70_000_000 for tick in ticks], keys)
    rate = units.parse_rate(f"{item.amount}/{item.multiples}s")
    ours = [end >= 0 for end in simulate.release_times(arrivals, rate, Model(reject=True))]
    assert ours == [admitted for client in theirs for admitted in client]
    assert not all(ours)


@given(st.lists(st.tuples(near_the_ends(0, LARGEST), st.integers(0, 3)), min_size=1))
def test_sorting(rows):
    times, keys = map(list, zip(*rows, strict=True))
    for arrivals in arrange(times), arrange(times, keys):
        assert arrivals.times.tolist() == sorted(times)
    rows_moved = simulate.sort_requests(memoryview(array("q", times)), [])
    assert rows_moved == sum(map(int.__ne__, times, sorted(times)))
    assert arrivals.grouped.tolist() == [time for _, time in sorted(zip(keys, times, strict=True))]


@pytest.mark.parametrize(
    ("text", "requests", "window"),
    [
        ("100/min", 100, 60 * SECOND),
        ("5/2s", 5, 2 * SECOND),
        ("1/500ms", 1, SECOND // 2),
        ("10 per Second", 10, SECOND),
        ("3r/1.5h", 3, 5400 * SECOND),
    ],
)
def test_rates(text, requests, window):
    rate = units.parse_rate(text)
    assert (rate.requests, rate.window) == (requests, window)


@pytest.mark.parametrize(
    "text", ["100", "0/s", "1/0s", "1.5/s", "1/2", "1/0.5ns", "1/999999d", "1/moon"]
)
def test_bad_rates(text):
    with pytest.raises(CallError, match="is not a rate"):
        units.parse_rate(text)


def test_shares():
    shares = map(units.parse_share, ["0.1%", ".001", "0", "100 %"])
    assert list(shares) == [Fraction(1, 1000), Fraction(1, 1000), 0, 1]
    shown = [units.show_share(part, 10**7) for part in (0, 1, 12_345, 10**7 - 1, 10**7)]
    assert shown == ["0%", "<0.001%", "0.123%", ">99.9%", "100%"]


@pytest.mark.parametrize("text", ["", "1", "5", "101%", "-1%", "0,1%", "nan"])
def test_bad_shares(text):
    with pytest.raises(CallError, match="is not a share"):
        units.parse_share(text)
