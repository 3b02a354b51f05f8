"""Joins the hand-ins of one or several downloads into students, each with their programs."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from unicodedata import normalize

from answerkey.messages import _
from answerkey.testsets.pairing import natural_order
from answerkey_tools.gradebook.adjustments import Adjustment
from answerkey_tools.gradebook.person_names import spellings_of
from answerkey_tools.hand_ins.downloads import Download
from answerkey_tools.hand_ins.kinds import File, Kind, skipped_file
from answerkey_tools.hand_ins.layouts import HandIn, Layout
from answerkey_tools.hand_ins.projects import Project, find_projects, index_shared_files

_MAX_PROGRAMS_PER_HAND_IN = 30


@dataclass(eq=False)
class Student:
    name: str
    ids: list[str] = field(default_factory=list)  # Moodle gives another ID in each assignment.
    hand_ins: list[HandIn] = field(default_factory=list)
    projects: list[Project] = field(default_factory=list)
    unused_files: list[File] = field(default_factory=list)  # Junk is not listed.
    classmate_ids: set[str] = field(default_factory=set)  # This has every ID in their downloads.
    is_joined_by_name: bool = False
    adjustments: list[Adjustment] = field(default_factory=list)

    @property
    def id(self) -> str | None:
        return next(iter(self.ids), None)

    @property
    def label(self) -> str:
        if not self.id or self.name.endswith((f" {self.id}", f"_{self.id}")):
            return self.name
        return f"{self.name} ({self.id})"

    @property
    def files(self) -> list[File]:
        return [file for hand_in in self.hand_ins for file in hand_in.files]

    def hand_ins_from(self, *layouts: Layout) -> list[HandIn]:
        return [hand_in for hand_in in self.hand_ins if hand_in.layout in layouts]


def find_students(downloads: list[Download], *, is_one_assignment: bool) -> list[Student]:
    roster = _Roster(is_one_assignment)
    # The largest download comes first, so that a late hand-in is matched to the class.
    for download in sorted(downloads, key=lambda download: len(download.hand_ins), reverse=True):
        roster.add_download(download.hand_ins)
    students = _without_shared_files(roster.students)
    for student in students:
        _drop_binaries(student)
    return students


def sort_by_name(students: list[Student]) -> list[Student]:
    return sorted(students, key=lambda student: natural_order(student.label.casefold()))


class _Roster:
    """The students found so far. Two IDs in one assignment are two people, whatever their names."""

    def __init__(self, is_one_assignment: bool) -> None:
        self.is_one_assignment = is_one_assignment
        self.students: list[Student] = []
        self.by_spelling = defaultdict[str, set[Student]](set)

    def add_download(self, hand_ins: list[HandIn]) -> None:
        shared_files = index_shared_files(hand_ins)
        ids = {hand_in.id for hand_in in hand_ins if hand_in.id}
        name_uses = Counter(hand_in.name for hand_in in hand_ins)
        owners = []
        for hand_in in hand_ins:
            student = self._match(hand_in, ids, has_unique_name=name_uses[hand_in.name] == 1)
            if not student:
                student = Student(normalize("NFC", hand_in.name))
                self.students.append(student)
            _add_hand_in(student, hand_in, find_projects(hand_in.files, shared_files))
            owners.append(student)
        for student in owners:
            student.classmate_ids |= ids
            for spelling in spellings_of(student.name) | spellings_of(student.label):
                self.by_spelling[spelling].add(student)

    def _match(self, hand_in: HandIn, ids: set[str], *, has_unique_name: bool) -> Student | None:
        """Finds the hand-in's student in the earlier downloads. `ids` are those of its download."""
        namesakes: set[Student] = set()
        for spelling in spellings_of(hand_in.name):
            namesakes.update(self.by_spelling.get(spelling, ()))
        if same_id := [student for student in namesakes if hand_in.id in student.ids]:
            return same_id[0]
        if not (has_unique_name and len(namesakes) == 1):
            return None
        [student] = namesakes
        if hand_in.id and student.ids and (self.is_one_assignment or ids & student.classmate_ids):
            return None
        student.is_joined_by_name = True
        return student


def _add_hand_in(student: Student, hand_in: HandIn, projects: list[Project]) -> None:
    student.hand_ins.append(hand_in)
    if hand_in.id and hand_in.id not in student.ids:
        student.ids.append(hand_in.id)
    if len(projects) > _MAX_PROGRAMS_PER_HAND_IN:
        reason = _("it holds more than {most} programs", most=_MAX_PROGRAMS_PER_HAND_IN)
        student.unused_files.append(skipped_file(hand_in.name, Kind.UNREADABLE, reason))
        return
    used = {file.name for project in projects for file in (project.main, *project.used)}
    student.projects += projects
    student.unused_files += (
        file for file in hand_in.files if file.name not in used and file.kind is not Kind.JUNK
    )


def _drop_binaries(student: Student) -> None:
    """Drops compiled programs if any download has a source of theirs, even an unreadable one."""
    if any(file.kind in {Kind.SOURCE, Kind.UNSUPPORTED, Kind.UNREADABLE} for file in student.files):
        binaries = [project for project in student.projects if project.main.kind is Kind.BINARY]
        student.projects = [project for project in student.projects if project not in binaries]
        student.unused_files += (project.main for project in binaries)


def _without_shared_files(students: list[Student]) -> list[Student]:
    """Leaves out each "student" that is only a loose header or module which a program uses."""
    projects = (project for student in students for project in student.projects)
    used = {file.name for project in projects for file in project.used}

    def is_shared(files: list[File]) -> bool:
        return bool(files) and all(file.name in used and not file.has_main for file in files)

    return [student for student in students if not is_shared(student.files)]
