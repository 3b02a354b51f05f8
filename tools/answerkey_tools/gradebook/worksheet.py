"""Matches the students to the rows of a system's export, and finds the marks that change."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path, PurePath

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools import console
from answerkey_tools.errors import CallError
from answerkey_tools.gradebook import canvas, moodle
from answerkey_tools.gradebook.exports import CellChanges, Column, Export, ExportRow
from answerkey_tools.gradebook.mark_history import Cell, MarkHistory, normalize_mark
from answerkey_tools.gradebook.marks import StudentMarks
from answerkey_tools.gradebook.person_names import spellings_of
from answerkey_tools.gradebook.scales import Scale
from answerkey_tools.gradebook.students import Student
from answerkey_tools.gradebook.tables import parse_table, text_in
from answerkey_tools.gradebook.wording import shortened_list

_MIN_COLUMNS = 4


class Worksheet:
    def __init__(
        self,
        path: Path,
        problems: list[str],
        students: list[Student],
        column_args: Sequence[str] = (),
        scale: Scale | None = None,
    ) -> None:
        """Raises for every fault of the file, and gives the students the names that it has."""
        if any(len(student.ids) > 1 for student in students):
            raise CallError("a worksheet is one assignment's: give only its download and problems")
        try:
            text = text_in(console.read(str(path)))
            self.export = _parse_export(text, problems, students, column_args, scale)
            self.entries = self._match_students(students)
        except InputError as error:
            raise InputError(f"{quote(str(path), 200)}: {error}") from None
        self.unmatched = {student for student, entries in self.entries.items() if not entries}
        # A download's names have lost their apostrophes, or even their spaces.
        for student, entries in self.entries.items():
            if len(entries) == 1 and entries[0].name and not self.export.is_team(student):
                student.name = entries[0].name
                student.ids = student.ids or [entries[0].id]

    @property
    def scale(self) -> Scale | None:
        return self.export.columns[0].scale

    def absent_entries(self) -> list[ExportRow]:
        matched = {entry for entries in self.entries.values() for entry in entries}
        return [entry for entry in self.export.entries if entry not in matched]

    def cell_of(self, entry: ExportRow, column: Column) -> Cell:
        value = normalize_mark(entry.cells[column.index])
        return Cell(f"{column.assignment}/{entry.id}", value, self.export.version_of(entry, column))

    def fill_in(
        self, rows: list[StudentMarks], history: MarkHistory, *, replaces_any: bool
    ) -> CellChanges:
        """Returns the cells that change, records them in `history`, and adds notes to the rows."""
        changes = defaultdict[ExportRow, dict[Column, str]](dict)
        statuses = self.export.status_notes(self._entries_with_hand_ins())
        for row in rows:
            entries = self.entries[row.student]
            notes = [statuses[entry] for entry in entries if entry in statuses]
            if row.student in self.unmatched:
                notes.append(
                    _("The worksheet has no one row for this student: enter the mark by hand.")
                )
            for entry, column in product(entries, self.export.columns):
                cell = self.cell_of(entry, column)
                share = row.share_in(column.problems)
                new = None if share is None else column.mark_for(share)
                differs = new is None or normalize_mark(new) != cell.value
                may_replace = not cell.value or replaces_any or history.is_ours(cell)
                if new and differs and may_replace:
                    changes[entry][column] = new
                    history.record(cell, normalize_mark(new))
                else:
                    history.record(cell, None)
                if cell.value and differs:
                    member = f"{entry.name}: " if len(entries) > 1 else ""
                    old = entry.cells[column.index].strip()
                    notes.append(member + _old_mark_note(old, new, is_replaced=may_replace))
                    if not may_replace:
                        row.keeps_coach_mark = True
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
            if column.scale and column.scale.is_evenly_spaced:
                yield _(
                    "Its labels need these percentages: {scale}. --scale sets others.",
                    scale=quote(str(column.scale), 200),
                )
        for number, cells in self.export.other_rows.items():
            text = quote(" ".join(filter(None, cells)))
            yield _(
                "Row {number} of the worksheet, {text}, is no student's.", number=number, text=text
            )
        if absent := self.absent_entries():
            names = shortened_list([entry.label for entry in absent])
            yield _("Matched to no hand-in, and left as they were: {names}.", names=names)
        yield from self.export.import_advice(self._entries_with_hand_ins())

    def _entries_with_hand_ins(self) -> list[ExportRow]:
        students = (student for student in self.entries if student.hand_ins)
        return [entry for student in students for entry in self.entries[student]]

    def _match_students(self, students: list[Student]) -> dict[Student, list[ExportRow]]:
        """Returns each student's rows. A row that two students would share is given to neither."""
        by_spelling = defaultdict[str, set[ExportRow]](set)
        for entry in self.export.entries:
            for name in (entry.name, entry.label, *entry.aliases):
                for spelling in spellings_of(name):
                    by_spelling[spelling].add(entry)

        def find_by_name(name: str) -> set[ExportRow]:
            return {entry for spelling in spellings_of(name) for entry in by_spelling[spelling]}

        matches = {}
        for student in students:
            entries = self.export.entries_of(student)
            if entries is None:
                namesakes = find_by_name(student.name)
                entries = [*namesakes] if len(namesakes) == 1 else []
            _require_one_person(student, entries, find_by_name)
            matches[student] = entries
        if not any(matches.values()):
            raise InputError("none of the students is in it: take the one of this assignment")
        uses = Counter(entry for entries in matches.values() for entry in entries)
        return {
            student: [entry for entry in entries if uses[entry] == 1]
            for student, entries in matches.items()
        }


