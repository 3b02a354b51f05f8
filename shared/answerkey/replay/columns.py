"""Works out from a trace's first lines where its timestamps are."""

import csv
import re
from dataclasses import dataclass

from answerkey.errors import InputError, quote

# These say only that a cell is meant as a time; a faulty one must be refused, not skipped.
_DATE = re.compile(r"[\s\"'\[]*(\d{1,4}[-/.]\w{1,3}[-/.]\d{1,4}|\d{8}T)")
_NUMBER = re.compile(r"[\s\"'\[]*[-+]?\d(?!.*[^\W\d]{4})")
_ISO_WITH_COMMA = re.compile(r"[^,]*:\d\d,\d+[^,]*")
ACCESS_LOG = re.compile(r"^\S+ \S+ [^\[\n]*\[(\d\d/[^\]\n]*)\].*$", re.MULTILINE)


@dataclass(frozen=True)
class Columns:
    """The data starts after `skip` lines. Without a `separator`, each line is one timestamp."""

    skip: int
    separator: str | None = None
    index: int = 0
    access_log: bool = False


@dataclass(frozen=True)
class _Table:
    separator: str
    rows: list[tuple[int, int, list[str]]]  # the lines before each row and after it, and its cells

    def timed_rows(self) -> int:
        return sum(len(cells) > 1 and any(map(_is_time, cells)) for _, _, cells in self.rows)


def find_columns(lines: list[str], column: str | None) -> Columns:
    tables = [_Table(separator, _rows(lines, separator)) for separator in "\t;|,"]
    if column is not None and not (column.isascii() and column.isdigit()):
        return _by_name(tables, column)
    first = next((line for line in lines if line.strip()), "")
    if column is None and ACCESS_LOG.match(first):
        return Columns(0, access_log=True)
    table = max(tables, key=_Table.timed_rows)
    start = next((number for number, line in enumerate(lines) if _is_time(line)), None)
    if (
        column is None
        and start is not None
        and _ISO_WITH_COMMA.fullmatch(lines[start])
        and table.separator == ","
    ):
        if any("," in line for line in lines[:start]):
            raise InputError("the comma may start a fraction or a column: give --column", start + 1)
        return Columns(start)
    if not table.timed_rows() and column in {None, "1"} and start is not None:
        return Columns(start)
    index = _only_timed_column(table) if column is None else int(column) - 1
    for before, _, cells in table.rows:
        if 0 <= index < len(cells) and _is_time(cells[index]):
            return Columns(before, table.separator, index)
    raise InputError(f"column {column} holds no timestamps: columns count from 1")


def _is_time(cell: str) -> bool:
    return bool(_DATE.match(cell) or _NUMBER.match(cell))


def _rows(lines: list[str], separator: str) -> list[tuple[int, int, list[str]]]:
    reader, rows, before = csv.reader(lines, delimiter=separator, skipinitialspace=True), [], 0
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                rows.append((before, reader.line_num, cells))
            before = reader.line_num
    except csv.Error:
        pass  # the wrong separator, or a fault that reading the rows will report
    return rows


def _by_name(tables: list[_Table], name: str) -> Columns:
    wanted, headers = name.strip().casefold(), []
    for table in tables:
        for _, after, cells in table.rows:
            names = [cell.strip().casefold() for cell in cells]
            if names.count(wanted) > 1:
                raise InputError(f"two columns are named {quote(name)}: give a number", after)
            if wanted in names:
                separator = table.separator if len(names) > 1 else None
                headers.append((len(names), Columns(after, separator, names.index(wanted))))
    if not headers:
        table = max(tables, key=_Table.timed_rows)
        raise InputError(f"no column is named {quote(name)}: {_choices(table)}")
    return max(headers, key=lambda header: header[0])[1]


def _only_timed_column(table: _Table) -> int:
    if not table.timed_rows():
        raise InputError("no timestamps were found: give one a line, or a table and --column")
    cells = max((cells for _, _, cells in table.rows if any(map(_is_time, cells))), key=len)
    for kind in (_DATE, _NUMBER):
        match [index for index, cell in enumerate(cells) if kind.match(cell)]:
            case [index]:
                return index
            case [_, *_]:
                break
    raise InputError(f"more than one column could be the time: {_choices(table)}")


def _choices(table: _Table) -> str:
    widest = max((cells for _, _, cells in table.rows), key=len, default=[])
    names = ", ".join(f"{number} {quote(cell, 20)}" for number, cell in enumerate(widest[:20], 1))
    return f"give --column, by name or number, from {names or 'a file that is not empty'}"
