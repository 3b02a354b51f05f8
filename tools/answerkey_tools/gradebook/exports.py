"""What a system's export of marks holds, whichever system wrote it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from answerkey.errors import InputError
from answerkey_tools.gradebook.scales import Scale
from answerkey_tools.gradebook.students import Student


@dataclass(frozen=True, eq=False)
class ExportRow:
    """One student's row."""

    id: str
    name: str
    cells: list[str]
    aliases: Sequence[str] = ()  # other cells that tell who it is, such as an address


@dataclass(frozen=True, eq=False)
class Column:
    """It holds one assignment's marks: numbers up to `most`, or the labels of a `scale`."""

    index: int
    heading: str
    assignment: str  # it is the same in every export of that assignment
    problems: Sequence[str]
    most: Decimal | None
    scale: Scale | None
    decimal_sign: str = "."

    def mark_for(self, share: Fraction) -> str:
        if self.scale:
            return self.scale.label_of(share)
        assert self.most
        decimals = max(2, len(str(self.most).partition(".")[2]))
        exact = self.most * share.numerator / share.denominator
        mark = min(
            exact.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP), self.most + Decimal("0.00")
        )
        return str(mark).replace(".", self.decimal_sign)


CellChanges = Mapping[ExportRow, Mapping[Column, str]]


class Export(ABC):
    entries: list[ExportRow]
    columns: list[Column]
    other_rows: dict[int, list[str]]  # such as a title or a total, by their numbers

    @abstractmethod
    def entries_of(self, student: Student) -> list[ExportRow] | None:
        """None if the student did not hand in through this system, so only a name can tell."""

    @abstractmethod
    def version_of(self, entry: ExportRow, column: Column) -> str:
        """It differs between two exports if the mark may have been entered again between them."""

    @abstractmethod
    def file_to_import(self, changes: CellChanges) -> bytes: ...

    @abstractmethod
    def advice(self, handed_in: Sequence[ExportRow]) -> Iterator[str]:
        """What the coach should know before importing."""

    def is_team(self, student: Student) -> bool:
        return False

    def notes_on(self, handed_in: Sequence[ExportRow]) -> dict[ExportRow, str]:
        """For those that were late, or are only drafts."""
        return {}


def require_even(rows: Mapping[int, list[str]], numbers: Iterable[int], width: int) -> None:
    for number in numbers:
        if len(rows[number]) != width:
            raise InputError(
                f"row {number} has another number of cells than the headings: export it again"
            )
