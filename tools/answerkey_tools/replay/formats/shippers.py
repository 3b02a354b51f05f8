"""A log's lines inside the rows or objects of a shipper, such as Docker, Filebeat or CloudWatch."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from answerkey_tools.replay.formats.line_reader import LineReader
from answerkey_tools.replay.reading.fields import is_name_for
from answerkey_tools.replay.reading.records import RAW_TEXT, Batch, Records
from answerkey_tools.replay.reading.trace_file import COLOUR_CODE


def messages_in(outer: Records) -> dict[str, list[str]]:
    """The first values of each field that may hold a line."""
    names = [name for name in outer.names if is_name_for(name, "message")]
    sample = outer.sample(names)
    return {name: [line for _, line in _lines(sample, name)] for name in names}


def unwrapped(outer: Records, message: str, log: LineReader) -> Records:
    """The lines' fields, and then the shipper's. One whose name is taken gets `shipper.` first."""
    rows = log.rows(_lines(outer.sample([message]), message), counts_others=False)
    inner = log.records(rows, outer.batches)
    taken = {*inner.names, "ip", "method", "path", "status"}
    shippers = {f"shipper.{name}" if name in taken else name: name for name in outer.names}
    shippers[RAW_TEXT] = RAW_TEXT

    def wanted(names: Sequence[str]) -> list[str]:
        return [message, *(shippers[name] for name in names if name in shippers)]

    def joined(batch: Batch, names: Sequence[str], counts: bool) -> Batch:
        fitting = log.rows(_lines(batch, message), counts) if counts else rows
        found = log.batch_of(fitting, [name for name in names if name not in shippers])
        batch.keep(map(set(found.numbers).__contains__, batch.numbers))
        found.columns |= {name: batch.columns[shippers[name]] for name in names if name in shippers}
        return found

    def batches(names: Sequence[str]) -> Iterator[Batch]:
        for batch in outer.batches(wanted(names)):
            yield joined(batch, names, counts=True)
        log.require_one_form()

    return replace(
        inner,
        format=f"{inner.format} in {outer.format}",
        names=[*inner.names, *(name for name in shippers if name != RAW_TEXT)],
        sample=lambda names: joined(outer.sample(wanted(names)), names, counts=False),
        batches=batches,
    )


def _lines(batch: Batch, message: str) -> Iterator[tuple[int, str]]:
    for number, text in zip(batch.numbers, batch.columns[message], strict=True):
        yield number, COLOUR_CODE.sub("", text or "(no message)").rstrip("\r\n")
