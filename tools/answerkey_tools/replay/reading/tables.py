"""Tables: CSV and its kin, and the W3C logs of IIS and CloudFront."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, groupby
from operator import itemgetter

from answerkey.errors import InputError, quote
from answerkey_tools.replay.reading import fields, spellings
from answerkey_tools.replay.reading.fields import Field
from answerkey_tools.replay.reading.layout import FRACTION_AND_TEXT, TIMES, Layout, table_reader
from answerkey_tools.replay.reading.ledger import Ledger
from answerkey_tools.replay.reading.source import Source
from answerkey_tools.replay.reading.spellings import PADDING, Kind, kind_of

W3C = "#Fields:"
Cells = list[str]
_CUT = re.compile(r".*:\d\d:\d\d,(\d+)(Z|[-+][\d:]+| .*)?")


def read(source: Source, layout: Layout, ledger: Ledger) -> str:
    header, skip = layout.header, layout.skip
    sample = [row.cells for row in layout.rows if row.above >= skip]
    if not sample and len(layout.head) < ledger.options.sample:
        ledger.titles(layout.head)
        return ""
    width = len(header.cells) if header else layout.width
    names = header.cells if header else [""] * max(map(len, sample), default=width)
    found, time = fields.time_of(names, _cell, sample or [names], ledger.options)
    index = found[-1]
    for row in layout.rows:
        cell = _cell(index)(row.cells) or ""
        if row.above >= skip and layout.separator == ",":
            _check_comma(cell, row.cells[index + 1 :], len(row.cells) > width, layout, row.end)
        elif row.end < skip and row.filled >= width and kind_of(cell) in {Kind.STAMP, Kind.EPOCH}:
            raise InputError(
                "a row with a time stands above the header: move or remove it", row.end
            )
    if (
        not header
        and layout.separator == ","
        and all(map(FRACTION_AND_TEXT.search, layout.head[skip:][:20]))
    ):
        ledger.warn("if the digits after the time's comma are its fraction, leave out --column")
    ledger.titles(layout.head[:skip])
    for caution in fields.cautions(names, ledger.options):
        ledger.warn(caution)
    told = _told(names, found)
    ledger.take(
        _rows(source, layout, width, index, ledger),
        itemgetter(index) if len(found) == 1 else time,
        partial(fields.named, names, _cell),
        lambda _: f"column {index + 1} is empty: give the row a time, or remove it",
    )
    return f"{told} of a table"


def read_w3c(source: Source, ledger: Ledger) -> str:
    """Each `#Fields` line names the cells of the rows under it."""
    told = ""
    for heading, group in groupby(_w3c_rows(source, ledger), itemgetter(0)):
        names = heading.split()
        rows = ((number, cells) for _, number, cells in group)
        first = next(rows)
        found, time = fields.time_of(names, _cell, [first[1]], ledger.options)
        told = _told(names, found)
        _take_w3c(chain([first], rows), names, found[-1], time, ledger)
    return f"{told} of a W3C log" if told else ""


def _take_w3c(
    rows: Iterator[tuple[int, Cells]], names: Cells, index: int, time: Field[Cells], ledger: Ledger
) -> None:
    def whole() -> Iterator[tuple[int, Cells]]:
        for number, cells in rows:
            if len(cells) < len(names):
                ledger.refuse(f"the row has fewer cells than {W3C} names: it is cut off", number)
            elif len(cells) == len(names) or _is_one_row(cells, len(names), index, number, ledger):
                yield number, cells

    ledger.take(whole(), time, partial(fields.named, names, _cell), lambda _: "the time is empty")


def _w3c_rows(source: Source, ledger: Ledger) -> Iterator[tuple[str, int, Cells]]:
    heading = ""
    for number, line in source.lines():
        if not line.strip():
            ledger.lines["blank"] += 1
        elif line[0] == "#" or not (heading or spellings.CLOCK.search(line)):
            heading = line.removeprefix(W3C) if line.startswith(W3C) else heading
            ledger.lines["headers"] += 1
        elif heading:
            yield heading, number, line.split("\t") if "\t" in line else line.split()
        else:
            ledger.refuse(f"the row stands above the first {W3C} line", number)


def _cell(index: int) -> Field[Cells]:
    return lambda cells: cells[index].strip(' \t"') if index < len(cells) else None


def _told(names: Cells, found: list[int]) -> str:
    shown = " and ".join(quote(names[index]) if names[index] else str(index + 1) for index in found)
    return f"column{'s' * (len(found) - 1)} {shown}"


def _rows(
    source: Source, layout: Layout, width: int, index: int, ledger: Ledger
) -> Iterator[tuple[int, Cells]]:
    skip, header = layout.skip, layout.header.cells if layout.header else None
    name = header[index] if header else None
    lines = chain.from_iterable(io.StringIO(block) for _, block in source.blocks(skip))
    reader, number = table_reader(lines, layout.separator), skip
    while True:
        try:
            for cells in reader:
                number = skip + reader.line_num
                if len(cells) == width > index and cells[index] != name and cells[index].strip():
                    yield number, cells
                elif not any(cell.strip(PADDING) for cell in cells):
                    ledger.lines["blank"] += 1
                elif [cell.strip(' \t"') for cell in cells] == header:
                    ledger.lines["headers"] += 1
                elif header and any(cells[width:]) and cells[index].strip().isdigit():
                    # Any number would pass for a time.
                    reason = "the row has more cells than the header: quote those with a separator"
                    ledger.refuse(reason, number)
                elif len(cells) <= width or _is_one_row(cells, width, index, number, ledger):
                    yield number, cells + [""] * (index + 1 - len(cells))
            return
        except csv.Error as error:
            if skip + reader.line_num > number + 1:  # an open quote has swallowed other rows
                raise InputError(f"the table is broken from here on: {error}", number + 1) from None
            ledger.refuse(f"the table is broken here: {error}", number := number + 1)


def _is_one_row(cells: Cells, width: int, index: int, number: int, ledger: Ledger) -> bool:
    """Refuses a long row if a second time stands in it. Two joined rows share one cell."""
    kind, twin = kind_of("".join(cells[index : index + 1])), "".join(cells[index + width - 1 :][:1])
    is_two = kind in TIMES | {Kind.CLOCK} and (
        any(kind_of(cell) is kind for cell in cells[width:])
        or (
            len(cells) == 2 * width - 1
            and bool(
                spellings.first_date(twin) or (re.search(r"1\d{9}", twin) and kind is Kind.EPOCH)
            )
        )
    )
    if is_two:
        ledger.refuse("the row holds a second time: it is two rows that lost a line break", number)
    return not is_two


def _check_comma(time: str, after: Cells, is_long: bool, layout: Layout, number: int) -> None:
    """Refuses a table whose commas may cut the fractions off its times, as in `10:00:00,250`."""
    text = ",".join([time, *after[:1]])[:100]
    if not (found := _CUT.fullmatch(text if len(time) > 8 else f"T{text}")) or "," in time:
        return
    digits, rest = found[1], found[2] or ""
    if layout.header:
        is_cut = is_long and not rest.startswith(" ")
    else:
        is_cut = (digits[0] == "0" and len(digits) > 1) or rest[:1] not in {"", " "}
    if is_cut:
        reason = f"the comma in {quote(text)} cuts the time: quote it, or use a point"
        raise InputError(reason, number)
    is_sure = layout.column or layout.named or (layout.header and " " not in layout.header.cells[0])
    if not is_sure and not rest and len(digits) in {3, 6, 9}:
        raise InputError("the comma may start a fraction or a column: give --column", number)
