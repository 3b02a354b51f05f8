"""Defines what a learning system's export of marks holds, whichever system wrote it."""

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
    """One student's row in an export. The code calls it an entry."""

    id: str
    name: str
    cells: list[str]
    aliases: Sequence[str] = ()  # Other cells may also identify the student, such as an address.

    @property
    def label(self) -> str:
        return Student(self.name, [self.id]).label


@dataclass(frozen=True, eq=False)
class Column:
    """One assignment's column, which holds numbers up to `maximum`, or the labels of `scale`."""

    index: int
    heading: str
    assignment: str  # This key is the same in every export of the assignment.
    problems: Sequence[str]
    maximum: Decimal | None
    scale: Scale | None
    decimal_sign: str = "."

    def mark_for(self, share: Fraction) -> str:
        if self.scale:
            return self.scale.label_of(share)
        assert self.maximum
        decimals = max(2, len(str(self.maximum).partition(".")[2]))
        exact = self.maximum * share.numerator / share.denominator
        rounded = exact.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
        mark = min(rounded, self.maximum + Decimal("0.00"))  # The sum has at least two decimals.
        return str(mark).replace(".", self.decimal_sign)


CellChanges = Mapping[ExportRow, Mapping[Column, str]]


class Export(ABC):
    """Each system's export is a subclass, and `worksheet._parse_export` chooses among them."""

    entries: list[ExportRow]
    columns: list[Column]
    other_rows: dict[int, list[str]]  # Rows such as a title or a total are here, by number.

    @abstractmethod
    def entries_of(self, student: Student) -> list[ExportRow] | None:
        """Returns None if the student used another system, so that only a name can match."""

    @abstractmethod
    def version_of(self, entry: ExportRow, column: Column) -> str:
        """Returns a text that changes between exports if the mark may have been entered again."""

    @abstractmethod
    def file_to_import(self, changes: CellChanges) -> bytes: ...

    @abstractmethod
    def import_advice(self, handed_in: Sequence[ExportRow]) -> Iterator[str]:
        """Yields what the coach should know before importing."""

    def is_team(self, student: Student) -> bool:
        return False

    def status_notes(self, handed_in: Sequence[ExportRow]) -> dict[ExportRow, str]:
        """Returns a note for each hand-in that was late, or is only a draft."""
        return {}


def require_width(rows: Mapping[int, list[str]], numbers: Iterable[int], width: int) -> None:
    for number in numbers:
        if len(rows[number]) != width:
            raise InputError(
                f"row {number} has another number of cells than the headings: export it again"
            )
