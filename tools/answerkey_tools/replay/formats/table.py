"""Tables: CSV and its kin."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from operator import itemgetter

from answerkey.errors import InputError, quote
from answerkey_tools.replay.formats.layout import FRACTION_AND_TEXT, Layout, layout_of, table_reader
from answerkey_tools.replay.reading import spellings, timing
from answerkey_tools.replay.reading.addresses import lists_in
from answerkey_tools.replay.reading.fields import Field, Fields
from answerkey_tools.replay.reading.ledger import Ledger
from answerkey_tools.replay.reading.origins import kept
from answerkey_tools.replay.reading.records import Reading, batched
from answerkey_tools.replay.reading.source import Source
from answerkey_tools.replay.reading.spellings import PADDING, TIMES, Kind, kind_of

Cells = list[str]
_CUT = re.compile(r".*:\d\d:\d\d,(\d+)(Z|[-+][\d:]+| .*)?")


def read(source: Source, ledger: Ledger) -> Reading | None:
    head, options = source.head, ledger.options
    if not (layout := layout_of(head, options.column)):
        return None
    sample = [row.cells for row in layout.rows if row.above >= layout.skip]
    names = layout.header or [""] * max(map(len, sample))
    listed = [
        Field(name or str(at + 1), partial(_cell, at), place=at) for at, name in enumerate(names)
    ]
    if not layout.header:  # a log with tabs or bars between its fields
        listed.append(Field("ip", lambda cells: next(iter(lists_in(" ".join(cells))), None)))
    fields = Fields(listed)
    if not sample and len(head) < options.sample:
        ledger.titles(head)
        return Reading([], [], fields, listed[0])
    sample = kept(sample or [names], fields, options)
    time = timing.of(fields, sample, options)
    _check_top(layout, time.place, ledger)
    ledger.titles(head[: layout.skip])
    if time == listed[time.place]:
        time = replace(time, get=itemgetter(time.place))
    lacks = f"column {time.place + 1} is empty: give the row a time, or remove it"
    rows = _rows(source, layout, time.place, ledger)
    return Reading(batched(rows), sample, fields, time, lacks, ",".join)


def _cell(index: int, cells: Cells) -> str | None:
    return cells[index].strip(' \t"') if index < len(cells) else None


def _check_top(layout: Layout, index: int, ledger: Ledger) -> None:
    for row in layout.rows:
        cell, is_full = _cell(index, row.cells) or "", row.filled >= layout.width
        if row.above >= layout.skip and layout.separator == ",":
            is_long = len(row.cells) > layout.width
            _check_comma(cell, row.cells[index + 1 :], is_long, layout, row.end)
        elif row.end < layout.skip and is_full and kind_of(cell) in {Kind.STAMP, Kind.EPOCH}:
            reason = "a row with a time stands above the header: move or remove it"
            raise InputError(reason, row.end)
    lines = (",".join(row.cells) for row in layout.rows)
    if layout.separator == "," and all(map(FRACTION_AND_TEXT.search, lines)):
        ledger.warn("if the digits after the time's comma are its fraction, leave out --column")


def _rows(
    source: Source, layout: Layout, index: int, ledger: Ledger
) -> Iterator[tuple[int, Cells]]:
    skip, header, width = layout.skip, layout.header, layout.width
    name = header[index] if header else None
    lines = (f"{line}\n" for _, block in source.blocks(skip) for line in block)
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
                elif is_one_row(cells, width, index, number, ledger):
                    yield number, cells + [""] * (index + 1 - len(cells))
            return
        except csv.Error as error:
            if skip + reader.line_num > number + 1:  # an open quote has swallowed other rows
                raise InputError(f"the table is broken from here on: {error}", number + 1) from None
            ledger.refuse(f"the table is broken here: {error}", number := number + 1)


def is_one_row(cells: Cells, width: int, index: int, number: int, ledger: Ledger) -> bool:
    """Refuses a long row if a second time stands in it. Two joined rows share one cell."""
    if len(cells) <= width:
        return True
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
    is_sure = layout.is_named or (layout.header and " " not in layout.header[0])
    if not is_sure and not rest and len(digits) in {3, 6, 9}:
        raise InputError("the comma may start a fraction or a column: give --column", number)
