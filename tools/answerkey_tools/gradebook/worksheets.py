"""Fills in a copy of a Moodle worksheet or a Canvas export.

Their headings are in the site's language, so each column is known by what it holds.
"""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from answerkey.errors import InputError, quote
from answerkey.messages import _
from answerkey.text.unpack import kind_of
from answerkey_tools import console
from answerkey_tools.errors import CallError
from answerkey_tools.gradebook.marks import Row
from answerkey_tools.gradebook.people import spellings_of, words_of
from answerkey_tools.gradebook.students import Student
from answerkey_tools.hand_ins.layouts import System
from answerkey_tools.judge.source import text_of
from answerkey_tools.spreadsheets import inert, to_csv

_NUMBER = re.compile(r"\d{1,9}([.,]\d{1,9})?")
_PARTICIPANT = re.compile(r"\D+(\d+)\s*")
_FULL = 100

Cells = list[str]


@dataclass(frozen=True)
class _Column:
    index: int
    scale: str  # its maximum, or its labels from the lowest, one a line
    problems: Sequence[str]

    def grade(self, row: Row, decimal_sign: str) -> str:
        """The share that the points are of all that the row's problems could give."""
        points = Decimal(str(max(0, row.total or 0)))
        possible = sum(Decimal(str(mark.task.max_points)) for mark in row.marks)
        share = points / possible
        if not _NUMBER.fullmatch(self.scale):
            labels = self.scale.splitlines()
            return labels[int(points * (len(labels) - 1) // possible)].strip()
        most = Decimal(self.scale.replace(",", "."))
        decimals = max(2, len(str(most).partition(".")[2]))
        return f"{share * most:.{decimals}f}".replace(".", decimal_sign)


class Worksheet:
    """Every fault of the file shows when it is made, before any program runs."""

    def __init__(
        self, path: Path, problems: list[str], column: str | None, students: list[Student]
    ) -> None:
        try:
            self.table, self.delimiter = _table(console.read(str(path)))
            found = [_PARTICIPANT.fullmatch(cells[0]) for cells in self.table[1:]]
            self.system = System.MOODLE if found and all(found) else System.CANVAS
            if self.system is System.MOODLE:
                self.ids = {at: match[1] for at, match in enumerate(found, 1) if match}
                self.columns = [_moodle_column(self.table[1:], problems)]
            else:
                self.ids = _canvas_ids(self.table)
                self.columns = _canvas_columns(self.table, min(self.ids), problems, column)
            self.names = {
                at: self.table[at][: min(c.index for c in self.columns)] for at in self.ids
            }
            if any(len(student.ids) > 1 for student in students):
                raise CallError(
                    "a worksheet is one assignment's: give only its download and problems"
                )
            self.places = self._places(students)
        except InputError as error:
            raise InputError(f"{quote(str(path), 200)}: {error}") from None

    @property
    def headings(self) -> list[str]:
        return [self.table[0][column.index] for column in self.columns]

    def absent(self) -> list[str]:
        taken = {at for places in self.places.values() for at in places}
        name = 1 if self.system is System.MOODLE else 0
        return [f"{self.table[at][name]} ({self.ids[at]})" for at in self.ids if at not in taken]

    def add_attention(self, rows: list[Row]) -> None:
        for row in rows:
            if not self.places[row.student]:
                row.attention.append(
                    _("The worksheet has no one row for this student: enter the mark by hand.")
                )
            for at, index, grade in self._grades(row):
                if (old := self.table[at][index].strip()) and _value_of(old) != _value_of(grade):
                    row.attention.append(
                        _("The worksheet had {old}, and now has {new}.", old=old, new=grade)
                    )

    def filled(self, rows: list[Row]) -> bytes:
        table = [[*cells] for cells in self.table]
        for at, names in self.names.items():
            table[at][: len(names)] = (
                c if _NUMBER.fullmatch(c[1:]) or c == "-" else inert(c) for c in names
            )
        for row in rows:
            for at, index, grade in self._grades(row):
                table[at][index] = grade
        if self.system is System.CANVAS:
            return to_csv(table, self.delimiter).encode("utf-8-sig")
        # Moodle would take a backslash before a quote as an escape, and lose count of the cells.
        safe = ([re.sub(r'\\(?="|\Z)', r"\\ ", cell) for cell in cells] for cells in table)
        return to_csv(safe).encode("utf-8-sig")

    def _grades(self, row: Row) -> Iterator[tuple[int, int, str]]:
        """Each cell to fill in for a student, by its row and column."""
        for column in self.columns:
            sign = "," if self.system is System.CANVAS and "," in column.scale else "."
            own = Row(row.student, [m for m in row.marks if m.task.name in column.problems])
            for at in self.places[row.student] if own.is_complete else ():
                yield at, column.index, column.grade(own, sign)

    def _places(self, students: list[Student]) -> dict[Student, list[int]]:
        """Each student's rows. A row that two would share is given to neither."""
        by_id = {number: at for at, number in self.ids.items()}
        by_name, by_team = (defaultdict[str, set[int]](set) for _kind in range(2))
        for at, cells in self.names.items():
            for index, cell in enumerate(cells):
                for spelling in spellings_of(cell):
                    (by_team if index > 1 else by_name)[spelling].add(at)

        def places(student: Student) -> list[int]:
            aliases = (alias for one in student.hand_ins for alias in one.aliases)
            own = {spelling for name in (student.name, *aliases) for spelling in spellings_of(name)}
            named, team = ({at for one in own for at in by[one]} for by in (by_name, by_team))
            is_moodles = any(one.system is System.MOODLE for one in student.hand_ins)
            if is_moodles and self.system is System.MOODLE and team and not named:
                return sorted(team)  # a team has its group's ID, which is no participant's
            if student.ids and not (is_moodles and self.system is System.CANVAS):
                return [by_id[number] for number in student.ids if number in by_id]
            return [*(named | team)] if len(named | team) == 1 else []

        found = {student: places(student) for student in students}
        if not any(found.values()):
            raise InputError("none of the students is in it: take the one of this assignment")
        uses = Counter(at for own in found.values() for at in own)
        return {student: [at for at in own if uses[at] == 1] for student, own in found.items()}


def _table(data: bytes) -> tuple[list[Cells], str]:
    if kind := kind_of(data):
        raise InputError(f"it is {kind}: give the CSV file that Moodle or Canvas exports")
    text = re.sub(r"\A(sep=.)?\n+", "", text_of(data, "cp1252"))  # Excel's line for the delimiter
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    csv.field_size_limit(max(len(text), 1 << 20))  # a cell may hold a student's online text
    # PHP leaves a quote single if it follows a backslash.
    for spelling in (text, text.replace('\\"', '\\""')):
        table = [
            cells for cells in csv.reader(io.StringIO(spelling), delimiter=delimiter) if any(cells)
        ]
        uneven = [number for number, cells in enumerate(table, 1) if len(cells) != len(table[0])]
        if table and not uneven:
            return table, delimiter
    fault = (
        f"row {uneven[0]} has another number of cells than the headings" if table else "it is empty"
    )
    raise InputError(f"{fault}: export it again")


def _moodle_column(rows: list[Cells], problems: list[str]) -> _Column:
    """The grade stands just before the maximum or the scale, which is the same in every row."""
    for index in range(len(rows[0]) - 1, 1, -1):
        scale = rows[0][index].strip()
        labels = [label.strip() for label in scale.splitlines()]
        grades = {cells[index - 1].strip() for cells in rows} - {""}
        is_maximum = _is_maximum(scale) and all(map(_NUMBER.fullmatch, grades))
        is_scale = len(labels) > 1 and grades <= set(labels)
        if (is_maximum or is_scale) and all(cells[index].strip() == scale for cells in rows):
            return _Column(index - 1, scale, problems)
    raise InputError(
        "no column has the maximum grade: give the assignment a grade, and export it again"
    )


def _canvas_ids(table: list[Cells]) -> dict[int, str]:
    for index in range(1, min(3, len(table[0]))):  # after the name, which may take two columns
        if ids := {
            at: cells[index] for at, cells in enumerate(table) if at and cells[index].isdecimal()
        }:
            return ids
    raise InputError("it is not a Moodle grading worksheet or a Canvas gradebook export")


def _canvas_columns(
    table: list[Cells], first: int, problems: list[str], asked: str | None
) -> list[_Column]:
    """The rows before `first` end with the points possible."""
    headings, possible = table[0], table[first - 1]
    if first == 1:
        raise InputError(
            "it is not a Moodle grading worksheet, and has no row of Canvas's points possible"
        )
    found = [index for index, cell in enumerate(possible) if _is_maximum(cell.strip())]
    if not found and not asked:  # Canvas makes a new assignment of it
        for cells in table:
            cells.append("")
        headings[-1], possible[-1] = ", ".join(problems), str(_FULL * len(problems))
        return [_Column(len(headings) - 1, possible[-1], problems)]
    named = [[at for at in found if _names(headings[at], name)] for name in problems]
    if (
        not asked
        and all(len(one) == 1 for one in named)
        and len({one[0] for one in named}) == len(named)
    ):
        return [
            _Column(at, possible[at].strip(), [name])
            for [at], name in zip(named, problems, strict=True)
        ]
    fitting = [at for at in found if (asked or "").casefold() in headings[at].casefold()]
    if len(fitting) != 1:
        choices = ", ".join(quote(headings[at], 80) for at in fitting or found)
        raise CallError(f"give --column a part of one assignment's heading: {choices}")
    return [_Column(fitting[0], possible[fitting[0]].strip(), problems)]


def _is_maximum(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) and cell.strip("0.,"))


def _names(heading: str, problem: str) -> bool:
    """Each word of the problem's name must be there, whole or as `mex` is."""
    words = [word for word in words_of(heading) if len(word) >= 3]
    parts = re.split(r"[\W_]+", problem.casefold())
    return all(any(part.startswith(word) for word in words) for part in parts)


def _value_of(grade: str) -> Decimal | str:
    return Decimal(grade.replace(",", ".")) if _NUMBER.fullmatch(grade) else grade
