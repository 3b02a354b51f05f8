"""Reads one or more files as one trace of requests."""

import csv
import os
import stat
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from answerkey.errors import InputError
from answerkey.text.unpack import unpacked
from answerkey_tools import console, display
from answerkey_tools.errors import CallError
from answerkey_tools.replay.formats import FORMATS, LOGS
from answerkey_tools.replay.formats.wrapped import unwrapped
from answerkey_tools.replay.reading.gathering import Gathering
from answerkey_tools.replay.reading.ledger import Ledger
from answerkey_tools.replay.reading.options import Options
from answerkey_tools.replay.reading.origins import Origin
from answerkey_tools.replay.reading.source import MAX_LINE, Source

__all__ = ["Options", "Trace", "read_traces"]


class Form(NamedTuple):
    """How a file was read: the names of its format and of its fields."""

    format: str
    time: str
    duration: str | None


class Key(NamedTuple):
    names: list[str]
    of: memoryview  # for each time, an index into `names`


@dataclass(frozen=True)
class Trace:
    options: Options
    times: memoryview  # nanoseconds, in the files' order
    keys: dict[str, Key]
    origins: dict[str, Origin]  # of each field that a key or a condition names
    paths: Counter[str]  # only for a profile
    forms: list[Form]
    lines: dict[str, int]  # requests, headers, filtered, skipped and blank
    resolution: int  # nanoseconds: a power of ten, up to a second
    warnings: list[str]


def read_traces(paths: list[str], options: Options) -> Trace:
    """`-` is standard input."""
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise CallError("a file is named twice, so its requests would count twice")
    csv.field_size_limit(MAX_LINE)
    found, forms = Gathering(ledger := Ledger(options)), []
    for path in paths:
        ledger.file, ledger.by_entry = "standard input" if path == "-" else path, False
        try:
            forms.append(_read_file(path, found))
        except InputError as error:
            if len(paths) == 1:
                raise
            raise InputError(f"{ledger.file}: {error}") from None
    found.check()
    return Trace(
        options=ledger.options,
        times=memoryview(found.times),
        keys={
            name: Key(list(known), memoryview(known.of)) for name, known in found.clients.items()
        },
        origins=found.origins,
        paths=found.paths.counts,
        forms=list(dict.fromkeys(filter(None, forms))),
        lines=ledger.lines,
        resolution=found.resolution,
        warnings=found.warnings(),
    )


def _read_file(path: str, found: Gathering) -> Form | None:
    with console.opened(path) as file, unpacked(file) as stream:
        facts, done = os.fstat(file.fileno()), 0
        size = facts.st_size if stat.S_ISREG(facts.st_mode) else None
        with display.progress("Reading MiB", size and size >> 20) as advance:

            def on_block() -> None:
                nonlocal done
                now = file.tell() >> 20 if size else done + 1
                advance(now - done)
                done = now

            source = Source(stream, found.options.sample, on_block)
            form = _read(source, found)
    if source.has_holes:
        found.ledger.warn("passed over NUL bytes, as copytruncate leaves: lines may be lost there")
    return form


def _read(source: Source, found: Gathering) -> Form | None:
    ledger, wanted = found.ledger, found.options.format
    if not any(map(str.strip, source.head)):  # as a log is just after it is rotated
        for number, line in source.lines():
            if line.strip():
                raise InputError("too many blank lines stand above this one: remove them", number)
            ledger.lines["blank"] += 1
        return None
    for name in [wanted] if wanted else FORMATS:
        ledger.format = name
        if reading := FORMATS[name](source, ledger):
            if not reading.sample:  # the lines must still be accounted for
                ledger.lines["skipped"] += sum(len(batch.records) for batch in reading.batches)
                ledger.settle()
                return None
            reading = reading if wanted or reading.fields.word else unwrapped(reading, LOGS, ledger)
            duration = found.take(reading)
            shown = f"{reading.inner} in {name}" if reading.inner else name
            return Form(shown, reading.time.name, duration.name if duration else None)
        if name == "json":  # only a JSON document may have longer lines
            next(source.blocks())
    raise InputError(f"the first lines are not in the format {name}: leave out --format")
