"""Converts times that were logged with no zone, and finds the hour that a clock repeats."""

from array import array
from datetime import datetime, timedelta, tzinfo
from functools import lru_cache

from answerkey_tools.replay.reading.repeats import find_steps_back
from answerkey_tools.replay.units import HOUR, MINUTE, SECOND

_QUARTER_HOUR = 15 * MINUTE
_NIGHT = {23, 0, 1, 2, 3}  # Every country puts its clocks back in one of these hours.


def where_clock_goes_back(times: "array[int]", start: int) -> int | None:
    """Finds the index at which times that are otherwise in order repeat an hour of the night."""
    for index in find_steps_back(memoryview(times)[start:], MINUTE, run_length=1):
        hour = times[start + index] // HOUR
        if hour == times[start + index - 1] // HOUR and hour % 24 in _NIGHT:
            return start + index
    return None


def to_utc(times: "array[int]", start: int, zone: tzinfo) -> int | None:
    """Converts the times from `start` on. In a repeated hour, their order shows which is meant.

    Returns the index of the first time for which the order does not show that, or None.
    """

    @lru_cache(1024)
    def offsets(quarter: int) -> list[int]:
        local = datetime(1970, 1, 1) + timedelta(minutes=15 * quarter)
        both = (zone.utcoffset(local.replace(fold=fold)) or timedelta() for fold in (0, 1))
        return [int(offset.total_seconds()) * SECOND for offset in both]

    latest = 0
    for index in range(start, len(times)):
        first, second = offsets(times[index] // _QUARTER_HOUR)
        time = times[index] - first
        if first > second and time < latest - MINUTE:
            time = times[index] - second
            if time < latest - MINUTE:
                return index
        times[index] = max(time, 0)
        latest = max(time, latest)
    return None
