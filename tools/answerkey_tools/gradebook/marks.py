"""Which attempt counts for each student and problem, and what it is worth."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cached_property

from answerkey.errors import quote
from answerkey.messages import _
from answerkey_tools.gradebook.examples import Example
from answerkey_tools.gradebook.marker import Marker
from answerkey_tools.gradebook.students import Student
from answerkey_tools.hand_ins.kinds import File, Kind
from answerkey_tools.hand_ins.names import problems_named
from answerkey_tools.hand_ins.projects import Project
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.task import Task


@dataclass(frozen=True, eq=False)
class Attempt:
    project: Project
    evaluation: Evaluation

    @property
    def file(self) -> str:
        return str(self.project.main.path)

    @cached_property
    def points(self) -> int:
        return self.evaluation.points or 0

    @property
    def fits(self) -> bool:
        """Whether it shows that it was written for this problem."""
        return self.points > 0 or self.evaluation.passes_first_test

    @property
    def rank(self) -> tuple[int, bool, bool, int]:
        found = self.evaluation
        return self.points, self.project.main.has_main, not found.compile_error, found.passed

    @property
    def why_not_graded(self) -> str:
        return _told(self.project.main, self.evaluation.not_graded)


@dataclass
class Mark:
    """One student's on one problem."""

    task: Task
    attempts: list[Attempt] = field(default_factory=list)  # the graded ones, with the best first
    ungraded: list[Attempt] = field(default_factory=list)
    closed: list[str] = field(default_factory=list)  # files that may hold a solution, and why
    ignored: list[str] = field(default_factory=list)  # the other files, each with the reason
    example: Example | None = None

    @property
    def machines_faults(self) -> list[str]:
        """They matter unless another attempt has full points."""
        if self.attempts and self.attempts[0].points == self.task.max_points:
            return []
        return [one.why_not_graded for one in self.ungraded if one.evaluation.is_machines_fault]

    @property
    def unread(self) -> list[str]:
        """What may hold a solution, but in a form that cannot be graded."""
        own = (one for one in self.ungraded if not one.evaluation.is_machines_fault)
        return [*(one.why_not_graded for one in own), *self.closed]

    @property
    def counted(self) -> Attempt | None:
        return self.attempts[0] if self.attempts and not self.machines_faults else None

    @property
    def is_unknown(self) -> bool:
        """A problem that a student left out is worth nothing, and that is known."""
        return not self.counted and bool(self.ungraded or self.closed)

    @property
    def other_attempts(self) -> list[Attempt]:
        """A helper script, or a module of the program that counts, is none."""
        used = self.attempts[0].project.used if self.attempts else ()
        return [
            one
            for one in self.attempts[1:]
            if one.project.main not in used and (one.project.main.has_main or one.fits)
        ]

    @property
    def points(self) -> int | None:
        return self.counted.points if self.counted else None


@dataclass
class Row:
    student: Student
    marks: list[Mark]
    attention: list[str] = field(default_factory=list)

    @property
    def total(self) -> int | None:
        """A sum that lacks a part through the machine's fault would pass for the student's."""
        if any(mark.machines_faults for mark in self.marks):
            return None
        points = [mark.points for mark in self.marks if mark.points is not None]
        return sum(points) if points else None

    @property
    def is_complete(self) -> bool:
        return self.total is not None and not any(mark.is_unknown for mark in self.marks)


def mark_class(
    students: list[Student], tasks: list[Task], only: dict[str, list[str]], marker: Marker
) -> list[Row]:
    """`only` has, for a problem, the patterns of the files that may count."""
    rows = [Row(student, []) for student in students]
    for task in tasks:
        patterns = only.get(task.name) or ["*"]
        allowed = {s: [p for p in s.projects if _matches(p.main, patterns)] for s in students}
        sources = (
            p.source for projects in allowed.values() for p in projects if p.main.code.strip()
        )
        evaluations = marker.evaluations_of(sources, task)
        for row in rows:
            row.marks.append(_mark(row.student, allowed[row.student], task, evaluations))
    for row in rows:
        if len(tasks) > 1:
            _share_out(row.marks)
        for mark in row.marks:
            if mark.unread:  # a helper script must not give a 0 to the solution that was not read
                mark.attempts = [a for a in mark.attempts if a.project.main.has_main or a.fits]
    return rows


def add_examples(rows: list[Row], marker: Marker) -> None:
    for marks in zip(*(row.marks for row in rows), strict=True):
        failed = [(m, m.counted) for m in marks if m.counted and m.counted.evaluation.failures]
        evaluations = {best.project.source: best.evaluation for _mark, best in failed}
        examples = marker.examples_of(evaluations, marks[0].task)
        for mark, best in failed:
            mark.example = examples.get(best.project.source.digest)


def _mark(
    student: Student, allowed: list[Project], task: Task, evaluations: dict[str, Evaluation]
) -> Mark:
    mark = Mark(task)
    for project in student.projects:
        if project not in allowed:
            mark.ignored.append(_told(project.main, _("it does not match --only")))
        elif not (found := evaluations.get(project.source.digest)):
            mark.ignored.append(_told(project.main, _("it is empty")))
        else:
            (mark.ungraded if found.not_graded else mark.attempts).append(Attempt(project, found))
    mark.attempts.sort(key=lambda attempt: attempt.rank, reverse=True)
    for file in student.left_out:
        is_closed = file.kind in {Kind.CLOSED, Kind.UNREADABLE}
        (mark.closed if is_closed else mark.ignored).append(_told(file, file.why))
    return mark


def _share_out(marks: Sequence[Mark]) -> None:
    """A program counts where it fits. If it fits nowhere, its path may tell."""
    placed = {one.project for mark in marks for one in mark.attempts if one.fits}
    assigned = {mark.task.name for mark in marks}

    def is_for(attempt: Attempt, name: str) -> bool:
        if attempt.project in placed:
            return attempt.fits
        main = attempt.project.main
        return main.has_main and name in (problems_named(main.name) & assigned or assigned)

    for mark in marks:
        own = [one for one in mark.attempts if is_for(one, mark.task.name)]
        ungraded = [one for one in mark.ungraded if one.project not in placed]
        others = (one for one in mark.attempts + mark.ungraded if one not in own + ungraded)
        mark.ignored += (_told(one.project.main, _("it is not for this problem")) for one in others)
        mark.attempts, mark.ungraded = own, ungraded


def _matches(file: File, patterns: list[str]) -> bool:
    return any(
        fnmatch(name, pattern) for pattern in patterns for name in (file.path.name, str(file.path))
    )


def _told(file: File, why: str) -> str:
    return f"{quote(str(file.path), 200)}: {why}" if file.path.name else why
