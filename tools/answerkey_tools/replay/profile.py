"""Profiles the traffic with no limit: its peaks, its busiest clients, and how clients differ."""

from dataclasses import dataclass
from heapq import nlargest

from answerkey import buffers
from answerkey_tools.replay import arrays
from answerkey_tools.replay.simulate import Arrivals, percentiles
from answerkey_tools.replay.units import HOUR, MINUTE, SECOND

WINDOWS = {"s": SECOND, "10s": 10 * SECOND, "min": MINUTE, "h": HOUR}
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
    """`spread` has, for each window, percentiles of the clients' peaks."""

    count: int
    busiest: list[BusyClient]
    spread: dict[str, dict[str, int]]


def find_peaks(times: memoryview, resolution: int) -> dict[str, Peak]:
    """Skips the windows that are shorter than the times' resolution."""
    peaks = {}
    for name, window in WINDOWS.items():
        if window >= resolution:
            requests = buffers.int64s(1)
            start = arrays.fill_peaks(times, buffers.one_case(len(times)), window, requests)
            peaks[name] = Peak(requests[0], times[start])
    return peaks


def profile_clients(arrivals: Arrivals, resolution: int) -> ClientProfile:
    count = len(arrivals.names)
    peaks = {name: buffers.int64s(count) for name in CLIENT_WINDOWS if WINDOWS[name] >= resolution}
    spread = {}
    for window, by_client in peaks.items():
        arrays.fill_peaks(arrivals.grouped, arrivals.bounds, WINDOWS[window], by_client)
        spread[window] = percentiles(sorted(by_client), RANKS)
    busiest = []
    for client in nlargest(BUSIEST_COUNT, range(count), key=arrivals.count_requests):
        client_peaks = {window: by_client[client] for window, by_client in peaks.items()}
        requests = arrivals.count_requests(client)
        busiest.append(BusyClient(arrivals.names[client], requests, client_peaks))
    return ClientProfile(count, busiest, spread)
