"""What a format makes of a file: numbered records, and their fields."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, islice

from answerkey_tools.replay.reading.fields import Field, Fields, Record

_ROWS = 4000


@dataclass
class Batch:
    numbers: Sequence[int]
    records: list[Record]

    def keep(self, flags: Iterable[object]) -> int:
        """Returns how many records it dropped."""
        if all(flags := list(flags)):
            return 0
        self.numbers = list(compress(self.numbers, flags))
        self.records = list(compress(self.records, flags))
        return len(flags) - len(self.records)


@dataclass(frozen=True)
class Reading:
    batches: Iterable[Batch]
    sample: list[Record]  # the first records
    fields: Fields
    time: Field
    lacks: str = "the time is empty"  # the refusal of a record with no time
    text: Callable[[Record], str] = repr
    inner: str = ""  # the format of the log lines that the records carry
    is_sure: bool = False  # the format tells requests from other lines
    is_proxy: bool = False  # nginx would stand behind the log's writer


def batched(records: Iterable[tuple[int, Record]]) -> Iterator[Batch]:
    records = iter(records)
    while some := list(islice(records, _ROWS)):
        yield Batch([number for number, _ in some], [record for _, record in some])
