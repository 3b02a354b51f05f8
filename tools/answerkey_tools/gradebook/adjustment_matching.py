"""Finds the student that each of the coach's adjustments is for."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.gradebook.adjustments import Adjustment
from answerkey_tools.gradebook.exports import ExportRow
from answerkey_tools.gradebook.person_names import spellings_of
from answerkey_tools.gradebook.students import Student
from answerkey_tools.gradebook.worksheet import Worksheet
from answerkey_tools.judge.task import Task

Person = Student | ExportRow  # A row stands for someone who handed in nothing, or only in a team.


def assign_adjustments(
    adjustments: Sequence[Adjustment], students: list[Student], sheet: Worksheet | None
) -> None:
    """Sets each student's adjustments, and adds to `students` anyone who is only in the sheet."""
    names = _names_by_person(students, sheet)
    by_person = defaultdict[Person, list[Adjustment]](list)
    # An adjustment for one problem comes last, so that it overrides one for all problems.
    for adjustment in sorted(adjustments, key=lambda adjustment: bool(adjustment.problem)):
        earlier = by_person[_find_person(adjustment, names)]
        for other in earlier:
            if other.problem == adjustment.problem and None not in {
                other.points,
                adjustment.points,
            }:
                raise InputError(f"{adjustment.location}: an earlier row already sets these points")
        earlier.append(adjustment)
    for student in students:
        student.adjustments = by_person.get(student, [])
    for person, personal in by_person.items():
        if sheet and isinstance(person, ExportRow):
            student = _make_student(person, sheet)
            student.adjustments = [*student.adjustments, *personal]
            students.append(student)


def require_within_max_points(adjustments: Iterable[Adjustment], tasks: Sequence[Task]) -> None:
    for adjustment in adjustments:
        for task in tasks:
            if adjustment.applies_to(task.name) and (adjustment.points or 0) > (
                task.max_points or 0
            ):
                raise InputError(
                    f"{adjustment.location}: {adjustment.points:g} is more than the "
                    f"{task.max_points} points of {task.name}"
                )


def _names_by_person(students: list[Student], sheet: Worksheet | None) -> dict[Person, set[str]]:
    def names_of(entry: ExportRow) -> set[str]:
        return {entry.name, entry.id, entry.label, *entry.aliases}

    names: dict[Person, set[str]] = {}
    for student in students:
        downloaded = (hand_in.name for hand_in in student.hand_ins)
        names[student] = {student.name, student.label, *student.ids, *downloaded}
        if sheet:
            for entry in sheet.entries[student]:
                person = entry if sheet.export.is_team(student) else student
                names.setdefault(person, set()).update(names_of(entry))
    if sheet:
        names |= {entry: names_of(entry) for entry in sheet.absent_entries()}
    return names


def _find_person(adjustment: Adjustment, names: dict[Person, set[str]]) -> Person:
    matches = [person for person in names if adjustment.student in names[person]]
    if not matches:
        spellings = spellings_of(adjustment.student)
        matches = [
            person
            for person in names
            if any(spellings & spellings_of(name) for name in names[person])
        ]
    if len(matches) == 1:
        return matches[0]
    subject = f"{adjustment.location}: {quote(adjustment.student, 200)}"
    if matches:
        labels = ", ".join(quote(person.label, 200) for person in matches[:5])
        raise InputError(f"{subject} matches several students. Write one of {labels}")
    labels_by_name = {person.name.casefold(): person.label for person in names}
    closest = get_close_matches(adjustment.student.casefold(), labels_by_name, 1)
    hint = f". Is it {quote(labels_by_name[closest[0]], 200)}?" if closest else ""
    raise InputError(f"{subject} matches no student{hint}")


def _make_student(entry: ExportRow, sheet: Worksheet) -> Student:
    """Gives the row to a new student. A team's member keeps the team's programs and adjustments."""
    student = Student(entry.name, [entry.id])
    for team, entries in sheet.entries.items():
        if entry in entries:
            entries.remove(entry)
            student = replace(team, name=entry.name, ids=[entry.id], hand_ins=[])
    sheet.entries[student] = [entry]
    return student
