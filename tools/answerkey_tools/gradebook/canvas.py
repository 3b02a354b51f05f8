"""Parses Canvas's gradebook export, and names the feedback files that Canvas takes back."""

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
from answerkey_tools.gradebook.exports import CellChanges, Column, Export, ExportRow, require_width
from answerkey_tools.gradebook.person_names import words_of
from answerkey_tools.gradebook.problem_names import contains_name, is_named_after
from answerkey_tools.gradebook.scales import Scale
from answerkey_tools.gradebook.students import Student
from answerkey_tools.gradebook.tables import CsvTable, parse_number
from answerkey_tools.hand_ins.kinds import Kind
from answerkey_tools.hand_ins.layouts import HandIn, Layout
from answerkey_tools.spreadsheets import escape_formula, to_csv

_ASSIGNMENT_ID = re.compile(r" \(\d+\)$")
_ID_COLUMNS = (1, 2)  # The ID follows the name, which may take two columns.
_NEW_COLUMN_POINTS_PER_PROBLEM = 100


def feedback_name(hand_in: HandIn) -> str | None:
    """Returns None unless the student uploaded a source file.

    Canvas shows feedback under the name of the student's own file, which must open as text.
    """
    texts = {str(file.path) for file in hand_in.files if file.kind in {Kind.SOURCE, Kind.HEADER}}
    for prefix, filename in hand_in.uploads.items():
        if filename in texts and not filename.endswith(".html"):
            return f"{prefix}feedback.txt"
    return None


def find_id_heading(table: CsvTable) -> tuple[int, int] | None:
    """Returns the row's number and the column's index of the heading `ID`."""
    for number, cells in table.rows.items():
        for index in _ID_COLUMNS:
            if cells[index : index + 1] == ["ID"]:
                return number, index
    return None


class CanvasGradebook(Export):
    def __init__(
        self, table: CsvTable, problems: list[str], scale: Scale | None, column_args: Sequence[str]
    ) -> None:
        id_heading = find_id_heading(table)
        assert id_heading
        top, id_index = id_heading
        self.headings = table.rows[top]
        self.delimiter = table.delimiter
        students = {
            number: cells
            for number, cells in table.rows.items()
            if number > top and "".join(cells[id_index : id_index + 1]).strip().isdecimal()
        }
        # The row of the points possible comes after any rows on how the marks are posted.
        preamble = [number for number in table.rows if top < number < min(students, default=0)]
        if not (preamble and table.rows[preamble[-1]][0].strip()):
            raise InputError("it has no row of Canvas's points possible: export it again")
        require_width(table.rows, [preamble[-1], *students], len(self.headings))
        self.points_possible = table.rows[preamble[-1]]
        self.other_rows = table.rows_except({top, *preamble, *students})
        if "Section" not in self.headings:
            raise InputError("it has no column `Section`, which Canvas needs: export it again")
        self.identity_width = self.headings.index("Section") + 1  # These columns name the student.
        self.entries = [
            ExportRow(
                cells[id_index].strip(),
                ", ".join(cells[:id_index]).strip(),
                cells,
                cells[id_index + 1 : self.identity_width - 1],
            )
            for cells in students.values()
        ]
        chosen = self._choose_columns(problems, column_args)
        self.columns = [self._make_column(index, names, scale) for index, names in chosen.items()]
        self._column_digest = cache(
            lambda index: digest_of([entry.cells[index] for entry in self.entries])
        )

    def entries_of(self, student: Student) -> list[ExportRow] | None:
        ids = {hand_in.id for hand_in in student.hand_ins_from(Layout.CANVAS)}
        return [entry for entry in self.entries if entry.id in ids] if ids else None

    def version_of(self, entry: ExportRow, column: Column) -> str:
        """Canvas does not say when a mark was entered, so the column's digest is the version."""
        return self._column_digest(column.index)

    def file_to_import(self, changes: CellChanges) -> bytes:
        """An empty cell would erase a mark, so an unchanged mark is sent back as it is."""
        changed = {column for marks in changes.values() for column in marks}
        columns = [column for column in self.columns if column in changed] or self.columns
        rows = [
            [*cells[: self.identity_width], *(cells[column.index] for column in columns)]
            for cells in (self.headings, self.points_possible)
        ]
        for entry, marks in changes.items():
            identity = map(escape_formula, entry.cells[: self.identity_width])
            values = (marks.get(column, entry.cells[column.index]) for column in columns)
            rows.append([*identity, *values])
        return to_csv(rows, self.delimiter).encode("utf-8-sig")

    def import_advice(self, handed_in: Sequence[ExportRow]) -> Iterator[str]:
        yield _("Import it before you change a mark in Canvas, or else export and run again.")

    def _choose_columns(
        self, problems: list[str], column_args: Sequence[str]
    ) -> dict[int, list[str]]:
        """Returns the problems whose marks go to each column, by the column's index."""
        titles = {
            index: _ASSIGNMENT_ID.sub("", self.headings[index])
            for index, points in enumerate(self.points_possible)
            if index >= self.identity_width
            and (
                parse_number(points) is not None
                or (not points and _ASSIGNMENT_ID.search(self.headings[index]))
            )
        }
        if not (titles or column_args):
            return {self._add_column(problems): problems}
        texts = _parse_column_args(column_args, problems)
        chosen = defaultdict[int, list[str]](list)
        for name in problems:
            text = texts.get(name) or texts.get("")
            matches = [
                index for index in titles if words_of(titles[index]) == words_of(text or name)
            ]
            if not matches and text:
                matches = [index for index in titles if contains_name(self.headings[index], text)]
            elif not matches:
                matches = [index for index in titles if is_named_after(titles[index], name)]
            if len(matches) != 1:
                choices = ", ".join(quote(self.headings[index], 80) for index in matches or titles)
                raise CallError(
                    f"give --column words of the heading for {name}: {choices or 'it has none'}"
                )
            chosen[matches[0]].append(name)
        return chosen

    def _add_column(self, problems: list[str]) -> int:
        """Appends a column, from which Canvas makes a new assignment, and returns its index."""
        self.headings.append(", ".join(problems))
        self.points_possible.append(str(_NEW_COLUMN_POINTS_PER_PROBLEM * len(problems)))
        for entry in self.entries:
            entry.cells.append("")
        return len(self.headings) - 1

    def _make_column(self, index: int, problems: list[str], scale: Scale | None) -> Column:
        heading, points = self.headings[index], self.points_possible[index]
        maximum = parse_number(points) or Decimal(0)
        if not (maximum or scale):
            raise InputError(
                f"{quote(heading, 80)} is worth 0 points, so every mark would be 0. Give it points "
                "in Canvas and export it again, or give --scale, as in 0=0,5=50,10=100"
            )
        if scale and maximum and scale.is_numeric:
            scale.require_numbers_up_to(maximum)
        decimal_sign = "," if re.search(r",\d*$", points) else "."
        assignment = _ASSIGNMENT_ID.sub("", heading)
        return Column(index, heading, assignment, problems, maximum, scale, decimal_sign)


def _parse_column_args(column_args: Sequence[str], problems: list[str]) -> dict[str, str]:
    """Returns each problem's `--column` text. The text for all other problems is under ""."""
    texts: dict[str, str] = {}
    for argument in column_args:
        name, _sign, text = argument.partition("=")
        if not (text and name in problems):
            name, text = "", argument
        if texts.setdefault(name, text) != text:
            raise CallError("--column is given twice: write each as PROBLEM=TEXT")
    return texts
