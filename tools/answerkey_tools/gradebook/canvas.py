"""Canvas's gradebook export, and the names under which Canvas takes feedback."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools.digests import digest_of
from answerkey_tools.errors import CallError
from answerkey_tools.gradebook.exports import CellChanges, Column, Export, ExportRow, require_even
from answerkey_tools.gradebook.people import words_of
from answerkey_tools.gradebook.problem_names import has_whole, is_named_after
from answerkey_tools.gradebook.scales import Scale
from answerkey_tools.gradebook.students import Student
from answerkey_tools.gradebook.tables import CsvTable, number_in
from answerkey_tools.hand_ins.kinds import Kind
from answerkey_tools.hand_ins.layouts import HandIn, Layout
from answerkey_tools.spreadsheets import inert, to_csv

_ASSIGNMENTS_ID = re.compile(r" \(\d+\)$")
_ID_COLUMNS = (1, 2)  # after the name, which may take two columns
_POINTS_OF_A_NEW_COLUMN = 100  # for each problem


def reply_name(hand_in: HandIn) -> str | None:
    """Canvas shows a reply under the name of the student's own file, which must open as text.

    A text entry has no file to reply to.
    """
    texts = {str(file.path) for file in hand_in.files if file.kind in {Kind.SOURCE, Kind.HEADER}}
    for key, own in hand_in.replies.items():
        if own in texts and not own.endswith(".html"):
            return f"{key}feedback.txt"
    return None


def id_column_in(table: CsvTable) -> tuple[int, int] | None:
    """The number of the row of headings, and the index of its `ID`."""
    for number, cells in table.rows.items():
        for index in _ID_COLUMNS:
            if cells[index : index + 1] == ["ID"]:
                return number, index
    return None


class CanvasGradebook(Export):
    def __init__(
        self, table: CsvTable, problems: list[str], scale: Scale | None, asked: Sequence[str]
    ) -> None:
        found = id_column_in(table)
        assert found
        top, id_index = found
        self.headings, self.delimiter = table.rows[top], table.delimiter
        students = {
            number: cells
            for number, cells in table.rows.items()
            if number > top and "".join(cells[id_index : id_index + 1]).strip().isdecimal()
        }
        # Rows on how the marks are posted stand before that of the points possible.
        preamble = [number for number in table.rows if top < number < min(students, default=0)]
        if not (preamble and table.rows[preamble[-1]][0].strip()):
            raise InputError("it has no row of Canvas's points possible: export it again")
        require_even(table.rows, [preamble[-1], *students], len(self.headings))
        self.possible = table.rows[preamble[-1]]
        known = {top, *preamble, *students}
        self.other_rows = {n: cells for n, cells in table.rows.items() if n not in known}
        if "Section" not in self.headings:
            raise InputError("it has no column `Section`, which Canvas needs: export it again")
        self.personal = self.headings.index("Section") + 1  # the columns that say who it is
        self.entries = [
            ExportRow(
                cells[id_index].strip(),
                ", ".join(cells[:id_index]).strip(),
                cells,
                cells[id_index + 1 : self.personal - 1],
            )
            for cells in students.values()
        ]
        chosen = self._chosen(problems, asked)
        self.columns = [self._column(index, own, scale) for index, own in chosen.items()]
        self._version_of = cache(
            lambda index: digest_of([one.cells[index] for one in self.entries])
        )

    def entries_of(self, student: Student) -> list[ExportRow] | None:
        ids = {one.id for one in student.hand_ins_from(Layout.CANVAS)}
        return [entry for entry in self.entries if entry.id in ids] if ids else None

    def version_of(self, entry: ExportRow, column: Column) -> str:
        """Canvas does not say when a mark was entered, so the whole column stands for that."""
        return self._version_of(column.index)

    def file_to_import(self, changes: CellChanges) -> bytes:
        """An empty cell would erase a mark, so one that does not change is sent as it is."""
        changed = [one for one in self.columns if any(one in marks for marks in changes.values())]
        columns = changed or self.columns
        rows = [
            [*cells[: self.personal], *(cells[one.index] for one in columns)]
            for cells in (self.headings, self.possible)
        ]
        for entry, marks in changes.items():
            who = map(inert, entry.cells[: self.personal])
            rows.append([*who, *(marks.get(one, entry.cells[one.index]) for one in columns)])
        return to_csv(rows, self.delimiter).encode("utf-8-sig")

    def advice(self, handed_in: Sequence[ExportRow]) -> Iterator[str]:
        yield _("Import it before you change a mark in Canvas, or else export and run again.")

    def _chosen(self, problems: list[str], asked: Sequence[str]) -> dict[int, list[str]]:
        """The problems whose marks go to each column."""
        titles = {
            index: _ASSIGNMENTS_ID.sub("", self.headings[index])
            for index, points in enumerate(self.possible)
            if index >= self.personal
            and (
                number_in(points) is not None
                or (not points and _ASSIGNMENTS_ID.search(self.headings[index]))
            )
        }
        if not (titles or asked):
            return {self._new_column(problems): problems}
        texts, chosen = _texts_by_problem(asked, problems), defaultdict[int, list[str]](list)
        for name in problems:
            text = texts.get(name) or texts.get("")
            exact = [at for at in titles if words_of(titles[at]) == words_of(text or name)]
            fitting = exact or [
                at
                for at in titles
                if (
                    has_whole(self.headings[at], text) if text else is_named_after(titles[at], name)
                )
            ]
            if len(fitting) != 1:
                choices = ", ".join(quote(self.headings[at], 80) for at in fitting or titles)
                raise CallError(
                    f"give --column words of the heading for {name}: {choices or 'it has none'}"
                )
            chosen[fitting[0]].append(name)
        return chosen

    def _new_column(self, problems: list[str]) -> int:
        """Canvas makes an assignment of it."""
        self.headings.append(", ".join(problems))
        self.possible.append(str(_POINTS_OF_A_NEW_COLUMN * len(problems)))
        for entry in self.entries:
            entry.cells.append("")
        return len(self.headings) - 1

    def _column(self, index: int, problems: list[str], scale: Scale | None) -> Column:
        heading, points = self.headings[index], self.possible[index]
        most = number_in(points) or Decimal(0)
        if not (most or scale):
            raise InputError(
                f"{quote(heading, 80)} is worth 0 points, so every mark would be 0. Give it points "
                "in Canvas and export it again, or give --scale, as in 0=0,5=50,10=100"
            )
        if scale and most and all(number_in(label) is not None for label in scale.least):
            scale.require_numbers_up_to(most)
        sign = "," if re.search(r",\d*$", points) else "."
        return Column(index, heading, _ASSIGNMENTS_ID.sub("", heading), problems, most, scale, sign)


def _texts_by_problem(asked: Sequence[str], problems: list[str]) -> dict[str, str]:
    """A text with no problem before it is for all the others."""
    texts: dict[str, str] = {}
    for one in asked:
        name, _sign, text = one.partition("=")
        name, text = (name, text) if text and name in problems else ("", one)
        if texts.setdefault(name, text) != text:
            raise CallError("--column is given twice: write each as PROBLEM=TEXT")
    return texts
