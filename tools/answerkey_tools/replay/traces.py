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
from answerkey.text.unpack import unpacked
from answerkey_tools import console, display
from answerkey_tools.errors import CallError
from answerkey_tools.replay import formats
from answerkey_tools.replay.profile import BUSIEST_COUNT
from answerkey_tools.replay.reading.addresses import (
    NO_KEY,
    PRIVATE_NETWORKS,
    is_in_networks,
    parse_address,
)
from answerkey_tools.replay.reading.collector import Collector
from answerkey_tools.replay.reading.keys import FieldUse
from answerkey_tools.replay.reading.line_counter import LineCounter
from answerkey_tools.replay.reading.options import Options
from answerkey_tools.replay.reading.trace_file import MAX_LINE, TraceFile
from answerkey_tools.replay.simulate import sort_requests

_RECENT = range(15 * 10**17, 20 * 10**17)  # 2017 to 2033


class FileFormat(NamedTuple):
    """How a file was read: the names of its format and of its fields."""

    format: str
    time: str
    duration: str | None


class KeyColumn(NamedTuple):
    names: list[str]
    indexes: memoryview  # for each time, an index into `names`


@dataclass(frozen=True)
class Trace:
    options: Options
    times: memoryview  # nanoseconds, sorted
    rows_moved: int  # how many rows the sorting moved
    keys: dict[str, KeyColumn]
    field_uses: dict[str, FieldUse]  # of each field that a key or a condition names
    paths: list[tuple[str, int]]  # the busiest, and only for a profile
    paths_short_by: int  # the most that a path's count can fall short by
    formats: list[FileFormat]
    lines: dict[str, int]  # requests, headers, filtered, skipped and blank
    resolution: int  # in nanoseconds; 1 for times that have fractions of a second
    warnings: list[str]


def read_traces(paths: list[str], options: Options) -> Trace:
    """`-` is standard input."""
    trace = _read_unsorted(paths, options)  # this frees the reader's memory before the sort
    return replace(
        trace, rows_moved=sort_requests(trace.times, [key.indexes for key in trace.keys.values()])
    )


def _read_unsorted(paths: list[str], options: Options) -> Trace:
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise CallError("a file is named twice, so its requests would count twice")
    csv.field_size_limit(MAX_LINE)
    counter, file_formats, warnings = LineCounter(options), list[FileFormat](), list[str]()
    found = Collector(counter)
    for path in paths:
        counter.file, counter.numbered = "standard input" if path == "-" else path, "line"
        try:
            with _opened(path, counter) as source:
                file_formats += _read(source, found)
        except InputError as error:
            if len(paths) == 1:
                raise
            raise InputError(f"{counter.file}: {error}") from None
        if source.has_holes:
            warnings.append(f"{counter.file}: passed over NUL bytes, as copytruncate leaves")
    _check_conditions(found)
    counter.require_requests()
    _check_unit_and_keys(found)
    found.settle_repeats()
    for condition, count in found.left_out.items():
        if condition.negated and condition.values and not count:
            warnings.append(f"--where {quote(str(condition))} left nothing out; !~ takes a pattern")
    keys = {
        name: KeyColumn(list(one.numbers), memoryview(one.indexes))
        for name, one in found.clients.items()
    }
    return Trace(
        options=counter.options,
        times=memoryview(found.times),
        rows_moved=0,
        keys=keys,
        field_uses=found.field_uses,
        paths=found.paths.busiest(BUSIEST_COUNT),
        paths_short_by=found.paths.lost,
        formats=list(dict.fromkeys(file_formats)),
        lines=counter.lines,
        resolution=found.resolution,
        warnings=counter.warnings() + warnings,
    )


@contextmanager
def _opened(path: str, counter: LineCounter) -> Iterator[TraceFile]:
    with console.opened(path) as file, unpacked(file) as stream:
        facts, done = os.fstat(file.fileno()), 0
        size = facts.st_size if stat.S_ISREG(facts.st_mode) else None
        with display.progress("Reading MiB", size and size >> 20) as advance:

            def on_block() -> None:
                nonlocal done
                now = file.tell() >> 20 if size else done + 1
                advance(now - done)
                done = now

            yield TraceFile(stream, counter, on_block)


def _read(source: TraceFile, found: Collector) -> list[FileFormat]:
    """Returns how the file was read, or nothing if it holds no record."""
    if not any(map(str.strip, source.head)):  # as a log is just after it is rotated
        for number, line in source.lines():
            if line.strip():
                raise InputError("too many blank lines stand above this one: remove them", number)
            source.counter.lines["blank"] += 1
        return []
    records = formats.read(source)
    if not records.sample([]).numbers:
        source.counter.flush()
        return []
    reader = found.add_file(records)
    duration = reader.duration.name if reader.duration else None
    return [FileFormat(records.format, reader.time.name, duration)]


def _check_conditions(found: Collector) -> None:
    is_tested = found.times or any(found.left_out.values())
    for condition in found.left_out:
        if is_tested and condition.field not in found.fields_seen:
            fault = f"no request has a field {quote(condition.field)}"
            raise InputError(f"{fault}: check --where, or name the fields with --log-format")


def _check_unit_and_keys(found: Collector) -> None:
    options = found.counter.options
    larger = [step for step in (10**3, 10**6, 10**9) if 0 < options.unit * step <= 10**9]
    if not options.as_logged and any(found.times[0] * step in _RECENT for step in larger):
        fault = "the times lie in 1970, but a larger unit makes them recent"
        raise InputError(f"{fault}: check --unit, or give --as-logged")
    for name in options.keys:
        clients, proxies = list(found.clients[name].numbers), options.proxies
        if clients == [NO_KEY] and name.casefold() in {"ip", "forwarded"}:
            raise InputError(f"no line has a client in {quote(name)}: give another --key")
        if (
            proxies
            and proxies != PRIVATE_NETWORKS
            and all(parse_address(one) and is_in_networks(one, proxies) for one in clients)
        ):
            fault = f"each {quote(name)} is a proxy's address"
            raise InputError(f"{fault}: name the forwarded one with --key, or give --proxy none")
