"""Defines what every format makes of a file: numbered records, read in batches of columns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, islice, repeat
from typing import TypeVar

Cells = list[str | None]
Row = TypeVar("Row")
RAW_TEXT = "\n"  # This names the column of each record's whole text. No field can have this name.
SAMPLE_SIZE = 1000  # A file's format and fields are chosen from this many lines or records.
_BATCH_SIZE = 4000


@dataclass
class Batch:
    """`numbers` are the records' line numbers. A cell is None where a record lacks the field."""

    numbers: Sequence[int]
    columns: dict[str, Cells]

    def keep(self, flags: Iterable[object]) -> int:
        """Drops the records whose flag is false, and returns how many it dropped."""
        flags = list(flags)
        if all(flags):
            return 0
        self.numbers = list(compress(self.numbers, flags))
        self.columns = {name: list(compress(cells, flags)) for name, cells in self.columns.items()}
        return len(flags) - len(self.numbers)

    def repeat(self, counts: list[int]) -> None:
        def expand(values: Iterable[Row]) -> list[Row]:
            return list(chain.from_iterable(map(repeat, values, counts)))

        self.numbers = expand(self.numbers)
        self.columns = {name: expand(cells) for name, cells in self.columns.items()}


@dataclass(frozen=True)
class Records:
    """`sample` and `batches` take the names of the columns to read. `batches` works only once."""

    format: str
    names: list[str]  # The sample has these fields.
    sample: Callable[[Sequence[str]], Batch]
    batches: Callable[[Sequence[str]], Iterator[Batch]]
    unseen: Sequence[str] = ()  # The format has these fields too, but the sample has not.
    time: str | None = None  # The format says that this field is the time.
    time_format: str | None = None  # for strptime
    are_requests: bool = False  # The format tells a request from any other line.
    has_words: bool = False  # A number names a word of the line, and not a field.
    is_proxy: bool = False  # The log's writer is a proxy, which nginx would stand behind.


def from_rows(
    format_name: str,
    rows: Iterable[tuple[int, Row]],
    names_in: Callable[[Row], Iterable[str]],
    getter: Callable[[str], Callable[[Row], str | None]],
) -> Records:
    """Wraps a format that parses a row at a time. `getter(name)` reads that field from a row."""
    rows = iter(rows)
    first = list(islice(rows, SAMPLE_SIZE))

    def make_batch(chunk: list[tuple[int, Row]], names: Sequence[str]) -> Batch:
        records = [record for _, record in chunk]
        columns = {name: list(map(getter(name), records)) for name in names}
        return Batch([number for number, _ in chunk], columns)

    def batches(names: Sequence[str]) -> Iterator[Batch]:
        all_rows = chain(first, rows)
        while chunk := list(islice(all_rows, _BATCH_SIZE)):
            yield make_batch(chunk, names)

    names = dict.fromkeys(name for _, record in first for name in names_in(record))
    return Records(format_name, list(names), lambda wanted: make_batch(first, wanted), batches)
