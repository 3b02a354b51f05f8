"""Tells from a file's first lines whether it is a table, and finds its separator and header."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from answerkey_tools.replay.reading import fields
from answerkey_tools.replay.reading.spellings import CLOCK, NO_VALUE, Kind, kind_of

if TYPE_CHECKING:
    from _csv import Reader

TIMES = {Kind.STAMP, Kind.DAY, Kind.EPOCH}
FRACTION_AND_TEXT = re.compile(r":\d\d,(\d{3}){1,3}[-+ \t\]|:;Z]")
_FRACTION_ALONE = re.compile(r"[^,]*:\d\d,\d{1,9}(?!\d|\.\d)[^,]*")
_ABOUT_TIME = re.compile(r"time|date|when|arriv|creat|(\b|_)at\b", re.IGNORECASE)
_WIDEST = 500  # the cells of a row that are looked at


class Row(NamedTuple):
    above: int  # the lines above it
    end: int
    cells: list[str]
    kinds: set[Kind]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def table_reader(lines: Iterable[str], separator: str) -> "Reader":
    """In tab-separated logs a quote is an ordinary character, and must not swallow rows."""
    if separator == "\t":
        return csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


class Layout:
    """The first lines, as they look when cut at one separator."""

    def __init__(self, head: list[str], separator: str, column: str | None) -> None:
        self.head, self.separator, self.column = head, separator, column
        self.rows = self._rows() if any(separator in line for line in head) else []
        self.timed = [row for row in self.rows if row.kinds and len(row.cells) > 1]
        widths = Counter(len(row.cells) for row in reversed(self.timed))
        self.width = widths.most_common(1)[0][0] if widths else 2
        self.named = self._named_header()
        self.header = self.named or self._other_header()

    @property
    def score(self) -> int:
        return len(self.timed) + 2 * bool(self.named) + bool(self.header)

    @property
    def skip(self) -> int:
        """The lines above the first request."""
        if self.header:
            return self.header.end
        titles = self._above_data()
        return titles[-1].end if titles else 0

    def is_table(self, logged: int) -> bool:
        """`logged` is how many of the lines hold a full time somewhere."""
        if not self.named and self._splits_fractions():
            return False
        dated = sum(bool(row.kinds & TIMES) for row in self.timed)
        return bool(self.named or (self.timed and (2 * dated > logged or not logged)))

    def _splits_fractions(self) -> bool:
        """Whether the commas are those of `10:00:00,250`, as log4j and Python write it."""
        if self.separator != "," or len(fields.parts_of(self.column or "a b")) == 1:
            return False
        lines = [self.head[row.above] for row in self.timed]
        if self.header:
            is_title = not any(map(_ABOUT_TIME.search, self.header.cells))
            return is_title and all(map(FRACTION_AND_TEXT.search, lines))
        found = sum(
            bool(FRACTION_AND_TEXT.search(line) or _FRACTION_ALONE.fullmatch(line[:99]))
            for line in lines
        )
        return 2 * found > len(lines)

    def _rows(self) -> list[Row]:
        reader, rows, above = table_reader(self.head, self.separator), [], 0
        while above < len(self.head):
            try:
                cells = next(reader, [])
            except csv.Error:  # the wrong separator, or a fault that reading the rows will report
                cells = self.head[above].split(self.separator)
            cells = [cell.strip(' \t"`') for cell in cells]
            if any(cells):
                kinds = set(map(kind_of, cells[:_WIDEST])) - {Kind.TEXT}
                rows.append(Row(above, reader.line_num, cells, kinds))
            above = reader.line_num
        return rows

    def _is_data(self, row: Row) -> bool:
        return bool(row.kinds - {Kind.NUMBER, Kind.DAY} or CLOCK.search(self.head[row.above]))

    def _fits(self, header: Row) -> bool:
        below = [len(row.cells) for row in self.timed if row.above == header.end]
        return len(header.cells) >= self.width or below == [len(header.cells)]

    def _named_header(self) -> Row | None:
        """The row with the name that --column gives, or else with a usual name for a time."""
        column = (self.column or "").strip().casefold()
        wanted = {name for name in (column, *fields.parts_of(column)) if not name.isdecimal()}
        rows = [row for row in self.rows if len(row.cells) > 1 and not row.kinds & TIMES]
        rows = [row for row in rows if not self._is_data(row)]
        found = [row for row in rows if (wanted - {""}) & set(map(str.casefold, row.cells))]
        found = found or [row for row in rows if any(map(fields.is_time_name, row.cells))]
        data = [row for row in self.timed if row.filled > 1 and row.kinds & TIMES]
        # Far down, such a row is a repeated header or a message.
        found = [row for row in found if len(data) < 4 or row.above < data[3].above]
        return min(
            found,
            key=lambda row: (bool(row.kinds), row.filled < 2, not self._fits(row)),
            default=None,
        )

    def _other_header(self) -> Row | None:
        """The fullest row of words above the data."""
        words = [row for row in self._above_data() if not row.kinds and row.filled > 1]
        full = (row for row in words if len(row.cells) >= self.width)
        return max(full, key=lambda row: row.filled, default=None)

    def _above_data(self) -> list[Row]:
        """A title may hold a time, if a header stands between it and the data."""
        if not self.timed:
            return []
        top = list(takewhile(lambda row: len(row.cells) < self.width, self.rows))
        rest = list(takewhile(self._is_words, self.rows[len(top) :]))
        if any(not row.kinds for row in rest) and all(row.filled <= 2 for row in top):
            return top + rest
        return list(takewhile(self._is_words, self.rows))

    def _is_words(self, row: Row) -> bool:
        """Whether the row is a title, a header, or a label with a value, such as `Rows,3`."""
        if self._is_data(row) or any(map(NO_VALUE.fullmatch, row.cells)):
            return False
        if not row.kinds or len(row.cells) < self.width:
            return True
        mine, usual = ([*map(kind_of, other.cells[:2])] for other in (row, self.timed[-1]))
        is_unlike = mine != usual or row.kinds & TIMES != self.timed[-1].kinds & TIMES
        return row.filled <= 2 and mine[0] is Kind.TEXT and bool(row.cells[0]) and is_unlike