def _require_one_person(
    student: Student, entries: list[ExportRow], find_by_name: Callable[[str], set[ExportRow]]
) -> None:
    """Refuses a hand-in that fits two namesakes in the worksheet, or holds other students."""
    for hand_in in student.hand_ins:
        if hand_in.id or not hand_in.programs:
            continue
        namesakes = find_by_name(hand_in.name)
        if student.is_joined_by_name and len(namesakes) > 1:
            labels = " or ".join(sorted(quote(entry.label, 200) for entry in namesakes))
            raise InputError(
                f"{quote(hand_in.name, 200)} may be {labels}: rename that hand-in to one of them"
            )
        stems = (PurePath(part).stem for file in hand_in.programs for part in file.path.parts)
        others = [entry for stem in stems if not stem.isdecimal() for entry in find_by_name(stem)]
        if others and not (entries or hand_in.loose_files):
            raise InputError(
                f"{quote(hand_in.name, 200)} is not in it, and holds a program of "
                f"{quote(others[0].name, 200)}: move its students up, or give --student"
            )


def _parse_export(
    text: str,
    problems: list[str],
    students: list[Student],
    column_args: Sequence[str],
    scale: Scale | None,
) -> Export:
    table = parse_table(text, _MIN_COLUMNS)
    if canvas.find_id_heading(table):
        return canvas.CanvasGradebook(table, problems, scale, column_args)
    if not moodle.find_participant_ids(table):
        raise InputError("it is not a Moodle grading worksheet or a Canvas gradebook export")
    if column_args:
        raise CallError("--column is for Canvas, and this worksheet is Moodle's")
    if len(table.widths) > 1:
        # PHP does not double a quote that follows a backslash.
        repaired = parse_table(text.replace('\\"', '\\""'), _MIN_COLUMNS)
        if len(repaired.widths) < len(table.widths):
            table = repaired
    return moodle.MoodleWorksheet(table, problems, scale, students)


def _old_mark_note(old: str, new: str | None, *, is_replaced: bool) -> str:
    if new is None:
        return _("The worksheet has {old}, which stays.", old=old)
    if is_replaced:
        return _("The worksheet has {old}, and {new} will replace it.", old=old, new=new)
    return _(
        "The worksheet has {old}, which stays, since answerkey is not known to have written it. "
        "--replace-marks would put {new} there.",
        old=old,
        new=new,
    )
