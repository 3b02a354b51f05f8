"""Collects the times, clients and paths of all the files, a batch and a column at a time."""

from array import array
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress
from math import gcd
from operator import not_

from answerkey.errors import InputError
from answerkey_tools.replay import arrays
from answerkey_tools.replay.reading import repeats, zones
from answerkey_tools.replay.reading.clients import ClientIndex, PathCounter, TooManyKeysError
from answerkey_tools.replay.reading.conditions import Condition
from answerkey_tools.replay.reading.file_reader import FileReader
from answerkey_tools.replay.reading.keys import FieldUse
from answerkey_tools.replay.reading.line_counter import LineCounter
from answerkey_tools.replay.reading.records import RAW_TEXT, Batch, Cells, Records
from answerkey_tools.replay.units import SECOND

_LARGE_PART = 20  # one request in so many


class Collector:
    def __init__(self, counter: LineCounter) -> None:
        self.counter, self.times = counter, array("q")
        self._in_whole_seconds, self._step = 0, SECOND
        self.clients = defaultdict[str, ClientIndex](ClientIndex)
        self.field_uses, self.paths = dict[str, FieldUse](), PathCounter()
        self.left_out, self.fields_seen = Counter[Condition](), set[str]()
        self._hashes, self._file_starts, self._are_bare = array("q"), list[int](), False
        self._places = list[tuple[int, str, Sequence[int]]]()  # each batch's index, file and lines
        self._waiting_paths: Cells = []  # they are counted once the repeats are dropped
        self._reader: FileReader | None = None

    @property
    def resolution(self) -> int:
        """A trace is as coarse as any large part of it, such as the days before $msec was added."""
        if self._in_whole_seconds * _LARGE_PART < len(self.times):
            return 1
        if self.counter.options.count:  # each row stands for an interval
            return max(self._step, gcd(*(time - self.times[0] for time in set(self.times))))
        return self._step

    def add_file(self, records: Records) -> FileReader:
        reader = self._reader = FileReader(records, self.counter, self._reader)
        options, start = self.counter.options, len(self.times)
        for name, field in reader.named.items():
            self.field_uses.setdefault(name, FieldUse()).note(field, reader.fields, options)
        for batch, times in reader.requests(self.left_out, self.fields_seen):
            self._add_batch(reader, batch, times)
        if len(self.times) > start:
            self._file_starts.append(start)
            self._are_bare |= records.format == "times"
            if reader.clock.has_no_zone:
                self._apply_zone(start)
        return reader

    def settle_repeats(self) -> None:
        """Drops the requests that are given twice, or asks what to do with them."""
        options, hashes = self.counter.options, memoryview(self._hashes)
        if options.repeats == "keep":
            return
        flags = repeats.find_repeats(
            memoryview(self.times), hashes, self._file_starts, self._are_bare
        )
        # Bare times, and the rows that --count has multiplied, come in pairs by chance.
        if not flags and not (self._are_bare or options.count):
            flags = repeats.find_doubles(hashes)
        if flags and not options.repeats:
            index = flags.index(1)
            first = self._place(self._hashes.index(hashes[index]))
            raise InputError(
                f"{self._place(index)} repeats {first}: to count such requests once, give "
                "--repeats drop; if they are different requests, give --repeats keep"
            )
        if flags:
            self._drop(flags)
        self.paths.add(self._waiting_paths)

    def _add_batch(self, reader: FileReader, batch: Batch, times: memoryview) -> None:
        options, numbers = self.counter.options, batch.numbers
        for name, key in reader.keys.items():
            cells: Cells = key.cells(batch) if key else [None] * len(times)
            try:
                self.clients[name].add(key, cells)
            except TooManyKeysError as error:
                raise self.counter.error(str(error), numbers[cells.index(error.args[0])]) from None
        if options.profile and options.repeats == "drop":
            self._waiting_paths += reader.path.cells(batch) if reader.path else [None] * len(times)
        elif reader.path:
            self.paths.add(reader.path.cells(batch))
        if options.repeats != "keep":
            self._hashes.frombytes(arrays.hash_cells(batch.columns[RAW_TEXT]).cast("B"))
        lines = numbers if isinstance(numbers, range) else array("i", numbers)
        self._places.append((len(self.times), self.counter.place(""), lines))
        if not any(time % SECOND for time in times[:20]):
            self._in_whole_seconds += len(times)
            self._step = max(self._step, reader.written_step)
        self.times.frombytes(times.cast("B"))

    def _apply_zone(self, start: int) -> None:
        if zone := self.counter.options.zone:
            if (index := zones.to_utc(self.times, start, zone)) is not None:
                cause = "its hour came twice, and the lines are not in an order that shows which"
                raise InputError(f"{self._place(index)}: {cause}: log the times with their offset")
        elif (index := zones.where_clock_goes_back(self.times, start)) is not None:
            raise InputError(
                f"{self._place(index)}: the clock goes back, as when summer time ends: give "
                "--zone, like Europe/Berlin, or --zone UTC if it did not"
            )

    def _drop(self, flags: bytearray) -> None:
        kept = bytes(map(not_, flags))
        self.times = array("q", compress(self.times, kept))
        for clients in self.clients.values():
            clients.indexes = array("i", compress(clients.indexes, kept))
        self._waiting_paths = list(compress(self._waiting_paths, kept))
        self.counter.lines["requests"] -= flags.count(1)
        self.counter.lines["filtered"] += flags.count(1)

    def _place(self, index: int) -> str:
        at = bisect_right(self._places, index, key=lambda place: place[0]) - 1
        start, file, numbers = self._places[at]
        return f"{file}{numbers[index - start]}"
