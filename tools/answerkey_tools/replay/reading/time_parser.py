"""Turns cells into nanoseconds, and says why one is not a time."""

import re
from array import array
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import cast

from answerkey import buffers
from answerkey.quoting import quote
from answerkey_tools.replay.reading import spellings
from answerkey_tools.replay.reading.records import Cells
from answerkey_tools.replay.stamps import BY_LENGTH, TimestampReader
from answerkey_tools.replay.units import SECOND

_ZONE_STEP = 900 * SECOND  # zones differ by whole quarters of an hour
_DAY = 86_400 * SECOND


class TimeParser:
    """`time_format` is for strptime, where the server's configuration gives one."""

    def __init__(self, unit: int, kinds: int = 0, time_format: str | None = None) -> None:
        self.unit, self.reader, self._time_format = unit, TimestampReader(unit, kinds), time_format
        self.one = lru_cache(1 << 15)(self._one)

    @property
    def has_no_zone(self) -> bool:
        return self.reader.has_no_zone()

    def all(self, cells: Cells) -> memoryview | None:
        """The times, if every cell is one."""
        if not all(cells):
            return None
        text = "\n".join(cast("list[str]", cells)) + "\n"
        is_plain = not self._time_format and text.count("\n") == len(cells)
        if is_plain and (times := self._plain(text, len(cells))):
            return times
        each = [time for time in map(self.one, cells) if time is not None]
        return memoryview(array("q", each)) if len(each) == len(cells) else None

    def _plain(self, text: str, count: int) -> memoryview | None:
        """The times, if each of the text's lines is one that needs no respelling."""
        times = buffers.int64s(count)
        read = self.reader.read(memoryview(text.encode(errors="replace")), times)
        return times if read == (count, -1) else None

    def fault(self, cell: str) -> tuple[str, bool]:
        """Why the cell is not a time, and whether the fault lies in it alone."""
        cell = cell.strip(spellings.PADDING)
        if TimeParser(self.unit).one(cell) is not None:
            cause = "is not of the earlier rows' kind: do not mix zoned, unzoned and bare numbers"
        elif self.unit == BY_LENGTH or not re.fullmatch(r"[0-9]++(\.[0-9]+)?", cell):
            usual = "is not a time from 1970 to 2262: write it like 2026-03-01T10:00:00Z"
            cause = spellings.find_fault(cell) or usual
        elif self.unit:
            cause = "is past the year 2262, or finer than a nanosecond: check --unit"
            return f"{quote(cell)} {cause}", False
        else:
            cause = "is a bare number: say what it counts with --unit s, ms, us or ns"
            return f"{quote(cell)} {cause}", False
        return f"{quote(cell)} {cause}", True

    def _one(self, cell: str) -> int | None:
        if self._time_format:
            with suppress(ValueError, re.error):
                cell = datetime.strptime(cell, self._time_format).isoformat()
        line = spellings.respell(cell.strip(spellings.PADDING)).replace("\n", "?")
        return times[0] if (times := self._plain(f"{line}\n", 1)) else None


def parse_sample(cells: Iterable[str | None]) -> list[int]:
    """The times of a sample, whatever their unit; none at all unless each cell is one."""
    times = TimeParser(BY_LENGTH).all(list(cells))
    return times.tolist() if times else []


def are_same_moments(these: list[int], those: list[int]) -> bool:
    """Whether two samples are the same moments, perhaps in another zone or to other digits."""
    gaps = [this - that for this, that in zip(these, those, strict=False)]
    zone = round(gaps[0] / _ZONE_STEP) * _ZONE_STEP if gaps else _DAY
    return abs(zone) < _DAY and all(-SECOND <= gap - zone < 1.1 * SECOND for gap in gaps)
