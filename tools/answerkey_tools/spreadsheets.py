"""Writes CSV files in which a spreadsheet takes no text for a formula."""

import csv
import io
import re
from collections.abc import Iterable

from answerkey.quoting import printable


def to_csv(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def to_excel_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = to_csv(
        [escape_formula(printable(cell)) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    # Excel reads UTF-8 only after a byte-order mark.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def escape_formula(cell: str) -> str:
    """Puts an apostrophe before text that a spreadsheet would run as a formula."""
    return re.sub(r"^(?=\s*[-=+@])", "'", cell)
