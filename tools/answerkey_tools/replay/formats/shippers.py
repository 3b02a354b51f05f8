"""Reads a log inside the rows or objects of a shipper, such as Docker, Filebeat or CloudWatch."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from answerkey_tools.replay.formats.line_reader import LineReader, ParsedLines
from answerkey_tools.replay.reading.fields import is_name_for
from answerkey_tools.replay.reading.records import RAW_TEXT, Batch, Records
from answerkey_tools.replay.reading.trace_file import COLOUR_CODE


def sample_messages(outer: Records) -> dict[str, list[str]]:
    """Returns the first values of each field that may hold a log's line."""
    names = [name for name in outer.names if is_name_for(name, "message")]
    sample = outer.sample(names)
    return {name: [line for _, line in _lines(sample, name)] for name in names}


def unwrap(outer: Records, message: str, reader: LineReader) -> Records:
    """Returns the lines' fields and then the shipper's, which get `shipper.` where names clash."""
    sample = reader.parse_lines(_lines(outer.sample([message]), message), count_others=False)
    inner = reader.make_records(sample, outer.batches)
    taken = {*inner.names, "ip", "method", "path", "status"}
    outer_names = {f"shipper.{name}" if name in taken else name: name for name in outer.names}
    outer_names[RAW_TEXT] = RAW_TEXT

    def outer_columns(names: Sequence[str]) -> list[str]:
        return [message, *(outer_names[name] for name in names if name in outer_names)]

    def join(shipped: Batch, rows: ParsedLines, names: Sequence[str]) -> Batch:
        batch = reader.make_batch(rows, [name for name in names if name not in outer_names])
        shipped.keep(map(set(batch.numbers).__contains__, shipped.numbers))
        for name in outer_names.keys() & names:
            batch.columns[name] = shipped.columns[outer_names[name]]
        return batch

    def batches(names: Sequence[str]) -> Iterator[Batch]:
        for batch in outer.batches(outer_columns(names)):
            yield join(batch, reader.parse_lines(_lines(batch, message), count_others=True), names)
        reader.require_one_format()

    return replace(
        inner,
        format=f"{inner.format} in {outer.format}",
        names=[*inner.names, *(name for name in outer_names if name != RAW_TEXT)],
        sample=lambda names: join(outer.sample(outer_columns(names)), sample, names),
        batches=batches,
    )


def _lines(batch: Batch, message: str) -> Iterator[tuple[int, str]]:
    for number, text in zip(batch.numbers, batch.columns[message], strict=True):
        yield number, COLOUR_CODE.sub("", text or "(no message)").rstrip("\r\n")
