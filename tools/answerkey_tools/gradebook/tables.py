"""Reads a CSV file as a system exports it, or as a spreadsheet saves it."""

import csv
import io
import re
from dataclasses import dataclass
from decimal import Decimal

from answerkey.errors import InputError
from answerkey.text.unpack import describe_non_text
from answerkey_tools.judge.source import decode_source

_DELIMITERS = ",;\t"
_NUMBER = re.compile(r"\d{1,9}([.,]\d{1,9})?")


@dataclass(frozen=True)
class CsvTable:
    rows: dict[int, list[str]]  # Rows are numbered as in a spreadsheet. Empty rows are left out.
    delimiter: str

    @property
    def widths(self) -> set[int]:
        return {len(cells) for cells in self.rows.values()}

    def rows_except(self, numbers: set[int]) -> dict[int, list[str]]:
        return {number: cells for number, cells in self.rows.items() if number not in numbers}


def text_in(data: bytes) -> str:
    if kind := describe_non_text(data):
        raise InputError(f"it is {kind}: give a CSV file")
    return decode_source(data)


def parse_table(text: str, columns: int) -> CsvTable:
    """Takes the delimiter from the first line that has at least that many `columns`."""
    text = re.sub(r"\Asep=.\n", "", text)  # Excel may name the delimiter in a first line.
    wide = (line for line in text.split("\n") if max(map(line.count, _DELIMITERS)) >= columns - 1)
    delimiter = max(_DELIMITERS, key=next(wide, text).count)
    csv.field_size_limit(max(len(text), 1 << 20))  # A cell may hold a student's online text.
    rows = enumerate(csv.reader(io.StringIO(text), delimiter=delimiter), 1)
    table = CsvTable({number: cells for number, cells in rows if "".join(cells).strip()}, delimiter)
    if not table.rows:
        raise InputError("it is empty")
    return table


def parse_number(cell: str) -> Decimal | None:
    """Parses a number that has a decimal point or a decimal comma, and no sign."""
    cell = re.sub(r"[,.](?=\d{3}[.,]\d)", "", cell.strip())  # Canvas writes `1,000.00`.
    return Decimal(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None
