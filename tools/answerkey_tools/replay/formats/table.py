"""Tables: CSV and its kin."""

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

TOO_MANY_CELLS = "the row has too many cells: it lost a line break, or a separator needs quotes"
_TOP = 30  # the lines in which the header is looked for
# In `10:00:00,250 INFO`, the comma starts a fraction and not a cell.
_FRACTION = re.compile(r":\d\d,(?:0\d|\d{3,9}[ \t\]|:;]|\d+(?:Z|[-+]\d\d:?\d\d))")


def read(source: TraceFile) -> Records | None:
    top, column = source.head[:_TOP], source.counter.options.column
    found = [(*header, mark) for mark in "\t;|," if (header := _header(top, mark, column))]
    if not found:
        return None
    skip, cells, separator = max(found, key=lambda one: len(one[1]))
    for number, line in enumerate(top[: max(skip - 1, 0)], 1):
        if line.count(separator) >= len(cells) - 1 and CLOCK.search(line):
            raise InputError("a row with a time stands above the header: move or remove it", number)
    source.counter.count_headers(top[:skip])
    names = [
        f"{name} ({number})" if name and cells.count(name) > 1 else name or str(number)
        for number, name in enumerate(cells, 1)
    ]

    def getter(name: str) -> Callable[[list[str]], str | None]:
        if name not in names:
            return ",".join if name == RAW_TEXT else lambda _: None
        index = names.index(name)
        padding = ' "' if separator == "\t" else " \t"  # the reader leaves the quotes of TSV
        return lambda row: row[index].strip(padding) if index < len(row) else None

    return from_rows("table", _rows(source, separator, cells, skip), lambda _: names, getter)


def _header(top: list[str], separator: str, column: str | None) -> tuple[int, list[str]] | None:
    """The header's line and cells. It names the time, or else is the text above a row as wide.

    With a number for --column there need be none, and then the line is 0 and the cells are empty.
    """
    wanted = {column.casefold(), *time_fields.parts_of(column.casefold())} if column else set()
    wanted = {name for name in wanted if not re.fullmatch(r"[\d,+ ]+", name)}
    rows = [(number, _cells(line, separator)) for number, line in enumerate(top, 1)]
    rows = [(number, cells) for number, cells in rows if len(cells) > 1 and any(cells)]
    for number, cells in rows:
        names_it = any(
            time_fields.is_time_name(cell) or cell.casefold() in wanted for cell in cells
        )
        if names_it and not CLOCK.search(top[number - 1]) and not EPOCH.search(top[number - 1]):
            return number, cells
    if separator == "," and any(map(_FRACTION.search, top)):
        return None
    for (number, cells), (_, below) in pairwise(rows[:4]):
        if len(cells) == len(below) and _has_value(below) and not _has_value(cells):
            return number, cells
    width = max((len(cells) for _, cells in rows if _has_value(cells)), default=0)
    return (0, [""] * width) if column and width and not wanted else None


def _has_value(cells: list[str]) -> bool:
    return any(NUMBER.fullmatch(cell) or CLOCK.search(cell) for cell in cells)


def _reader(lines: Iterable[str], separator: str, strict: bool) -> "Reader":
    """In tab-separated logs a quote is an ordinary character, and must not swallow rows."""
    if separator == "\t":
        return csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _cells(line: str, separator: str) -> list[str]:
    return _stripped(next(_reader([line[:100_000]], separator, strict=False)))


def _stripped(cells: list[str]) -> list[str]:
    return [cell.strip(' \t"`') for cell in cells]


def _rows(
    source: TraceFile, separator: str, header: list[str], skip: int
) -> Iterator[tuple[int, list[str]]]:
    reader = _reader((f"{line}\n" for _, line in source.lines(skip)), separator, strict=True)
    counter, number = source.counter, skip
    while True:
        try:
            for cells in reader:
                number = skip + reader.line_num
                if not "".join(cells).strip(PADDING):
                    counter.lines["blank"] += 1
                elif skip and header[0] in cells[0] and _stripped(cells) == header:
                    counter.lines["headers"] += 1
                elif len(cells) > len(header) and any(_stripped(cells[len(header) :])):
                    counter.refuse(TOO_MANY_CELLS, number)
                else:
                    yield number, cells
            return
        except csv.Error as error:
            if skip + reader.line_num > number + 1:  # an open quote has swallowed other rows
                raise InputError(f"the table is broken from here on: {error}", number + 1) from None
            counter.refuse(f"the table is broken here: {error}", number := number + 1)
