"""Turns one file's records into requests: it filters them, and reads and checks their times."""

import re
from array import array
from collections.abc import Iterator

from answerkey.quoting import quote
from answerkey_tools.errors import CallError
from answerkey_tools.replay import arrays
from answerkey_tools.replay.reading import proxies, questions, spellings, time_fields
from answerkey_tools.replay.reading.fields import Field, Fields, bare_name, column, source_columns
from answerkey_tools.replay.reading.keys import resolve_field
from answerkey_tools.replay.reading.line_counter import LineCounter
from answerkey_tools.replay.reading.records import RAW_TEXT, Batch, Records
from answerkey_tools.replay.reading.time_parser import TimeParser
from answerkey_tools.replay.stamps import BY_LENGTH
from answerkey_tools.replay.units import DAY, MINUTE, SECOND, parse_duration

MAX_COUNTED = 20_000_000  # --count may make this many requests of the rows.
_FORWARDED_HEADER = "http_x_forwarded_for"
_MAX_GAP = 5 * 365 * DAY  # A time this far from a file's first times is damaged.


class FileReader:
    """Chooses the fields when it is made, and raises if the file's first records leave a doubt.

    `named` has the field that each key or condition names. `previous` read the file before this.
    """

    def __init__(
        self, records: Records, counter: LineCounter, previous: "FileReader | None"
    ) -> None:
        self._counter = counter
        self._options = options = counter.options
        self._typical_time = -1
        self._seen_ids: set[int] = previous._seen_ids if previous else set()

        fields = Fields(records)
        names = [condition.field for condition in options.where]
        self.named = {name: resolve_field(name, fields, options, optional=True) for name in names}
        self._tests = {}
        for condition in options.where:
            field = self.named[condition.field]
            self._tests[condition] = condition.make_test(field.normalise)
            fields.narrow(field, self._tests[condition])
        sample_has_requests = bool(fields.numbers)
        self.fields = fields = fields if sample_has_requests else Fields(records)

        self.time = time_fields.choose_time(fields, options)
        self.duration = time_fields.choose_duration(fields, self.time, options)
        unit = BY_LENGTH if bare_name(self.time.name) == "msec" else options.unit
        time_format = records.time_format if options.column is None else None
        kinds = previous.time_parser.reader.kinds if previous else 0
        self.time_parser: TimeParser = TimeParser(unit, kinds, time_format)
        self._durations = TimeParser(time_fields.unit_of(self.duration) if self.duration else 0)
        self.written_step = _written_step(fields.first_value(self.time))

        self.keys = self._choose_keys()
        self.named |= {name: key for name, key in self.keys.items() if key}
        self.path = fields.find("path") if options.profile else None
        self._count = fields.require(options.count) if options.count else None
        self._request_id = fields.require(options.request_id) if options.request_id else None
        self._required = [self.named[name] for name in options.keys]
        questions.ask_if_time_is_incomplete(fields, self.time, options)
        for name, key in self.keys.items():
            if key:
                proxies.ask_if_key_is_a_proxy(fields, name, key, options)
        if sample_has_requests:
            questions.ask_if_not_requests(fields, self.time, options)
            # If each of the first records has a path, a later record without one is no request.
            path = None if options.each_line or records.are_requests else fields.find("path")
            if path and None not in fields.sample(path):
                self._required.append(path)

    def read_requests(self) -> Iterator[tuple[Batch, memoryview]]:
        """Yields the requests with their times, a batch at a time."""
        counter, records = self._counter, self.fields.records
        fields = [self.time, self.duration, self.path, self._count, self._request_id]
        fields += [column(RAW_TEXT), *self.named.values(), *self._required]
        wanted = source_columns(filter(None, fields))
        # A server's format may gain the header after the sample, and then the key is a proxy's.
        is_header_unseen = _FORWARDED_HEADER in records.unseen and "remote_addr" in wanted
        watched = [_FORWARDED_HEADER] if is_header_unseen and self._options.trusted else []
        for batch in records.batches([*wanted, *watched]):
            if watched and any(batch.columns[_FORWARDED_HEADER]):
                self._refuse_late_header(batch)
            for condition, test in self._tests.items():
                cells = self.named[condition.field].cells(batch)
                if cells.count(None) < len(cells):
                    counter.fields_seen.add(condition.field)
                dropped = batch.keep(map(test, cells))
                counter.filtered_by[condition] += dropped
                counter.lines["filtered"] += dropped
            if self._request_id:
                ids = self._request_id.cells(batch)
                counter.lines["filtered"] += batch.keep(map(self._is_new, ids))
            if self._count:
                self._expand(batch, self._count)
            if times := self._read_times(batch):
                counter.lines["requests"] += len(times)
                yield batch, times
        counter.flush()

    def _choose_keys(self) -> dict[str, Field | None]:
        """With no --key, a profile takes `ip`, which is None if the file has no such field."""
        options, fields = self._options, self.fields
        if options.keys:
            return {name: resolve_field(name, fields, options) for name in options.keys}
        if not options.profile:
            return {}
        has_client = fields.find("ip") or (options.trusted and fields.find("forwarded"))
        return {"ip": resolve_field("ip", fields, options) if has_client else None}

    def _refuse_late_header(self, batch: Batch) -> None:
        for number, cell in zip(batch.numbers, batch.columns[_FORWARDED_HEADER], strict=True):
            if cell and cell != "-":
                raise self._counter.error(
                    "a forwarded list starts here, which the first lines lack: give --log-format "
                    "for each form of line with --proxy private, or give --proxy none",
                    number,
                )

    def _is_new(self, request_id: str | None) -> bool:
        if not request_id or request_id == "-":
            return True
        is_new = hash(request_id) not in self._seen_ids
        self._seen_ids.add(hash(request_id))
        return is_new

    def _expand(self, batch: Batch, count: Field) -> None:
        """Repeats each row as many times as its count says."""
        counts = []
        total = self._counter.lines["requests"]
        for number, cell in zip(batch.numbers, count.cells(batch), strict=True):
            match = re.fullmatch(r"([0-9]{1,18})(?:\.0*)?", cell or "")
            counts.append(int(match[1]) if match else 0)
            total += counts[-1]
            if not match:
                reason = f"{quote(cell or '')} is no whole number: check --count"
                self._counter.refuse(reason, number)
            elif not counts[-1]:
                self._counter.lines["filtered"] += 1
            if total > MAX_COUNTED:
                reason = f"the counts are past the limit of {MAX_COUNTED:,} requests: use --where"
                raise self._counter.error(reason, number)
        batch.repeat(counts)

    def _read_times(self, batch: Batch) -> memoryview | None:
        """Refuses the records that lack a time or a key, and takes them out of the batch."""
        cells = self.time.cells(batch)
        required = [field.cells(batch) for field in self._required]
        is_complete = all(all(values) or None not in values for values in required)
        times = self.time_parser.parse_all(cells) if is_complete else None
        if batch.numbers and not (times and self._are_near(times)):
            lines = batch.columns[RAW_TEXT]
            batch.keep(map(self._check_record, batch.numbers, lines, cells, *required))
            return self._read_times(batch)
        self._counter.flush()
        if times and self.duration:
            cells = self.duration.cells(batch)
            one_by_one = map(self._parse_duration, batch.numbers, cells)
            durations = self._durations.parse_all(cells) or memoryview(array("q", one_by_one))
            # A time in whole seconds loses only whole seconds, since a fraction would be made up.
            arrays.subtract(times, durations, self.written_step)
        return times

    def _parse_duration(self, number: int, cell: str | None) -> int:
        """A duration may be missing, or have a unit of its own."""
        if not cell or cell == "-":
            return 0
        if (nanoseconds := self._durations.parse(cell)) is not None:
            return nanoseconds
        try:
            return parse_duration(cell)
        except CallError as error:
            raise self._counter.error(f"{error}, or give --duration none", number) from None

    def _are_near(self, times: memoryview) -> bool:
        """Checks the times against the file's typical time, which the first call sets."""
        if self._typical_time < 0 and len(times) > 3 and not self._options.as_logged:
            self._typical_time = sorted(times[:5])[2]
        return self._typical_time < 0 or arrays.max_distance(times, self._typical_time) < _MAX_GAP

    def _check_record(self, number: int, line: str | None, cell: str | None, *keys: object) -> bool:
        """Returns whether the record has a valid time in `cell` and all its keys, or refuses it."""
        refuse = self._counter.refuse
        if not cell or None in keys:
            field = self._required[keys.index(None)] if cell else self.time
            fault = f"has no {quote(field.name)}: choose the requests with --where"
            if not cell and self.fields.records.format == "lines":
                fault = spellings.find_fault(line or "") or fault
            shown = quote(line or "") if self.fields.records.has_words else "the request"
            refuse(f"{shown} {fault}", number)
        elif (time := self.time_parser.parse(cell)) is None:
            reason, advise_skipping = self.time_parser.explain(cell)
            refuse(reason, number, advise_skipping)
        elif self._typical_time >= 0 and abs(time - self._typical_time) >= _MAX_GAP:
            fault = f"{quote(cell)} lies years from the file's other times"
            refuse(f"{fault}: if it is right, give --as-logged", number)
        else:
            return True
        return False


def _written_step(cell: str) -> int:
    """Returns a time's resolution: MINUTE, SECOND, or 1 nanosecond for anything finer."""
    if re.search(r"\d[.,]\d+(?![\d.])(?!.*:\d\d:)|\d{13}", cell):
        return 1
    has_no_seconds = re.search(r"[ T]\d\d?:\d\d(?![:\d])", cell)
    return MINUTE if has_no_seconds else SECOND
