"""Collects the times and keys of all the files, and accounts for every line."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from answerkey import buffers
from answerkey.errors import InputError, counted, quote
from answerkey_tools.replay.reading import spellings
from answerkey_tools.replay.reading.fields import Field, Record, matcher
from answerkey_tools.replay.reading.options import Options
from answerkey_tools.replay.reading.spread import Spread
from answerkey_tools.replay.stamps import Reader

MAX_KEYS, MAX_KEY_TEXT = 1_000_000, 64 << 20
_ROWS, _HOUR = 20_000, 3600 * 10**9
_RECENT = range(15 * 10**17, 20 * 10**17)  # 2017 to 2033
_SKIP_ADVICE = " (--skip-bad-lines leaves such lines out)"
_Item = TypeVar("_Item")


class Ledger:
    def __init__(self, options: Options) -> None:
        self.options, self.file = options, ""
        self.by_entry = False  # a JSON document numbers its entries, not its lines
        self.times, self.keys, self.key_numbers = array("q"), array("q"), dict[str, int]()
        self.lines = dict.fromkeys(["requests", "headers", "filtered", "skipped", "blank"], 0)
        self.spread, self._reader = Spread(), Reader(options.unit)
        self._warnings, self._ends, self._first_skipped = list[str](), ["", ""], ""
        self._cells, self._numbers, self._names = list[str](), list[int](), list[str]()
        self._key_text, self._one = 0, buffers.int64s(1)
        self._time_of = lru_cache(256)(self._parse)

    def take(
        self,
        records: Iterable[tuple[int, Record]],
        time: Field[Record],
        field: Callable[[str], Field[Record]],
        lacks: Callable[[Record], str],
    ) -> None:
        """Adds numbered records. `lacks` words the refusal of one that has no time."""
        wanted = self.options.key
        key = None if wanted is None else field(wanted)
        keeps = matcher(self.options.where, field) if self.options.where else None
        cells, numbers, names = self._cells, self._numbers, self._names
        for number, record in records:
            if keeps and not keeps(record):
                self.lines["filtered"] += 1
            elif not (cell := time(record)):
                self.refuse(lacks(record), number)
            elif key and (name := key(record)) is None:
                self.refuse(f"the request has no {quote(wanted or '')}: check --key", number)
            else:
                cells.append(cell)
                numbers.append(number)
                if key:
                    names.append(name or "-")
                if len(cells) >= _ROWS:
                    self._flush()
        self._flush()

    def take_block(self, block: str, numbers: range) -> bool:
        """Adds lines that are each one plain time. Adds none if any is something else."""
        if (times := self._parse_all(block, len(numbers))) is not None:
            self._keep(times, numbers)
        return times is not None

    def titles(self, lines: Sequence[str]) -> None:
        """Counts the lines at the top of the file that come before the requests."""
        for number, line in enumerate(lines, 1):
            self.lines["headers" if line.strip() else "blank"] += 1
            if spellings.CLOCK.search(line):
                self.warn(f"line {number} holds a time, but stands above the header: not counted")

    def refuse(self, reason: str, number: int) -> None:
        self._flush()  # an earlier line may be bad too
        self._skip(reason, number)

    def warn(self, text: str) -> None:
        self._warnings.append(f"{self.file}: {text}")

    def warnings(self) -> list[str]:
        found, spread = list(self._warnings), self.spread
        if skipped := self.lines["skipped"]:
            found.append(f"skipped {counted(skipped, 'line')}; the first is {self._first_skipped}")
        gaps = {"before": spread.second - spread.first, "after": spread.last - spread.second_last}
        usual = max(_HOUR, spread.second_last - spread.second)
        for (side, gap), place in zip(gaps.items(), self._ends, strict=True):
            if len(self.times) > 3 and gap > usual:
                days, hours = divmod(gap // _HOUR, 24)
                far = counted(days, "day") if days else counted(hours, "hour")
                found.append(f"{place}: its time lies {far} {side} all the others: check the line")
        if len(self.times) > 99 and spread.first == spread.last:
            found.append("every request has the same time: check --column")
        unit = self.options.unit
        larger = [step for step in (10**3, 10**6, 10**9) if 0 < unit * step <= 10**9]
        if any(spread.last * step in _RECENT for step in larger):
            found.append("the times lie in 1970, but a larger unit makes them recent: check --unit")
        return found

    def check(self) -> None:
        """Refuses a trace with no request, and says where its lines went."""
        if self.times:
            return
        if self.lines["skipped"]:
            raise InputError(f"no line could be read; the first is {self._first_skipped}")
        if self.lines["filtered"]:
            raise InputError("no request matches --where: check its field and its value")
        if self.lines["headers"]:
            raise InputError("the trace has a header but no timestamps")
        raise InputError("the trace is empty: give one timestamp a line")

    def _skip(self, reason: str, number: int, advice: str = _SKIP_ADVICE) -> None:
        if not self.options.skip_bad_lines:
            raise self._error(reason + advice, number)
        self.lines["skipped"] += 1
        self._first_skipped = self._first_skipped or f"{self._place(number)}: {reason}"

    def _place(self, number: int) -> str:
        return f"{self.file}, {'entry' if self.by_entry else 'line'} {number}"

    def _error(self, reason: str, number: int) -> InputError:
        if self.by_entry:
            return InputError(f"entry {number}: {reason}")
        return InputError(reason, number)

    def _flush(self) -> None:
        cells, numbers, names = self._cells, self._numbers, self._names
        if not cells:
            return
        text = "\n".join(cells) + "\n"
        times = self._parse_all(text, len(cells)) if text.count("\n") == len(cells) else None
        if times is None:
            each = [self._time_of(cell) for cell in cells]
            for time, cell, number in zip(each, cells, numbers, strict=True):
                if time is None:
                    self._refuse_cell(cell.strip(spellings.PADDING), number)
            times = memoryview(array("q", [time for time in each if time is not None]))
            numbers, names = _beside_times(numbers, each), _beside_times(names, each)
        self._keep(times, numbers)
        self._keep_keys(names, numbers)
        for waiting in (self._cells, self._numbers, self._names):
            waiting.clear()

    def _parse_all(self, text: str, count: int) -> memoryview | None:
        times = buffers.int64s(count)
        read = self._reader.read(memoryview(text.encode(errors="replace")), times)
        return times if read == (count, -1) else None

    def _parse(self, cell: str) -> int | None:
        return self._time_in(cell.strip(spellings.PADDING), self._reader)

    def _time_in(self, cell: str, reader: Reader) -> int | None:
        line = spellings.respelled(cell).replace("\n", "?").encode(errors="replace") + b"\n"
        return self._one[0] if reader.read(memoryview(line), self._one) == (1, -1) else None

    def _keep(self, times: memoryview, numbers: Sequence[int]) -> None:
        if times:
            self.times.frombytes(times.cast("B"))
            self.lines["requests"] += len(times)
            for end, at in enumerate(self.spread.add(times)):
                if at >= 0:
                    self._ends[end] = self._place(numbers[at])

    def _keep_keys(self, names: list[str], numbers: list[int]) -> None:
        known = self.key_numbers
        for name in dict.fromkeys(names):
            if name not in known:
                known[name] = len(known)
                self._key_text += len(name)
                if len(known) > MAX_KEYS or self._key_text > MAX_KEY_TEXT:
                    limit = f"{MAX_KEYS:,} different keys, or {MAX_KEY_TEXT >> 20} MiB of them"
                    reason = f"the trace is past the limit of {limit}: check --key, or use --where"
                    raise self._error(reason, numbers[names.index(name)])
        self.keys.extend(map(known.__getitem__, names))

    def _refuse_cell(self, cell: str, number: int) -> None:
        unit, advice = self.options.unit, _SKIP_ADVICE
        if self._time_in(cell, Reader(unit)) is not None:
            cause = "is not of the earlier rows' kind: do not mix zoned, unzoned and bare numbers"
        elif not re.fullmatch(r"[0-9]++(\.[0-9]+)?", cell):
            usual = "is not a time from 1970 to 2262: write it like 2026-03-01T10:00:00Z"
            cause = spellings.fault_in(cell) or usual
        elif unit:
            cause, advice = "is past the year 2262, or finer than a nanosecond: check --unit", ""
        else:
            cause, advice = "is a bare number: say what it counts with --unit s, ms, us or ns", ""
        self._skip(f"{quote(cell)} {cause}", number, advice)


def _beside_times(items: list[_Item], times: list[int | None]) -> list[_Item]:
    return [item for item, time in zip(items, times, strict=False) if time is not None]
