"""One time a line, perhaps under a header."""

from collections.abc import Iterator

from answerkey.errors import InputError, quote
from answerkey_tools.errors import CallError
from answerkey_tools.replay.formats.log import titles
from answerkey_tools.replay.reading.fields import Field, Fields
from answerkey_tools.replay.reading.ledger import Ledger
from answerkey_tools.replay.reading.records import Batch, Reading
from answerkey_tools.replay.reading.source import Source
from answerkey_tools.replay.reading.spellings import PADDING, Kind, holds_time, kind_of
from answerkey_tools.replay.reading.timing import is_time_name


def read(source: Source, ledger: Ledger) -> Reading | None:
    head, options = source.head, ledger.options
    alone = [line for line in head if kind_of(line) is not Kind.TEXT]
    is_header = options.column and sum(map(bool, head)) == 1
    if 2 * len(alone) < sum(map(holds_time, head)) or not (alone or is_header):
        return None
    if options.keys or options.where:
        raise CallError("the trace holds only times, so --key and --where have no field to read")
    skip = _above(head, (options.column or "1").strip().casefold())
    ledger.titles(head[:skip])
    return Reading(_batches(source, skip, ledger), alone, Fields([]), Field("1", str), text=str)


def _above(head: list[str], column: str) -> int:
    """The lines down to the header. A title may hold a time, if the header stands under it."""
    names = [line.strip(PADDING).casefold() for line in head]
    if column != "1" and column not in names:
        raise InputError(f"no column is named {quote(column)}: the trace has only one column")
    skip = titles(head)
    for at, name in enumerate(names):
        if kind_of(name) in {Kind.STAMP, Kind.EPOCH}:
            break
        if is_time_name(name) or name == column != "1":
            skip = max(skip, at + 1)
    return skip


def _batches(source: Source, skip: int, ledger: Ledger) -> Iterator[Batch]:
    header = {line for line in source.head[:skip] if line.strip()}
    for numbers, lines in source.blocks(skip):
        batch = Batch(numbers, lines)
        if lines and not (min(lines)[:1].isdigit() and max(lines)[:1].isdigit()):
            ledger.lines["blank"] += batch.keep(line.strip(PADDING) for line in lines)
        if header:
            ledger.lines["headers"] += batch.keep(line not in header for line in batch.records)
        yield batch
