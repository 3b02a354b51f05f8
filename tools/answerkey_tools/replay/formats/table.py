"""Reads tables whose cells are separated by commas, semicolons, tabs or bars."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from answerkey.errors import InputError
from answerkey_tools.replay.reading import time_fields
from answerkey_tools.replay.reading.records import RAW_TEXT, Records, from_rows
from answerkey_tools.replay.reading.spellings import CLOCK, EPOCH, NUMBER, PADDING
from answerkey_tools.replay.reading.trace_file import TraceFile

if TYPE_CHECKING:
    from _csv import Reader

_Row = list[str]
TOO_MANY_CELLS = "the row has too many cells: it lost a line break, or a separator needs quotes"
_HEADER_WITHIN = 30  # The header is looked for in this many lines.
# In `10:00:00,250 INFO`, the comma starts a fraction and not a cell.
_FRACTION = re.compile(r":\d\d,(?:0\d|\d{3,9}[ \t\]|:;]|\d+(?:Z|[-+]\d\d:?\d\d))")


def read(source: TraceFile) -> Records | None:
    top = source.head[:_HEADER_WITHIN]
    candidates = []
    for separator in "\t;|,":
        if header := _find_header(top, separator, source.options.column):
            candidates.append((*header, separator))
    if not candidates:
        return None
    skip, cells, separator = max(candidates, key=lambda candidate: len(candidate[1]))
    for number, line in enumerate(top[: max(skip - 1, 0)], 1):
        if line.count(separator) >= len(cells) - 1 and CLOCK.search(line):
            raise InputError("a row with a time stands above the header: move or remove it", number)
    source.counter.count_headers(top[:skip])
    names = []
    for number, name in enumerate(cells, 1):
        is_repeated = name and cells.count(name) > 1
        names.append(f"{name} ({number})" if is_repeated else name or str(number))

    def getter(name: str) -> Callable[[_Row], str | None]:
        if name not in names:
            return ",".join if name == RAW_TEXT else lambda _: None
        index = names.index(name)
        padding = ' "' if separator == "\t" else " \t"  # `_csv_reader` leaves the quotes of TSV.
        return lambda row: row[index].strip(padding) if index < len(row) else None

    return from_rows("table", _read_rows(source, separator, cells, skip), lambda _: names, getter)


def _find_header(top: list[str], separator: str, column: str | None) -> tuple[int, _Row] | None:
    """Returns the header's line number and cells, or 0 and empty cells if --column needs no header.

    A header names the time's column, or else is a row of text above an equally wide row of values.
    """
    wanted = {column.casefold(), *time_fields.parts_of(column.casefold())} if column else set()
    wanted = {name for name in wanted if not re.fullmatch(r"[\d,+ ]+", name)}
    rows = [(number, _split(line, separator)) for number, line in enumerate(top, 1)]
    rows = [(number, cells) for number, cells in rows if len(cells) > 1 and any(cells)]
    for number, cells in rows:
        line = top[number - 1]
        if not CLOCK.search(line) and not EPOCH.search(line):
            for cell in cells:
                if time_fields.is_time_name(cell) or cell.casefold() in wanted:
                    return number, cells
    if separator == "," and any(map(_FRACTION.search, top)):
        return None
    for (number, cells), (_, below) in pairwise(rows[:4]):
        if len(cells) == len(below) and _has_value(below) and not _has_value(cells):
            return number, cells
    width = max((len(cells) for _, cells in rows if _has_value(cells)), default=0)
    return (0, [""] * width) if column and width and not wanted else None


def _has_value(cells: _Row) -> bool:
    return any(NUMBER.fullmatch(cell) or CLOCK.search(cell) for cell in cells)


def _csv_reader(lines: Iterable[str], separator: str, strict: bool) -> "Reader":
    """In tab-separated logs a quote is an ordinary character, and must not swallow rows."""
    if separator == "\t":
        return csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _split(line: str, separator: str) -> _Row:
    return _strip(next(_csv_reader([line[:100_000]], separator, strict=False)))


def _strip(cells: _Row) -> _Row:
    return [cell.strip(' \t"`') for cell in cells]


def _read_rows(
    source: TraceFile, separator: str, header: _Row, skip: int
) -> Iterator[tuple[int, _Row]]:
    reader = _csv_reader((f"{line}\n" for _, line in source.lines(skip)), separator, strict=True)
    counter = source.counter
    number = skip
    while True:
        try:
            for cells in reader:
                number = skip + reader.line_num
                if not "".join(cells).strip(PADDING):
                    counter.lines["blank"] += 1
                elif skip and header[0] in cells[0] and _strip(cells) == header:
                    counter.lines["headers"] += 1
                elif len(cells) > len(header) and any(_strip(cells[len(header) :])):
                    counter.refuse(TOO_MANY_CELLS, number)
                else:
                    yield number, cells
            return
        except csv.Error as error:
            number += 1
            if skip + reader.line_num > number:  # An open quote has swallowed other rows.
                raise InputError(f"the table is broken from here on: {error}", number) from None
            counter.refuse(f"the table is broken here: {error}", number)
