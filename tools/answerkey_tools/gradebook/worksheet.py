"""Matches the students to the rows of a system's export, and finds the marks that change."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePath

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools import console
from answerkey_tools.errors import CallError
from answerkey_tools.gradebook import canvas, moodle
from answerkey_tools.gradebook.exports import CellChanges, Column, Export, ExportRow
from answerkey_tools.gradebook.marks import StudentMarks
from answerkey_tools.gradebook.own_marks import Cell, OwnMarks, value_of
from answerkey_tools.gradebook.people import spellings_of
from answerkey_tools.gradebook.scales import Scale
from answerkey_tools.gradebook.students import Student
from answerkey_tools.gradebook.tables import table_of, text_in
from answerkey_tools.gradebook.words import listed

_FEWEST_COLUMNS = 4


class Worksheet:
    """It gives the students their real names. Every fault of the file shows when it is made."""

    def __init__(
        self,
        path: Path,
        problems: list[str],
        students: list[Student],
        asked: Sequence[str] = (),
        scale: Scale | None = None,
    ) -> None:
        if any(len(student.ids) > 1 for student in students):
            raise CallError("a worksheet is one assignment's: give only its download and problems")
        try:
            self.export = _export_in(console.read(str(path)), problems, students, asked, scale)
            self.entries = self._matched(students)
        except InputError as error:
            raise InputError(f"{quote(str(path), 200)}: {error}") from None
        self.unmatched = {student for student, entries in self.entries.items() if not entries}
        # A download's names have lost their apostrophes, or even their spaces.
        for student, entries in self.entries.items():
            if len(entries) == 1 and entries[0].name and not self.export.is_team(student):
                student.name, student.ids = entries[0].name, student.ids or [entries[0].id]

    @property
    def scale(self) -> Scale | None:
        return self.export.columns[0].scale

    def absent(self) -> list[ExportRow]:
        taken = {entry for entries in self.entries.values() for entry in entries}
        return [entry for entry in self.export.entries if entry not in taken]

    def cell_of(self, entry: ExportRow, column: Column) -> Cell:
        key, version = f"{column.assignment}/{entry.id}", self.export.version_of(entry, column)
        return Cell(key, value_of(entry.cells[column.index]), version)

    def changes(
        self, rows: list[StudentMarks], own: OwnMarks, *, replaces_any: bool
    ) -> CellChanges:
        """It notes them in `own`, and tells each row what the coach should know of it."""
        changes = defaultdict[ExportRow, dict[Column, str]](dict)
        statuses = self.export.notes_on(self._handed_in())
        for row in rows:
            entries = self.entries[row.student]
            notes = [statuses[entry] for entry in entries if entry in statuses]
            if row.student in self.unmatched:
                notes.append(
                    _("The worksheet has no one row for this student: enter the mark by hand.")
                )
            for entry in entries:
                for column in self.export.columns:
                    share, cell = row.share_in(column.problems), self.cell_of(entry, column)
                    ours = None if share is None else column.mark_for(share)
                    differs = ours is not None and value_of(ours) != cell.value
                    may_replace = not cell.value or replaces_any or own.has(cell)
                    if ours and differs and may_replace:
                        changes[entry][column] = ours
                    own.note(cell, value_of(ours) if ours and differs and may_replace else None)
                    if cell.value and (differs or ours is None):
                        who = f"{entry.name}: " if len(entries) > 1 else ""
                        old = entry.cells[column.index].strip()
                        notes.append(who + _on_old_mark(old, ours, is_replaced=may_replace))
                        row.has_coachs_mark |= not may_replace
            row.attention += dict.fromkeys(notes)
        return {entry: changes[entry] for entry in self.export.entries if entry in changes}

    def notes(self, changes: CellChanges, file: Path) -> Iterator[str]:
        headings = ", ".join(quote(column.heading, 80) for column in self.export.columns)
        yield _(
            "{file} has the rows that change under {headings}: {count}.",
            file=file,
            headings=headings,
            count=len(changes),
        )
        for column in self.export.columns:
            if column.scale and column.scale.is_even:
                yield _(
                    "Its labels need these percentages: {scale}. --scale sets others.",
                    scale=quote(str(column.scale), 200),
                )
        for number, cells in self.export.other_rows.items():
            text = quote(" ".join(filter(None, cells)))
            yield _(
                "Row {number} of the worksheet, {text}, is no student's.", number=number, text=text
            )
        if absent := [label_of(entry) for entry in self.absent()]:
            yield _("Matched to no hand-in, and left as they were: {names}.", names=listed(absent))
        yield from self.export.advice(self._handed_in())

    def _handed_in(self) -> list[ExportRow]:
        return [entry for one, entries in self.entries.items() if one.hand_ins for entry in entries]

    def _matched(self, students: list[Student]) -> dict[Student, list[ExportRow]]:
        """A row that two students would share is given to neither."""
        by_name = defaultdict[str, set[ExportRow]](set)
        for entry in self.export.entries:
            for name in (entry.name, label_of(entry), *entry.aliases):
                for spelling in spellings_of(name):
                    by_name[spelling].add(entry)

        def named_like(name: str) -> set[ExportRow]:
            return {entry for spelling in spellings_of(name) for entry in by_name[spelling]}

        def entries_of(student: Student) -> list[ExportRow]:
            if (entries := self.export.entries_of(student)) is not None:
                return entries
            named = named_like(student.name)
            return [*named] if len(named) == 1 else []

        found = {student: entries_of(student) for student in students}
        for student, entries in found.items():
            _require_one_person(student, entries, named_like)
        if not any(found.values()):
            raise InputError("none of the students is in it: take the one of this assignment")
        uses = Counter(entry for own in found.values() for entry in own)
        return {one: [entry for entry in own if uses[entry] == 1] for one, own in found.items()}


def _require_one_person(
    student: Student, entries: list[ExportRow], named_like: Callable[[str], set[ExportRow]]
) -> None:
    """The worksheet also knows those who handed in nothing, so it may show a wrong join."""
    for one in (one for one in student.hand_ins if not one.id and one.programs):
        if student.is_joined_by_name and len(namesakes := named_like(one.name)) > 1:
            labels = " or ".join(sorted(quote(label_of(entry), 200) for entry in namesakes))
            raise InputError(
                f"{quote(one.name, 200)} may be {labels}: rename that hand-in to one of them"
            )
        inside = (PurePath(part).stem for file in one.programs for part in file.path.parts)
        others = [entry for name in inside if not name.isdecimal() for entry in named_like(name)]
        if others and not (entries or one.loose):
            raise InputError(
                f"{quote(one.name, 200)} is not in it, and holds a program of "
                f"{quote(others[0].name, 200)}: move its students up, or give --student"
            )


def label_of(entry: ExportRow) -> str:
    return Student(entry.name, [entry.id]).label


def _export_in(
    data: bytes,
    problems: list[str],
    students: list[Student],
    asked: Sequence[str],
    scale: Scale | None,
) -> Export:
    text = text_in(data)
    table = table_of(text, _FEWEST_COLUMNS)
    if canvas.id_column_in(table):
        return canvas.CanvasGradebook(table, problems, scale, asked)
    if not moodle.participants_in(table):
        raise InputError("it is not a Moodle grading worksheet or a Canvas gradebook export")
    if asked:
        raise CallError("--column is for Canvas, and this worksheet is Moodle's")
    if len({len(cells) for cells in table.rows.values()}) > 1:
        # PHP leaves a quote single if it follows a backslash.
        mended = table_of(text.replace('\\"', '\\""'), _FEWEST_COLUMNS)
        table = min(table, mended, key=lambda one: len({len(cells) for cells in one.rows.values()}))
    return moodle.MoodleWorksheet(table, problems, scale, students)


def _on_old_mark(old: str, ours: str | None, *, is_replaced: bool) -> str:
    if ours is None:
        return _("The worksheet has {old}, which stays.", old=old)
    if is_replaced:
        return _("The worksheet has {old}, and {new} will replace it.", old=old, new=ours)
    return _(
        "The worksheet has {old}, which stays, since answerkey is not known to have written it. "
        "--replace-marks would put {new} there.",
        old=old,
        new=ours,
    )
