"""What every format makes of a file: numbered records, read a batch and a column at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, islice, repeat
from typing import TypeVar

Cells = list[str | None]
Row = TypeVar("Row")
RAW_TEXT = "\n"  # names the column of each record's whole text, and cannot be a field's name
SAMPLE_SIZE = 1000  # the first lines or records, which show a file's format and its fields
_ROWS = 4000


@dataclass
class Batch:
    """`numbers` are the records' line numbers. A cell is None where a record lacks the field."""

    numbers: Sequence[int]
    columns: dict[str, Cells]

    def keep(self, flags: Iterable[object]) -> int:
        """Returns how many records it dropped."""
        if all(flags := list(flags)):
            return 0
        self.numbers = list(compress(self.numbers, flags))
        self.columns = {name: list(compress(cells, flags)) for name, cells in self.columns.items()}
        return len(flags) - len(self.numbers)

    def repeat(self, counts: list[int]) -> None:
        def repeated(values: Iterable[Row]) -> list[Row]:
            return list(chain.from_iterable(map(repeat, values, counts)))

        self.numbers = repeated(self.numbers)
        self.columns = {name: repeated(cells) for name, cells in self.columns.items()}


@dataclass(frozen=True)
class Records:
    """`sample` and `batches` take the names of the columns to read. `batches` works only once."""

    format: str
    names: list[str]  # of the fields that the sample has
    sample: Callable[[Sequence[str]], Batch]
    batches: Callable[[Sequence[str]], Iterator[Batch]]
    unseen: Sequence[str] = ()  # the format has these fields too, but the sample has not
    time: str | None = None  # the field of the time, if the format says which it is
    time_format: str | None = None  # for strptime
    are_requests: bool = False  # the format tells a request from any other line
    has_words: bool = False  # a number names a word of the line, and not a field
    is_proxy: bool = False  # nginx would stand behind the log's writer


def from_rows(
    form: str,
    rows: Iterable[tuple[int, Row]],
    names_in: Callable[[Row], Iterable[str]],
    getter: Callable[[str], Callable[[Row], str | None]],
) -> Records:
    """For a format that parses one row at a time. `getter` gives what reads a named field."""
    rows = iter(rows)
    first = list(islice(rows, SAMPLE_SIZE))

    def batch_of(some: list[tuple[int, Row]], names: Sequence[str]) -> Batch:
        records = [record for _, record in some]
        columns = {name: list(map(getter(name), records)) for name in names}
        return Batch([number for number, _ in some], columns)

    def batches(names: Sequence[str]) -> Iterator[Batch]:
        every = chain(first, rows)
        while some := list(islice(every, _ROWS)):
            yield batch_of(some, names)

    names = dict.fromkeys(name for _, record in first for name in names_in(record))
    return Records(form, list(names), lambda wanted: batch_of(first, wanted), batches)
