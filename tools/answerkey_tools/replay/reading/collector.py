"""Collects the times, clients and paths of all the files, a batch and a column at a time."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import compress
from math import gcd
from operator import not_
from typing import NamedTuple

from answerkey.errors import InputError
from answerkey_tools.replay import arrays
from answerkey_tools.replay.reading import repeats, zones
from answerkey_tools.replay.reading.clients import ClientIndex, PathCounter, TooManyKeysError
from answerkey_tools.replay.reading.file_reader import FileReader
from answerkey_tools.replay.reading.keys import FieldUse
from answerkey_tools.replay.reading.line_counter import LineCounter
from answerkey_tools.replay.reading.records import RAW_TEXT, Batch, Cells, Records
from answerkey_tools.replay.units import SECOND

_COARSE_ONE_IN = 20  # A trace is coarse if one request in this many has a time in whole seconds.


class FileFormat(NamedTuple):
    """A file was read in this format, with its time and duration in the fields of these names."""

    format: str
    time: str
    duration: str | None


class Collector:
    def __init__(self, counter: LineCounter) -> None:
        self.counter = counter
        self.times = array("q")
        self.clients = defaultdict[str, ClientIndex](ClientIndex)  # by key
        self.paths = PathCounter()
        self.field_uses: dict[str, FieldUse] = {}
        self.formats: list[FileFormat] = []
        self._in_whole_seconds = 0
        self._step = SECOND
        self._hashes = array("q")  # Each request has the hash of its line here.
        self._starts: list[int] = []  # Each file's requests start at one of these indexes.
        self._is_bare = False  # Some file has nothing but times.
        self._batches: list[tuple[int, str, Sequence[int]]] = []  # first index, file, line numbers
        self._pending_paths: Cells = []  # These are counted once the repeats are dropped.
        self._reader: FileReader | None = None

    @property
    def resolution(self) -> int:
        """A trace is as coarse as any large part of it, such as the days before $msec was added."""
        if self._in_whole_seconds * _COARSE_ONE_IN < len(self.times):
            return 1
        if self.counter.options.count:  # Each row stands for an interval.
            return max(self._step, gcd(*(time - self.times[0] for time in set(self.times))))
        return self._step

    def add_file(self, records: Records) -> None:
        reader = self._reader = FileReader(records, self.counter, self._reader)
        duration = reader.duration.name if reader.duration else None
        self.formats.append(FileFormat(records.format, reader.time.name, duration))
        for name, field in reader.named.items():
            use = self.field_uses.setdefault(name, FieldUse())
            use.add_file(field, reader.fields, self.counter.options)
        start = len(self.times)
        for batch, times in reader.read_requests():
            self._add_batch(reader, batch, times)
        if len(self.times) > start:
            self._starts.append(start)
            self._is_bare |= records.format == "times"
            if reader.time_parser.reader.has_no_zone():
                self._apply_zone(start)

    def resolve_repeats(self) -> None:
        """Drops the requests that are given twice, or asks what to do with them."""
        options, hashes = self.counter.options, memoryview(self._hashes)
        if options.repeats == "keep":
            return
        flags = repeats.find_repeats(memoryview(self.times), hashes, self._starts, self._is_bare)
        # Bare times, and the rows that --count has multiplied, come in pairs by chance.
        if not flags and not (self._is_bare or options.count):
            flags = repeats.find_doubles(hashes)
        if flags and not options.repeats:
            index = flags.index(1)
            first = self._locate(self._hashes.index(hashes[index]))
            raise InputError(
                f"{self._locate(index)} repeats {first}: to count such requests once, give "
                "--repeats drop; if they are different requests, give --repeats keep"
            )
        if flags:
            self._drop(flags)
        self.paths.add(self._pending_paths)

    def _add_batch(self, reader: FileReader, batch: Batch, times: memoryview) -> None:
        options, numbers = self.counter.options, batch.numbers
        for name, key in reader.keys.items():
            cells: Cells = key.cells(batch) if key else [None] * len(times)
            try:
                self.clients[name].add(key, cells)
            except TooManyKeysError as error:
                raise self.counter.error(str(error), numbers[cells.index(error.args[0])]) from None
        if options.profile and options.repeats == "drop":
            self._pending_paths += reader.path.cells(batch) if reader.path else [None] * len(times)
        elif reader.path:
            self.paths.add(reader.path.cells(batch))
        if options.repeats != "keep":
            self._hashes.frombytes(arrays.hash_cells(batch.columns[RAW_TEXT]).cast("B"))
        lines = numbers if isinstance(numbers, range) else array("i", numbers)
        self._batches.append((len(self.times), self.counter.place_prefix, lines))
        if not any(time % SECOND for time in times[:20]):
            self._in_whole_seconds += len(times)
            self._step = max(self._step, reader.written_step)
        self.times.frombytes(times.cast("B"))

    def _apply_zone(self, start: int) -> None:
        if zone := self.counter.options.zone:
            index = zones.to_utc(self.times, start, zone)
            fault = "its hour came twice, and the lines are not in an order that shows which"
            advice = "log the times with their offset"
        else:
            index = zones.where_clock_goes_back(self.times, start)
            fault = "the clock goes back, as when summer time ends"
            advice = "give --zone, like Europe/Berlin, or --zone UTC if it did not"
        if index is not None:
            raise InputError(f"{self._locate(index)}: {fault}: {advice}")

    def _drop(self, flags: bytearray) -> None:
        kept = bytes(map(not_, flags))
        self.times = array("q", compress(self.times, kept))
        for clients in self.clients.values():
            clients.indexes = array("i", compress(clients.indexes, kept))
        self._pending_paths = list(compress(self._pending_paths, kept))
        self.counter.lines["requests"] -= flags.count(1)
        self.counter.lines["filtered"] += flags.count(1)

    def _locate(self, index: int) -> str:
        """Names the file and the line of the request at this index."""
        after = bisect_right(self._batches, index, key=lambda batch: batch[0])
        start, prefix, numbers = self._batches[after - 1]
        return f"{prefix}{numbers[index - start]}"
