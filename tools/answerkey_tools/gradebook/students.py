"""The students in one download or several, each once, with their programs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from answerkey.errors import InputError, quote
from answerkey.messages import _
from answerkey.testsets.pairing import natural_order
from answerkey_tools.judge.hand_ins.kinds import File, Kind, left_out
from answerkey_tools.judge.hand_ins.layouts import HandIn, split, split_by
from answerkey_tools.judge.hand_ins.projects import Project, lent_in, projects_in
from answerkey_tools.judge.hand_ins.unpacking import TooLargeError, Unpacker, is_download
from answerkey_tools.judge.submissions import read_file

MAX_PROGRAMS = 30  # in one hand-in


@dataclass(eq=False)
class Student:
    name: str
    hand_ins: list[HandIn] = field(default_factory=list)
    projects: list[Project] = field(default_factory=list)
    left_out: list[File] = field(default_factory=list)  # what no program uses, litter aside
    is_joined_by_name: bool = False

    @property
    def ids(self) -> list[str]:
        """Moodle gives a student another ID in each assignment."""
        return list(dict.fromkeys(one.id for one in self.hand_ins if one.id))

    @property
    def label(self) -> str:
        return f"{self.name} ({self.ids[0]})" if self.ids else self.name


def words_of(name: str) -> tuple[str, ...]:
    """The same for `Petrov, Ivan` and `ivan_petrov`."""
    return tuple(sorted(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).casefold())))


def find_students(
    paths: list[Path],
    unpacker: Unpacker,
    pattern: re.Pattern[str] | None,
    *,
    is_one_assignment: bool,
) -> tuple[list[Student], dict[str, str]]:
    """The students by name, and the reason for each file that is nobody's."""
    listed = {
        path: _listed(path, unpacker, is_alone=len(paths) == 1) for path in dict.fromkeys(paths)
    }
    downloads = _hand_ins(listed, pattern)
    students: list[Student] = []
    for hand_ins in downloads:
        earlier, lent = [*students], lent_in(hand_ins)
        names = Counter(words_of(one.name) for one in hand_ins)
        known = {number for student in earlier for number in student.ids}
        has_new_ids = not is_one_assignment and known.isdisjoint(one.id for one in hand_ins)
        by_key: dict[tuple[str | None, str], Student] = {}
        for one in hand_ins:
            student = by_key.get((one.id, one.name)) or _same_id(one, earlier)
            if not student and names[words_of(one.name)] == 1:
                student = _namesake(one, earlier, has_new_ids)
            if not student:
                students.append(student := Student(unicodedata.normalize("NFC", one.name)))
            by_key[one.id, one.name] = student
            _add(student, one, projects_in(one.files, lent))
    owned = {file.name for download in downloads for one in download for file in one.files}
    nobodys = {f.name: f.why for files in listed.values() for f in files if f.name not in owned}
    students = _without_shared_files(students)
    return sorted(students, key=lambda one: natural_order(one.label.casefold())), nobodys


def _listed(path: Path, unpacker: Unpacker, *, is_alone: bool) -> list[File]:
    """Each path starts with the name of the file or download itself."""
    top = path.resolve().name or "hand-ins"
    if not is_download(path):
        return [replace(read_file(path, unpacker.languages, top), name=str(path))]
    try:
        files = unpacker.files_in(path)
    except InputError as error:
        if is_alone or isinstance(error, TooLargeError):
            raise InputError(f"{quote(str(path), 200)}: {error}") from None
        return [left_out(top, Kind.UNREADABLE, str(error))]
    if not (files or is_alone):
        return [left_out(top, Kind.OTHER, _("it is empty"))]
    return [replace(file, name=f"{path}/{file.name}", path=top / file.path) for file in files]


def _hand_ins(
    listed: dict[Path, list[File]], pattern: re.Pattern[str] | None
) -> list[list[HandIn]]:
    """Those of each download. Paths that each hold one student are, together, one download."""
    everything = [file for files in listed.values() for file in files]
    if pattern:
        return [split_by(pattern, everything)]
    downloads, loose = [], []
    for path, files in listed.items():
        if files and len(files[0].path.parts) > 1:
            inner = [replace(f, path=PurePosixPath(*f.path.parts[1:])) for f in files]
            downloads.append(split(inner, path.stem if len(listed) > 1 else ""))
        else:
            loose += files
    is_each_one = all(len(found) == 1 and not found[0].system for found in downloads)
    tops = {files[0].path.parts[0] for files in listed.values() if files}
    if len(listed) > 1 and is_each_one and len(tops) == len(listed):
        return [split(everything)]
    return [*downloads, split(loose)]


def _same_id(one: HandIn, earlier: list[Student]) -> Student | None:
    def is_same(other: HandIn) -> bool:
        return (other.system, other.id) == (one.system, one.id) and words_of(
            other.name
        ) == words_of(one.name)

    return next((s for s in earlier if one.id and any(map(is_same, s.hand_ins))), None)


def _namesake(one: HandIn, earlier: list[Student], has_new_ids: bool) -> Student | None:
    """Two IDs in one assignment are two people, whatever their names."""
    found = [student for student in earlier if words_of(student.name) == words_of(one.name)]
    if len(found) != 1 or (one.id and found[0].ids and not has_new_ids):
        return None
    found[0].is_joined_by_name = True
    return found[0]


def _add(student: Student, one: HandIn, projects: list[Project]) -> None:
    student.hand_ins.append(one)
    if len(projects) > MAX_PROGRAMS:
        why = _(
            "it holds more than {most} programs; if they are several students', give --student",
            most=MAX_PROGRAMS,
        )
        student.left_out.append(left_out(one.name, Kind.UNREADABLE, why))
        return
    taken = {file.name for project in projects for file in (project.main, *project.used)}
    student.projects += projects
    student.left_out += (f for f in one.files if f.name not in taken and f.kind is not Kind.LITTER)


def _without_shared_files(students: list[Student]) -> list[Student]:
    """A loose header or module that a program uses is no student."""
    used = {file.name for one in students for project in one.projects for file in project.used}

    def files_of(student: Student) -> Iterator[File]:
        return (file for hand_in in student.hand_ins for file in hand_in.files)

    return [
        one for one in students if not all(f.name in used and not f.has_main for f in files_of(one))
    ]
