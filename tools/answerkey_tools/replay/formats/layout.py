"""Finds a table's separator and header in a file's first lines."""

import csv
import re
from collections.abc import Iterable
from itertools import pairwise, takewhile
from statistics import mode
from typing import TYPE_CHECKING, NamedTuple

from answerkey_tools.replay.reading import timing
from answerkey_tools.replay.reading.spellings import (
    CLOCK,
    NO_VALUE,
    TIMES,
    Kind,
    holds_time,
    kind_of,
)

if TYPE_CHECKING:
    from _csv import Reader

FRACTION_AND_TEXT = re.compile(r":\d\d,(\d{3}){1,3}[-+ \t\]|:;Z]")
_WIDEST = 500  # the cells of a row that are looked at


class Row(NamedTuple):
    above: int  # the lines above it
    end: int
    cells: list[str]
    kinds: set[Kind]  # of its cells that are not text

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


class Layout(NamedTuple):
    separator: str
    rows: list[Row]
    header: list[str]
    skip: int  # the lines above the first request
    width: int
    is_named: bool  # the header or the user names the time's column


def table_reader(lines: Iterable[str], separator: str) -> "Reader":
    """In tab-separated logs a quote is an ordinary character, and must not swallow rows."""
    if separator == "\t":
        return csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def layout_of(head: list[str], column: str | None) -> Layout | None:
    """A table has a header that names a time, or else most of its times are whole cells."""
    cuts = {mark: _rows(head, mark) for mark in "\t;|,"}
    mark = max(cuts, key=lambda m: len(_data(cuts[m])) + 2 * bool(_named(cuts[m], column)))
    rows, data = cuts[mark], _data(cuts[mark])
    if header := _named(rows, column):
        return Layout(mark, rows, header.cells, header.end, len(header.cells), True)
    timed = sum(map(holds_time, head))
    if 2 * len(data) <= sum(bool(row.kinds) for row in rows):  # one column, under a title
        return None
    if timed and 2 * sum(bool(row.kinds & TIMES) for row in data) <= timed:
        return None
    width = mode(len(row.cells) for row in reversed(data))
    top = list(takewhile(lambda row: not _is_like(row, data[-1], width), rows))
    wide = [row for row in top if not row.kinds and len(row.cells) >= width and row.filled > 1]
    header = max(wide, key=lambda row: row.filled, default=None)
    if mark == "," and all(_is_cut(head[row.above], bool(header), column) for row in data):
        return None
    if header:
        return Layout(mark, rows, header.cells, header.end, len(header.cells), bool(column))
    top = list(takewhile(lambda row: not CLOCK.search(head[row.above]), top))
    return Layout(mark, rows, [], top[-1].end if top else 0, width, bool(column))


def _rows(head: list[str], separator: str) -> list[Row]:
    reader, rows, above = table_reader(head, separator), [], 0
    while above < len(head) and any(separator in line for line in head):
        try:
            cells = next(reader, [])
        except csv.Error:  # the wrong separator, or a fault that reading the rows will report
            cells = head[above].split(separator)
        cells = [cell.strip(' \t"`') for cell in cells]
        if any(cells):
            kinds = set(map(kind_of, cells[:_WIDEST])) - {Kind.TEXT}
            rows.append(Row(above, reader.line_num, cells, kinds))
        above = reader.line_num
    return rows


def _data(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.kinds and len(row.cells) > 1]


def _named(rows: list[Row], column: str | None) -> Row | None:
    """The row with the name that --column gives, or else with a usual name for a time."""
    column = (column or "").strip().casefold()
    wanted = {name for name in (column, *timing.parts_of(column)) if name and not name.isdecimal()}
    # Below the first few times, such a row is a repeated header or a message.
    end = [row.above for row in _data(rows) if row.kinds & TIMES][3:4]
    top = [row for row in rows if len(row.cells) > 1 and [row.above] < (end or [row.end])]
    words = [r for r in top if r.kinds <= {Kind.NUMBER} and not CLOCK.search(" ".join(r.cells))]
    found = [row for row in words if wanted & set(map(str.casefold, row.cells))]
    found = found or [row for row in words if any(map(timing.is_time_name, row.cells))]
    above = [
        row for row, below in pairwise(rows) if below.kinds and len(below.cells) == len(row.cells)
    ]
    return max(found, key=lambda row: (not row.kinds, row in above, row.filled > 1), default=None)


def _is_like(row: Row, data: Row, width: int) -> bool:
    """Whether the row is a request, and not a title or a label with a value, such as `Rows,3`."""
    if any(map(NO_VALUE.fullmatch, row.cells)):
        return True
    if not row.kinds or len(row.cells) < width:
        return False
    is_label = row.filled <= 2 and row.cells[0] and kind_of(row.cells[0]) is Kind.TEXT
    return not is_label or [*map(kind_of, row.cells[:2])] == [*map(kind_of, data.cells[:2])]


def _is_cut(line: str, has_header: bool, column: str | None) -> bool:
    """Whether the line's comma is part of its time, as in `10:00:00,250 INFO` or `Sun, 01 Mar`."""
    is_time = kind_of(line) is Kind.STAMP
    if is_time and line[0].isalpha():
        return True
    if column and len(timing.parts_of(column)) == 1:
        return False
    is_fraction = is_time and not has_header and re.search(r":\d\d,\d++(?![.,])", line)
    return bool(is_fraction or FRACTION_AND_TEXT.search(line))
