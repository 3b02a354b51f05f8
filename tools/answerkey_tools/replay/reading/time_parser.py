"""Parses cells as times in nanoseconds, and explains why a cell is not a time."""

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
from answerkey_tools.replay.units import DAY, MINUTE, SECOND

_ZONE_STEP = 15 * MINUTE  # Zones differ by whole quarters of an hour.


class TimeParser:
    """`time_format` is for strptime, where the server's configuration gives one."""

    def __init__(self, unit: int, kinds: int = 0, time_format: str | None = None) -> None:
        self._unit = unit
        self._time_format = time_format
        self.reader = TimestampReader(unit, kinds)
        self.parse = lru_cache(1 << 15)(self._parse)

    def parse_all(self, cells: Cells) -> memoryview | None:
        """Returns None unless every cell is a time."""
        if not all(cells):
            return None
        text = "\n".join(cast("list[str]", cells)) + "\n"
        is_plain = not self._time_format and text.count("\n") == len(cells)
        if is_plain and (times := self._parse_plain(text, len(cells))):
            return times
        parsed = [time for time in map(self.parse, cells) if time is not None]
        return memoryview(array("q", parsed)) if len(parsed) == len(cells) else None

    def _parse_plain(self, text: str, count: int) -> memoryview | None:
        """Returns None unless every line is a time that needs no respelling."""
        times = buffers.int64s(count)
        read = self.reader.read(memoryview(text.encode(errors="replace")), times)
        return times if read == (count, -1) else None

    def explain(self, cell: str) -> tuple[str, bool]:
        """Returns why the cell is not a time, and whether skipping its line is good advice."""
        cell = cell.strip(spellings.PADDING)
        if TimeParser(self._unit).parse(cell) is not None:
            cause = "is not of the earlier rows' kind: do not mix zoned, unzoned and bare numbers"
        elif self._unit == BY_LENGTH or not re.fullmatch(r"[0-9]++(\.[0-9]+)?", cell):
            usual = "is not a time from 1970 to 2262: write it like 2026-03-01T10:00:00Z"
            cause = spellings.find_fault(cell) or usual
        elif self._unit:
            cause = "is past the year 2262, or finer than a nanosecond: check --unit"
            return f"{quote(cell)} {cause}", False
        else:
            cause = "is a bare number: say what it counts with --unit s, ms, us or ns"
            return f"{quote(cell)} {cause}", False
        return f"{quote(cell)} {cause}", True

    def _parse(self, cell: str) -> int | None:
        if self._time_format:
            with suppress(ValueError, re.error):
                cell = datetime.strptime(cell, self._time_format).isoformat()
        line = spellings.respell(cell.strip(spellings.PADDING)).replace("\n", "?")
        times = self._parse_plain(f"{line}\n", 1)
        return times[0] if times else None


def parse_sample(cells: Iterable[str | None]) -> list[int]:
    """Parses times of any unit. Returns an empty list unless every cell is a time."""
    times = TimeParser(BY_LENGTH).parse_all(list(cells))
    return times.tolist() if times else []


def are_same_moments(these: list[int], those: list[int]) -> bool:
    """Compares two samples, allowing for another zone and for fewer digits."""
    gaps = [this - that for this, that in zip(these, those, strict=False)]
    zone = round(gaps[0] / _ZONE_STEP) * _ZONE_STEP if gaps else DAY
    return abs(zone) < DAY and all(-SECOND <= gap - zone < 1.1 * SECOND for gap in gaps)
