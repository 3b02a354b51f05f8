"""Reads a trace a block at a time, so that only its timestamps stay in memory."""

import csv
import io
import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TextIO

from answerkey import buffers
from answerkey.errors import InputError, quote
from answerkey.text.decode import codec_of
from answerkey.text.unpack import kind_of, unpacked
from answerkey_tools import console
from answerkey_tools.replay.columns import ACCESS_LOG, Columns, find_columns, table_reader
from answerkey_tools.replay.stamps import Reader

_HEAD_LINES, _BLOCK, _ROWS = 200, 1 << 20, 20_000
_DECIMAL_COMMA = re.compile(r"^(\d{4,}),(?=\d+$)", re.MULTILINE)
_CAUSES = {
    r"\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}\b.*": "does not say which is the day and which the month: "
    "write dates like 2026-03-01",
    r"\d{4}[-/]\d\d[-/]\d\d": "has no time of day: put the date and the time in one column",
    r"[\d.,]+[eE][-+]?\d+": "is in floating-point form and has lost digits: export it as text",
    r".*[.,]\d{10}.*": "is finer than a nanosecond: round it",
}

# Lines of text, one timestamp to each, and their numbers in the file.
Block = tuple[str, Sequence[int]]


@dataclass(frozen=True)
class Options:
    column: str | None = None
    unit: int = 0  # the nanoseconds in one; 0 if none was given
    key: str | None = None
    where: tuple[tuple[str, str], ...] = ()
    skip_bad_lines: bool = False


@dataclass(frozen=True)
class Trace:
    times: memoryview  # nanoseconds, in the files' order
    keys: memoryview | None  # for each time, an index into `key_names`
    key_names: list[str]
    read_as: str
    lines: dict[str, int]  # requests, headers, filtered, skipped and blank
    resolution: int  # nanoseconds
    warnings: list[str]


def read_traces(paths: list[str], options: Options) -> Trace:
    times = array("q")
    for path in paths:
        with console.opened(path) as file:
            times.extend(read_trace(file, options.column, options.unit, lambda: None))
    lines = {"requests": len(times), "headers": 0, "filtered": 0, "skipped": 0, "blank": 0}
    resolution = 1 if any(time % 10**9 for time in times) else 10**9
    return Trace(memoryview(times), None, [], "timestamps", lines, resolution, [])


def read_trace(
    file: io.BufferedReader, column: str | None, unit: int, on_block: Callable[[], object]
) -> memoryview:
    """The times in the file's own order. `unit` is 0 if none was given."""
    times, reader = array("q"), Reader(unit)
    with unpacked(file) as stream:
        start = stream.peek(4096)
        if kind := kind_of(start):
            raise InputError(f"the trace is {kind}: unpack it, or save it as CSV")
        text = io.TextIOWrapper(stream, *codec_of(start))
        head = [_plain(line) for line in islice(text, _HEAD_LINES)]
        if not any(map(str.strip, head)):
            raise InputError("the trace is empty: give one timestamp a line")
        columns = find_columns(head, column)
        blocks = _cells if columns.separator else _lines
        for block, numbers in blocks(head[columns.skip :], text, columns):
            data, found = block.encode(errors="replace"), buffers.int64s(len(numbers))
            count, fault = reader.read(memoryview(data), found)
            if fault >= 0:
                line = data.count(b"\n", 0, fault)
                raise InputError(_complaint(block.split("\n")[line], unit), numbers[line])
            times.frombytes(found[:count].cast("B"))
            on_block()
    if not times:
        raise InputError("the trace has a header but no timestamps")
    return memoryview(times)


def _plain(text: str) -> str:
    """Without the characters that editors and spreadsheets slip in."""
    for stray, plain in (("\ufeff", ""), ("\x1a", ""), ("\u200b", ""), ("\u2212", "-")):
        text = text.replace(stray, plain)
    for space in "\xa0\udca0\u202f":
        text = text.replace(space, " ")
    return text


def _lines(head: list[str], rest: TextIO, columns: Columns) -> Iterator[Block]:
    first = columns.skip + 1
    for read in chain(["".join(head)], iter(lambda: rest.read(_BLOCK) + rest.readline(), "")):
        block = _plain(read if read.endswith("\n") or not read else read + "\n")
        lines = block.count("\n")
        yield (
            ACCESS_LOG.sub(r"\1", block) if columns.access_log else block,
            range(first, first + lines),
        )
        first += lines


def _cells(head: list[str], rest: Iterable[str], columns: Columns) -> Iterator[Block]:
    csv.field_size_limit(_BLOCK)
    rows = table_reader(chain(head, rest), columns.separator or ",")
    index, width, read = columns.index, columns.header_width or _BLOCK, -1
    while read != rows.line_num:
        read, cells, numbers = rows.line_num, [], []
        try:
            for row in islice(rows, _ROWS):
                cell = row[index].strip(' \t\n"`') if index < len(row) else ""
                if any(row[width:]) and cell.isdigit():  # any number would pass for a time
                    reason = "the row has more cells than the header: quote those with a separator"
                    raise InputError(reason, columns.skip + rows.line_num)
                if cell:
                    cells.append(cell.replace("\n", "\\n"))
                    numbers.append(columns.skip + rows.line_num)
                elif any(_plain(other).strip(' \t\n"`') for other in row):
                    reason = f"column {index + 1} is empty: give the row a time, or remove it"
                    raise InputError(reason, columns.skip + rows.line_num)
        except csv.Error as error:
            line = (numbers[-1] if numbers else columns.skip + read) + 1
            raise InputError(f"the table is broken from here on: {error}", line) from None
        yield _DECIMAL_COMMA.sub(r"\1.", _plain("\n".join([*cells, ""]))), numbers


def _complaint(line: str, unit: int) -> str:
    cell = line.strip(" \t\"'[]")
    alone = memoryview(cell.encode(errors="replace") + b"\n")
    if Reader(unit).read(alone, buffers.int64s(1)) == (1, -1):
        cause = "is not of the earlier rows' kind: use all zoned times, all unzoned, or all numbers"
    elif re.fullmatch(r"[0-9]+(\.[0-9]+)?", cell):
        cause = "is a bare number: say what it counts with --unit s, ms, us or ns"
        if unit:
            cause = "is past the year 2262, or finer than a nanosecond: check --unit"
    else:
        causes = (cause for pattern, cause in _CAUSES.items() if re.fullmatch(pattern, cell))
        cause = next(causes, "is not a time from 1970 to 2262: write it like 2026-03-01T10:00:00Z")
    return f"{quote(cell)} {cause}"
