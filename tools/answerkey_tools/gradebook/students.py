"""The students in one download or several, each once, with their programs."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from answerkey.errors import InputError, quote
from answerkey.messages import _
from answerkey.testsets.pairing import natural_order
from answerkey_tools.gradebook.people import spellings_of
from answerkey_tools.hand_ins.kinds import File, Kind, left_out
from answerkey_tools.hand_ins.layouts import HandIn, is_of_a_system, split
from answerkey_tools.hand_ins.names import is_a_class
from answerkey_tools.hand_ins.projects import Project, lent_in, projects_in
from answerkey_tools.hand_ins.submissions import read_file
from answerkey_tools.hand_ins.unpacking import TooLargeError, Unpacker, is_download

MAX_PROGRAMS = 30  # in one hand-in


@dataclass(eq=False)
class Student:
    name: str
    group: str = ""  # the folder of their class, if it has one
    hand_ins: list[HandIn] = field(default_factory=list)
    projects: list[Project] = field(default_factory=list)
    left_out: list[File] = field(default_factory=list)  # what no program uses, litter aside
    classmates: set[str] = field(default_factory=set)  # the IDs in the downloads that they are in
    is_joined_by_name: bool = False
    has_namesake: bool = False

    @property
    def ids(self) -> list[str]:
        """Moodle gives a student another ID in each assignment."""
        return list(dict.fromkeys(one.id for one in self.hand_ins if one.id))

    @property
    def label(self) -> str:
        more = next(iter(self.ids), self.group * self.has_namesake)
        return f"{self.name} ({more})" if more else self.name


def find_students(
    paths: list[Path],
    unpacker: Unpacker,
    pattern: re.Pattern[str] | None,
    *,
    is_one_assignment: bool,
) -> tuple[list[Student], dict[str, str]]:
    """The students by name, and the reason for each file that is nobody's."""
    listed = [_listed(path, unpacker, is_alone=len(paths) == 1) for path in dict.fromkeys(paths)]
    downloads = _downloads(listed, pattern)
    roll = _Roll(is_one_assignment)
    for hand_ins in sorted(downloads, key=len, reverse=True):  # a late one is matched to the class
        roll.add(hand_ins)
    owned = {file.name for download in downloads for one in download for file in one.files}
    nobodys = {file.name: file.why for files in listed for file in files if file.name not in owned}
    students = _without_shared_files(roll.students)
    uses = Counter(student.name for student in students)
    for student in students:
        student.has_namesake = uses[student.name] > 1
        _without_binaries(student)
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


def _downloads(listed: list[list[File]], pattern: re.Pattern[str] | None) -> list[list[HandIn]]:
    """The hand-ins of each download. The files that were named one by one are, together, one."""
    if pattern:
        return [split([file for files in listed for file in files], (), pattern)]
    found, loose = [], []
    for files in filter(None, listed):
        top, *below = files[0].path.parts
        inner = [replace(file, path=PurePosixPath(*file.path.parts[1:])) for file in files]
        # Among several, a folder or a zip may itself be one student's.
        above = (re.sub(r"(?i)\.zip$", "", top),) * (len(listed) > 1)
        hand_ins = split(inner, above) if below else []
        if not below or (above and len(hand_ins) == 1 and is_of_a_system(top)):
            loose += files
        else:
            found.append(hand_ins)
    apart = defaultdict(list)  # a folder may hold several of Moodle's downloads
    for number, hand_ins in enumerate([*found, split(loose)]):
        for one in hand_ins:
            apart[number, one.above if one.system else None].append(one)
    return list(apart.values())


class _Roll:
    """Two IDs in one assignment are two people, whatever their names."""

    def __init__(self, is_one_assignment: bool) -> None:
        self.is_one_assignment, self.students = is_one_assignment, list[Student]()
        self.by_name = defaultdict[str, set[Student]](set)

    def add(self, hand_ins: list[HandIn]) -> None:
        lent, ids = lent_in(hand_ins), {one.id for one in hand_ins if one.id}
        keyed = defaultdict(list)
        for one in hand_ins:
            group = next(filter(is_a_class, reversed(one.above)), "")
            keyed[one.id, one.name, group].append(one)
        uses = Counter(name for _id, name, _group in keyed)
        found = []
        for (_id, name, group), own in keyed.items():
            student = self._earlier(own[0], group, ids, is_unique=uses[name] == 1)
            if not student:
                self.students.append(student := Student(normalize("NFC", own[0].name), group))
            for one in own:
                _add(student, one, projects_in(one.files, lent))
            found.append(student)
        for student in found:
            student.classmates |= ids
            for spelling in spellings_of(student.name):
                self.by_name[spelling].add(student)

    def _earlier(
        self, one: HandIn, group: str, ids: set[str], *, is_unique: bool
    ) -> Student | None:
        spellings = (
            spelling for name in (one.name, *one.aliases) for spelling in spellings_of(name)
        )
        found = {student for spelling in spellings for student in self.by_name.get(spelling, ())}
        if same := [student for student in found if one.id in student.ids]:
            return same[0]
        found = {s for s in found if not (s.group and group) or s.group == group}
        if not (is_unique and len(found) == 1):
            return None
        [student] = found
        if one.id and student.ids and (self.is_one_assignment or ids & student.classmates):
            return None
        student.is_joined_by_name = True
        return student


def _add(student: Student, one: HandIn, projects: list[Project]) -> None:
    student.hand_ins.append(one)
    if len(projects) > MAX_PROGRAMS:
        why = _("it holds more than {most} programs", most=MAX_PROGRAMS)
        student.left_out.append(left_out(one.name, Kind.UNREADABLE, why))
        return
    taken = {file.name for project in projects for file in (project.main, *project.used)}
    student.projects += projects
    student.left_out += (f for f in one.files if f.name not in taken and f.kind is not Kind.LITTER)


def _without_binaries(student: Student) -> None:
    """Even if the source came in another download, or cannot be read."""
    kinds = {file.kind for one in student.hand_ins for file in one.files}
    if kinds & {Kind.SOURCE, Kind.CLOSED, Kind.UNREADABLE}:
        binaries = [project for project in student.projects if project.main.kind is Kind.BINARY]
        student.projects = [project for project in student.projects if project not in binaries]
        student.left_out += (project.main for project in binaries)


def _without_shared_files(students: list[Student]) -> list[Student]:
    """A loose header or module that a program uses is no student."""
    used = {file.name for one in students for project in one.projects for file in project.used}

    def is_shared(student: Student) -> bool:
        files = [file for hand_in in student.hand_ins for file in hand_in.files]
        return bool(files) and all(file.name in used and not file.has_main for file in files)

    return [student for student in students if not is_shared(student)]
