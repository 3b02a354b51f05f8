"""Turns one file's records into requests: it filters them, and reads and checks their times."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator

from answerkey.quoting import quote
from answerkey_tools.errors import CallError
from answerkey_tools.replay import arrays
from answerkey_tools.replay.reading import proxies, questions, spellings, time_fields
from answerkey_tools.replay.reading.conditions import Condition
from answerkey_tools.replay.reading.fields import Field, Fields, bare_name, column, source_columns
from answerkey_tools.replay.reading.keys import resolve_field
from answerkey_tools.replay.reading.line_counter import LineCounter
from answerkey_tools.replay.reading.records import RAW_TEXT, Batch, Records
from answerkey_tools.replay.reading.time_parser import TimeParser
from answerkey_tools.replay.stamps import BY_LENGTH
from answerkey_tools.replay.units import SECOND, parse_duration

MAX_COUNTED = 20_000_000  # requests that --count may make of the rows
_HEADER = "http_x_forwarded_for"
_FAR = 5 * 365 * 86_400 * SECOND  # a time this far from a file's first ones is damaged


class FileReader:
    """Chooses the fields at once, and raises if the file's first records leave a doubt."""

    def __init__(self, records: Records, counter: LineCounter, before: "FileReader | None") -> None:
        options, fields = counter.options, Fields(records)
        self.fields, self._counter, self._usual_time = fields, counter, -1
        self._ids: set[int] = before._ids if before else set()
        self.named = {
            one.field: resolve_field(one.field, fields, options, True) for one in options.where
        }
        self._tests = {one: one.test(self.named[one.field].trim) for one in options.where}
        for condition, test in self._tests.items():
            fields.narrow(self.named[condition.field], test)
        if is_unseen := not fields.numbers:  # the requests that --where keeps come after the sample
            self.fields = fields = Fields(records)

        self.time = time_fields.time_of(fields, options)
        self.duration = time_fields.duration_of(fields, self.time, options)
        unit = BY_LENGTH if bare_name(self.time.name) == "msec" else options.unit
        time_format = records.time_format if options.column is None else None
        kinds = before.clock.reader.kinds if before else 0
        self.clock: TimeParser = TimeParser(unit, kinds, time_format)
        self._durations = TimeParser(
            time_fields.unit_of(self.duration) if self.duration else SECOND
        )
        self.written_step = _step_of(fields.first(self.time))
        self.keys = self._keys()
        self.named |= {name: key for name, key in self.keys.items() if key}
        self.path = fields.find("path") if options.profile else None
        self._count, self._id = (
            fields.named(name) if name else None for name in (options.count, options.request_id)
        )
        self._needed = [self.named[name] for name in options.keys]
        questions.ask_if_time_is_incomplete(fields, self.time, options)
        for name, key in self.keys.items():
            if key:
                proxies.ask_if_key_is_a_proxy(fields, name, key, options)
        if not is_unseen:
            self._require_requests()

    def requests(
        self, left_out: Counter[Condition], fields_seen: set[str]
    ) -> Iterator[tuple[Batch, memoryview]]:
        """Yields the requests with their times, and notes what each condition did."""
        others = [self.time, self.duration, self.path, self._count, self._id, column(RAW_TEXT)]
        wanted = source_columns(filter(None, [*others, *self.named.values(), *self._needed]))
        # A server's format may gain the header after the sample, and then the key is a proxy's.
        is_header_unseen = _HEADER in self.fields.records.unseen and "remote_addr" in wanted
        watched = [_HEADER] if is_header_unseen and self._counter.options.trusted else []
        for batch in self.fields.records.batches([*wanted, *watched]):
            if watched and any(batch.columns[_HEADER]):
                self._refuse_late_header(batch)
            for condition, test in self._tests.items():
                cells = self.named[condition.field].cells(batch)
                if cells.count(None) < len(cells):
                    fields_seen.add(condition.field)
                dropped = batch.keep(map(test, cells))
                left_out[condition] += dropped
                self._counter.lines["filtered"] += dropped
            if self._id:
                self._counter.lines["filtered"] += batch.keep(
                    map(self._is_new, self._id.cells(batch))
                )
            if self._count:
                self._expand(batch, self._count)
            if times := self._times(batch):
                self._counter.lines["requests"] += len(times)
                yield batch, times
        self._counter.flush()

    def _keys(self) -> dict[str, Field | None]:
        """A profile takes `ip` unasked, and does without it where the file has none."""
        options, fields = self._counter.options, self.fields
        if options.keys:
            return {name: resolve_field(name, fields, options, False) for name in options.keys}
        if not options.profile:
            return {}
        has_client = fields.find("ip") or (options.trusted and fields.find("forwarded"))
        return {"ip": resolve_field("ip", fields, options, False) if has_client else None}

    def _require_requests(self) -> None:
        options, fields = self._counter.options, self.fields
        questions.ask_if_not_requests(fields, self.time, options)
        # Where each of the first records has a path, a later one without it is no request.
        path = None if options.each_line or fields.records.are_requests else fields.find("path")
        if path and None not in fields.sample(path):
            self._needed.append(path)

    def _refuse_late_header(self, batch: Batch) -> None:
        for number, cell in zip(batch.numbers, batch.columns[_HEADER], strict=True):
            if cell and cell != "-":
                raise self._counter.error(
                    "a forwarded list starts here, which the first lines lack: give --log-format "
                    "for each form of line with --proxy private, or give --proxy none",
                    number,
                )

    def _is_new(self, request_id: str | None) -> bool:
        if not request_id or request_id == "-":
            return True
        is_new = hash(request_id) not in self._ids
        self._ids.add(hash(request_id))
        return is_new

    def _expand(self, batch: Batch, count: Field) -> None:
        counts, total = [], self._counter.lines["requests"]
        for number, cell in zip(batch.numbers, count.cells(batch), strict=True):
            found = re.fullmatch(r"([0-9]{1,18})(?:\.0*)?", cell or "")
            if not found:
                self._counter.refuse(
                    f"{quote(cell or '')} is no whole number: check --count", number
                )
            counts.append(int(found[1]) if found else 0)
            if (total := total + counts[-1]) > MAX_COUNTED:
                reason = f"the counts are past the limit of {MAX_COUNTED:,} requests: use --where"
                raise self._counter.error(reason, number)
            if found and not counts[-1]:
                self._counter.lines["filtered"] += 1
        batch.repeat(counts)

    def _times(self, batch: Batch) -> memoryview | None:
        """Refuses the records that lack a time or a key, and takes them out of the batch."""
        cells, needed = self.time.cells(batch), [field.cells(batch) for field in self._needed]
        is_whole = all(all(values) or None not in values for values in needed)
        times = self.clock.all(cells) if is_whole else None
        if batch.numbers and not (times and self._are_near(times)):
            batch.keep(map(self._is_sound, batch.numbers, batch.columns[RAW_TEXT], cells, *needed))
            return self._times(batch)
        self._counter.flush()
        if times and self.duration:
            cells = self.duration.cells(batch)
            taken = self._durations.all(cells) or array("q", map(self._taken, batch.numbers, cells))
            # From whole seconds, only whole seconds are taken, since a fraction would be made up.
            arrays.subtract(times, memoryview(taken), self.written_step)
        return times

    def _taken(self, number: int, cell: str | None) -> int:
        """A duration may be missing, or have a unit of its own."""
        if not cell or cell == "-":
            return 0
        if (nanoseconds := self._durations.one(cell)) is not None:
            return nanoseconds
        try:
            return parse_duration(cell)
        except CallError as error:
            raise self._counter.error(f"{error}, or give --duration none", number) from None

    def _are_near(self, times: memoryview) -> bool:
        if self._usual_time < 0 and len(times) > 3 and not self._counter.options.as_logged:
            self._usual_time = sorted(times[:5])[2]
        return self._usual_time < 0 or arrays.max_distance(times, self._usual_time) < _FAR

    def _is_sound(self, number: int, line: str | None, cell: str | None, *keys: str | None) -> bool:
        refuse = self._counter.refuse
        if not cell or None in keys:
            field = self._needed[keys.index(None)] if cell else self.time
            fault = f"has no {quote(field.name)}: choose the requests with --where"
            if not cell and self.fields.records.format == "lines":
                fault = spellings.find_fault(line or "") or fault
            shown = quote(line or "") if self.fields.records.has_words else "the request"
            refuse(f"{shown} {fault}", number)
        elif (time := self.clock.one(cell)) is None:
            reason, is_the_cells_own = self.clock.fault(cell)
            refuse(reason, number, is_the_cells_own)
        elif self._usual_time >= 0 and abs(time - self._usual_time) >= _FAR:
            fault = f"{quote(cell)} lies years from the file's other times"
            refuse(f"{fault}: if it is right, give --as-logged", number)
        else:
            return True
        return False


def _step_of(cell: str) -> int:
    """The least by which two times that are spelt like this one can differ."""
    if re.search(r"\d[.,]\d+(?![\d.])(?!.*:\d\d:)|\d{13}", cell):
        return 1
    has_no_seconds = re.search(r"[ T]\d\d?:\d\d(?![:\d])", cell)
    return 60 * SECOND if has_no_seconds else SECOND
