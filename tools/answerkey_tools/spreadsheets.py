"""Tables for a spreadsheet, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable

from answerkey.quoting import printable


def to_csv(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def for_excel(rows: Iterable[Iterable[object]]) -> bytes:
    text = to_csv([inert(printable(c)) if isinstance(c, str) else c for c in row] for row in rows)
    # Excel reads UTF-8 only after a byte-order mark.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def inert(cell: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return re.sub(r"^(?=\s*[-=+@])", "'", cell)
