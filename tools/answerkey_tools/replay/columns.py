"""Works out from a trace's first lines where its timestamps are."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from answerkey.errors import InputError, counted, quote

if TYPE_CHECKING:
    from _csv import Reader

# These say only that a cell is meant as a time; a faulty one must be refused, not skipped.
_START = r"[\s\"'\[]*+(?!\d+\.\d+\.\d+\.\d)"  # and it is not an IP address
_DATE = re.compile(rf"{_START}(\d{{1,4}}[-/.]\w{{1,3}}[-/.]\d|\d{{8}}T|\d[^,;|\t]*\d:\d\d)")
_NUMBER = re.compile(rf"{_START}[-+]?\d(?!.*[^\W\d]{{4}})")
_NO_VALUE = re.compile(r"\s*(#?n/?a|nan|nat|null|none|-)\s*", re.IGNORECASE)
_ISO_WITH_COMMA = re.compile(r"[^,]*(:\d\d,\d+[^,]*)?")
ACCESS_LOG = re.compile(r"^\S+ \S+ [^\[\n]*\[(\d\d/[^\]\n]*)\].*$", re.MULTILINE)


@dataclass(frozen=True)
class Columns:
    """The data starts after `skip` lines. Without a `separator`, each line is one timestamp."""

    skip: int
    separator: str | None = None
    index: int = 0
    header_width: int | None = None
    access_log: bool = False


class _Row(NamedTuple):
    before: int  # the lines above it
    after: int
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index].strip(' "') if index < len(self.cells) else ""


class _Table:
    def __init__(self, lines: list[str], separator: str) -> None:
        self.separator, self.rows = separator, list[_Row]()
        reader, before = table_reader(lines, separator), 0
        try:
            for cells in reader:
                if any(map(str.strip, cells)):
                    self.rows.append(_Row(before, reader.line_num, cells))
                before = reader.line_num
        except csv.Error:  # the wrong separator, or a fault that reading the rows will report
            self.rows.append(_Row(before, before + 1, lines[before].split(separator)))
        timed = [row for row in self.rows if any(map(_is_time, row.cells))]
        self.timed = [row for row in timed if len(row.cells) > 1]
        self.lone = len(timed) - len(self.timed)

    def choices(self) -> str:
        widest = max((row.cells for row in self.rows), key=len)
        names = ", ".join(
            f"{number} {quote(cell, 20)}" for number, cell in enumerate(widest[:20], 1)
        )
        return f"give --column, by name or number, from {names}"


def table_reader(lines: Iterable[str], separator: str) -> "Reader":
    """In tab-separated logs a quote is an ordinary character, and must not swallow rows."""
    if separator == "\t":
        return csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def find_columns(lines: list[str], column: str | None) -> Columns:
    tables = [_Table(lines, separator) for separator in "\t;|,"]
    table = max(tables, key=lambda table: len(table.timed))
    if column is not None and not (column.isascii() and column.isdigit()):
        return _checked(_by_name(tables, column, table), tables[-1], chosen=True)
    if column is None and any(map(ACCESS_LOG.match, lines)):
        first = next(n for n, line in enumerate(lines) if ACCESS_LOG.match(line) or '] "' in line)
        return Columns(first, access_log=True)
    if column in {None, "1"} and (start := _start_of_lone_times(lines, table, column)) is not None:
        return Columns(start)
    index = _only_timed_column(table) if column is None else int(column) - 1
    return _checked(_by_number(table, index), tables[-1], chosen=column is not None)


def _is_time(cell: str) -> bool:
    return bool(_DATE.match(cell) or _NUMBER.match(cell))


def _start_of_lone_times(lines: list[str], table: _Table, column: str | None) -> int | None:
    """Where the data starts, if each of its lines is one timestamp and not a row of cells."""
    starts = (n for n, line in enumerate(lines) if _is_time(line) or _NO_VALUE.fullmatch(line))
    if (start := next(starts, None)) is None:
        return None
    if all(row.before < start for row in table.timed):
        return start if len(table.timed) <= table.lone else None
    has_header = start > 0 and "," in lines[start - 1]
    fractions = table.separator == "," and all(map(_ISO_WITH_COMMA.fullmatch, lines[start:]))
    return start if fractions and column is None and not has_header else None


def _by_name(tables: list[_Table], name: str, likeliest: _Table) -> Columns:
    """The first header with a time right under that name, or else the widest."""
    wanted, headers = name.strip().casefold(), []
    for table in tables:
        for row, below in zip(table.rows, [*table.rows[1:], _Row(0, 0, [])], strict=True):
            names = [cell.strip().strip('"').casefold() for cell in row.cells]
            if names.count(wanted) > 1:
                raise InputError(f"two columns are named {quote(name)}: give a number", row.after)
            if wanted in names:
                index, width = names.index(wanted), len(names)
                found = Columns(row.after, table.separator if width > 1 else None, index, width)
                timed = _is_time(below.cell(index)) and (width > 1 or not likeliest.timed)
                headers.append(((0, row.before) if timed else (1, -width), found))
    if not headers:
        raise InputError(f"no column is named {quote(name)}: {likeliest.choices()}")
    return min(headers, key=lambda header: header[0])[1]


def _by_number(table: _Table, index: int) -> Columns:
    """The data starts under the header, if there is one, even where a row there has no time."""
    timed = [row for row in table.rows if index >= 0 and _is_time(row.cell(index))]
    if not timed:
        width = counted(max(len(row.cells) for row in table.rows), "column")
        raise InputError(
            f"column {index + 1} holds no timestamps like 2026-03-01T10:00:00Z (of {width})"
        )
    last = timed[-1]
    # A title may hold a date or a number too, but hardly one as long as the data's.
    first = next(row for row in timed if 3 * len(row.cell(index)) > 2 * len(last.cell(index)))
    for row in table.rows[: table.rows.index(first)]:
        is_full = len(row.cells) >= len(last.cells) and sum(map(bool, row.cells)) > 1
        if is_full and row.cell(index) and not any(map(_is_time, row.cells)):
            return Columns(row.after, table.separator, index, len(row.cells))
    return Columns(timed[0].before, table.separator, index)


def _only_timed_column(table: _Table) -> int:
    if not table.timed:
        raise InputError("no timestamps were found: give one a line, or a table and --column")
    cells = table.timed[len(table.timed) // 2].cells  # neither a title nor a row of totals
    dates = [
        i for i, cell in enumerate(cells) if _DATE.match(cell) or re.search(r"\d\d:\d\d:", cell)
    ]
    found = dates or [i for i, cell in enumerate(cells) if _NUMBER.match(cell)]
    if len(found) > 1:
        raise InputError(f"more than one column could be the time: {table.choices()}")
    return found[0]


def _checked(columns: Columns, commas: _Table, *, chosen: bool) -> Columns:
    """Refuses a table whose commas may cut the fractions off its times, as in `10:00:00,250`."""
    for row in commas.rows if columns.separator == "," else []:
        time, after = row.cell(columns.index), row.cell(columns.index + 1)
        if row.before < columns.skip or not re.fullmatch(
            r".*:\d\d:\d\d,\d+(Z|[-+][\d:]+)?", f"{time},{after}"
        ):
            continue
        if columns.header_width is None:
            cut = not after.isdigit() or (after[0] == "0" and len(after) > 1)
        else:
            cut = len(row.cells) > columns.header_width
        if cut:
            reason = (
                f"the comma in {quote(f'{time},{after}')} cuts the time: quote it, or use a point"
            )
            raise InputError(reason, row.after)
        if not chosen and len(after) in {3, 6, 9}:
            raise InputError("the comma may start a fraction or a column: give --column", row.after)
    return columns
