"""Writes an `Input`, or some of its cases, back out in the judge's exact layout."""

from answerkey import buffers
from answerkey.text import digits
from answerkey.text.format import Format
from answerkey.text.reader import Input


def write_input(form: Format, given: Input, cases: range | None = None) -> bytes:
    rows = list(map(given.row, cases or range(given.cases)))
    first = b"%d\n" % len(rows) if form.cases else form.write(given.parameters, [])
    lines = (
        b"%d\n%b" % (len(row), digits.print_rows(row, buffers.one_case(len(row)))) for row in rows
    )
    return b"".join([first, *lines])
