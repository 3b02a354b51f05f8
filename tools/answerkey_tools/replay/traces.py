"""Reads one or more files as one trace of requests."""

import csv
import os
import stat
from dataclasses import dataclass

from answerkey.errors import InputError
from answerkey.text.unpack import unpacked
from answerkey_tools import console, display
from answerkey_tools.errors import CallError
from answerkey_tools.replay.reading import documents, logs, tables
from answerkey_tools.replay.reading.layout import Layout
from answerkey_tools.replay.reading.ledger import Ledger
from answerkey_tools.replay.reading.options import Options
from answerkey_tools.replay.reading.source import MAX_LINE, Source
from answerkey_tools.replay.reading.spellings import Kind, kind_of

__all__ = ["Options", "Trace", "read_traces"]


@dataclass(frozen=True)
class Trace:
    times: memoryview  # nanoseconds, in the files' order
    keys: memoryview | None  # for each time, an index into `key_names`
    key_names: list[str]
    read_as: str
    lines: dict[str, int]  # requests, headers, filtered, skipped and blank
    resolution: int  # nanoseconds: a power of ten, up to a second, that divides every time
    warnings: list[str]


def read_traces(paths: list[str], options: Options) -> Trace:
    """`-` is standard input."""
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise CallError("a file is named twice, so its requests would count twice")
    csv.field_size_limit(MAX_LINE)
    ledger, forms = Ledger(options), []
    for path in paths:
        ledger.file, ledger.by_entry = "standard input" if path == "-" else path, False
        try:
            forms.append(_read_file(path, ledger))
        except InputError as error:
            if len(paths) == 1:
                raise
            raise InputError(f"{ledger.file}: {error}") from None
    ledger.check()
    return Trace(
        times=memoryview(ledger.times),
        keys=None if options.key is None else memoryview(ledger.keys),
        key_names=list(ledger.key_numbers),
        read_as="; ".join(dict.fromkeys(filter(None, forms))),
        lines=ledger.lines,
        resolution=ledger.spread.resolution,
        warnings=ledger.warnings(),
    )


def _read_file(path: str, ledger: Ledger) -> str:
    with console.opened(path) as file, unpacked(file) as stream:
        facts, done = os.fstat(file.fileno()), 0
        size = facts.st_size if stat.S_ISREG(facts.st_mode) else None
        with display.progress("Reading MiB", size and size >> 20) as advance:

            def on_block() -> None:
                nonlocal done
                now = file.tell() >> 20 if size else done + 1
                advance(now - done)
                done = now

            return _read(Source(stream, on_block), ledger)


def _read(source: Source, ledger: Ledger) -> str:
    """Chooses the format from the first lines. Returns what was read, in words."""
    head, column = source.head(ledger.options.sample), ledger.options.column
    if not any(map(str.strip, head)):
        return logs.read_blank(source, ledger)
    if any(line.startswith(tables.W3C) for line in head):
        return tables.read_w3c(source, ledger)
    if (told := documents.read(source, head, ledger)) is not None:
        return told
    source.check_start()
    layout = max((Layout(head, mark, column) for mark in "\t;|,"), key=lambda found: found.score)
    logged = sum(logs.spelling_of(line) is not None for line in head)
    alone = [line for line in head if kind_of(line) is not Kind.TEXT]
    uncut = sum(layout.separator not in line or line[0].isalpha() for line in alone)
    if (layout.named or len(layout.timed) > uncut) and layout.is_table(logged):
        return tables.read(source, layout, ledger)
    if 2 * len(alone) >= logged and (alone or (sum(map(bool, head)) == 1 and column)):
        return logs.read_times(source, head, ledger)
    return logs.read_log(source, head, ledger)
