"""The traffic as it is: its peaks, who sends it and where, and how the clients differ."""

from dataclasses import dataclass
from heapq import nlargest

from answerkey import buffers
from answerkey_tools.replay import arrays
from answerkey_tools.replay.simulate import Arrivals
from answerkey_tools.replay.units import SECOND

WINDOWS = {"s": SECOND, "10s": 10 * SECOND, "min": 60 * SECOND, "h": 3600 * SECOND}
CLIENT_WINDOWS = ["s", "10s", "min"]
RANKS = {"p50": 500, "p90": 900, "p99": 990, "p99.9": 999, "max": 1000}  # in thousandths
BUSIEST_COUNT = 10


@dataclass(frozen=True)
class Peak:
    """The most requests in any window, and when that window starts."""

    requests: int
    start: int


@dataclass(frozen=True)
class BusyClient:
    key: str
    requests: int
    peaks: dict[str, int]  # by window


@dataclass(frozen=True)
class ClientProfile:
    """`spread` has, for each window, nearest-rank percentiles of the clients' peaks."""

    count: int
    busiest: list[BusyClient]
    spread: dict[str, dict[str, int]]


def find_peaks(times: memoryview, resolution: int) -> dict[str, Peak]:
    """The times say nothing of a window that is shorter than their resolution."""
    found = {}
    for name, window in WINDOWS.items():
        if window < resolution:
            continue
        most = buffers.int64s(1)
        start = arrays.fill_peaks(times, buffers.one_case(len(times)), window, most)
        found[name] = Peak(most[0], times[start])
    return found


def profile_clients(arrivals: Arrivals, resolution: int) -> ClientProfile:
    names, bounds = arrivals.names, arrivals.bounds
    windows = [name for name in CLIENT_WINDOWS if WINDOWS[name] >= resolution]
    by_window, spread = {name: buffers.int64s(len(names)) for name in windows}, {}
    for name, each in by_window.items():
        arrays.fill_peaks(arrivals.grouped, bounds, WINDOWS[name], each)
        ordered = sorted(each)
        spread[name] = {r: ordered[(len(names) * at + 999) // 1000 - 1] for r, at in RANKS.items()}
    busiest = [
        BusyClient(
            names[c], bounds[c + 1] - bounds[c], {w: each[c] for w, each in by_window.items()}
        )
        for c in nlargest(BUSIEST_COUNT, range(len(names)), key=lambda c: bounds[c + 1] - bounds[c])
    ]
    return ClientProfile(len(names), busiest, spread)
