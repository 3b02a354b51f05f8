"""Reads one or more files as one trace of requests."""

import csv
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey.text.unpack import open_decompressed
from answerkey_tools import console, display
from answerkey_tools.errors import CallError
from answerkey_tools.replay import formats
from answerkey_tools.replay.profile import BUSIEST_COUNT
from answerkey_tools.replay.reading import proxies, questions
from answerkey_tools.replay.reading.collector import Collector, FileFormat
from answerkey_tools.replay.reading.keys import FieldUse
from answerkey_tools.replay.reading.line_counter import LineCounter
from answerkey_tools.replay.reading.options import Options
from answerkey_tools.replay.reading.trace_file import MAX_LINE, TraceFile
from answerkey_tools.replay.simulate import sort_requests


class KeyColumn(NamedTuple):
    names: list[str]
    indexes: memoryview  # Each time has an index into `names` here.


@dataclass(frozen=True)
class Trace:
    options: Options
    times: memoryview  # nanoseconds, sorted
    rows_moved: int  # Sorting moved this many rows.
    keys: dict[str, KeyColumn]
    field_uses: dict[str, FieldUse]  # by each name in --key or --where
    paths: list[tuple[str, int]]  # A profile has the busiest paths here, with their counts.
    paths_short_by: int  # A path's count may be too low by up to this.
    formats: list[FileFormat]
    lines: dict[str, int]  # requests, headers, filtered, skipped and blank
    resolution: int  # in nanoseconds; 1 for times that have fractions of a second
    warnings: list[str]


def read_traces(paths: list[str], options: Options) -> Trace:
    """The path `-` is standard input."""
    trace = _read_unsorted(paths, options)  # Returning frees the reader's memory for the sort.
    moved = sort_requests(trace.times, [key.indexes for key in trace.keys.values()])
    return replace(trace, rows_moved=moved)


def _read_unsorted(paths: list[str], options: Options) -> Trace:
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise CallError("a file is named twice, so its requests would count twice")
    csv.field_size_limit(MAX_LINE)
    counter = LineCounter(options)
    collector = Collector(counter)
    warnings = []
    for path in paths:
        counter.file = "standard input" if path == "-" else path
        counter.record_noun = "line"
        try:
            with _open_trace(path, counter) as source:
                _read_file(source, collector)
        except InputError as error:
            if len(paths) == 1:
                raise
            raise InputError(f"{counter.file}: {error}") from None
        if source.had_nuls:
            warnings.append(f"{counter.file}: passed over NUL bytes, as copytruncate leaves")
    counter.require_requests()
    questions.ask_if_unit_is_too_small(collector.times[0], options)
    for name in options.keys:
        proxies.ask_if_no_client_is_left(name, list(collector.clients[name].numbers), options)
    collector.resolve_repeats()
    for condition, count in counter.filtered_by.items():
        if condition.negated and condition.values and not count:
            warnings.append(f"--where {quote(str(condition))} left nothing out; !~ takes a pattern")
    return Trace(
        options=options,
        times=memoryview(collector.times),
        rows_moved=0,
        keys={
            name: KeyColumn(list(clients.numbers), memoryview(clients.indexes))
            for name, clients in collector.clients.items()
        },
        field_uses=collector.field_uses,
        paths=collector.paths.busiest(BUSIEST_COUNT),
        paths_short_by=collector.paths.short_by,
        formats=list(dict.fromkeys(collector.formats)),
        lines=counter.lines,
        resolution=collector.resolution,
        warnings=counter.warnings() + warnings,
    )


@contextmanager
def _open_trace(path: str, counter: LineCounter) -> Iterator[TraceFile]:
    with console.open_input(path) as file, open_decompressed(file) as stream:
        status = os.fstat(file.fileno())
        size = status.st_size if stat.S_ISREG(status.st_mode) else None
        done = 0
        with display.progress("Reading MiB", size and size >> 20) as advance:

            def on_block() -> None:
                nonlocal done
                now = file.tell() >> 20 if size else done + 1
                advance(now - done)
                done = now

            yield TraceFile(stream, counter, on_block)


def _read_file(source: TraceFile, collector: Collector) -> None:
    if not any(map(str.strip, source.head)):  # A log is empty just after it is rotated.
        for number, line in source.lines():
            if line.strip():
                raise InputError("too many blank lines stand above this one: remove them", number)
            source.counter.lines["blank"] += 1
        return
    records = formats.read(source)
    if records.sample([]).numbers:
        collector.add_file(records)
    source.counter.flush()
