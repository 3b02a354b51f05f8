"""Finds the student that each of the coach's adjustments is for."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.gradebook.adjustments import Adjustment
from answerkey_tools.gradebook.exports import ExportRow
from answerkey_tools.gradebook.people import spellings_of
from answerkey_tools.gradebook.students import Student
from answerkey_tools.gradebook.worksheet import Worksheet, label_of
from answerkey_tools.judge.task import Task

Person = Student | ExportRow  # an entry stands for one who handed in nothing, or only with a team


def assign(
    adjustments: Sequence[Adjustment], students: list[Student], sheet: Worksheet | None
) -> None:
    """Someone who has only a row of the worksheet is added to `students`."""
    names, own = _names_of(students, sheet), defaultdict[Person, list[Adjustment]](list)
    for one in sorted(adjustments, key=lambda one: bool(one.problem)):  # the narrower one wins
        earlier = own[_person_in(one, names)]
        for other in earlier:
            if other.problem == one.problem and None not in {other.points, one.points}:
                raise InputError(f"{one.place}: an earlier row already sets these points")
        earlier.append(one)
    for student in students:
        student.adjustments = own.get(student, [])
    for person, adjusted in own.items():
        if sheet and isinstance(person, ExportRow):
            students.append(student := _student_for(person, sheet))
            student.adjustments = [*student.adjustments, *adjusted]


def require_within(adjustments: Iterable[Adjustment], tasks: Sequence[Task]) -> None:
    for one in adjustments:
        for task in tasks:
            if one.problem in {"", task.name} and (one.points or 0) > (task.max_points or 0):
                raise InputError(
                    f"{one.place}: {one.points:g} is more than the {task.max_points} points "
                    f"of {task.name}"
                )


def _names_of(students: list[Student], sheet: Worksheet | None) -> dict[Person, set[str]]:
    def of_entry(entry: ExportRow) -> set[str]:
        return {entry.name, entry.id, label_of(entry), *entry.aliases}

    names: dict[Person, set[str]] = {}
    for student in students:
        downloaded = (one.name for one in student.hand_ins)
        names[student] = {student.name, student.label, *student.ids, *downloaded}
        for entry in sheet.entries[student] if sheet else ():
            is_member = sheet and sheet.export.is_team(student)
            names.setdefault(entry if is_member else student, set()).update(of_entry(entry))
    return names | {entry: of_entry(entry) for entry in (sheet.absent() if sheet else ())}


def _person_in(one: Adjustment, names: dict[Person, set[str]]) -> Person:
    spellings = spellings_of(one.student)
    found = [person for person, own in names.items() if one.student in own] or [
        person for person, own in names.items() if any(spellings & spellings_of(n) for n in own)
    ]
    if len(found) == 1:
        return found[0]
    said = f"{one.place}: {quote(one.student, 200)}"
    if found:
        labels = ", ".join(quote(_label_of(person), 200) for person in found[:5])
        raise InputError(f"{said} matches several students. Write one of {labels}")
    labels_by_name = {person.name.casefold(): _label_of(person) for person in names}
    close = get_close_matches(one.student.casefold(), labels_by_name, 1)
    hint = f". Is it {quote(labels_by_name[close[0]], 200)}?" if close else ""
    raise InputError(f"{said} matches no student{hint}")


def _label_of(person: Person) -> str:
    return person.label if isinstance(person, Student) else label_of(person)


def _student_for(entry: ExportRow, sheet: Worksheet) -> Student:
    """A team's member keeps the team's programs and adjustments, and takes their row from it."""
    student = Student(entry.name, [entry.id])
    for team, entries in sheet.entries.items():
        if entry in entries:
            entries.remove(entry)
            student = replace(team, name=entry.name, ids=[entry.id], hand_ins=[])
    sheet.entries[student] = [entry]
    return student
