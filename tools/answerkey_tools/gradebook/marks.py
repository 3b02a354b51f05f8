"""Which attempt counts for each student and problem, and what it is worth."""

from collections import defaultdict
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
from answerkey_tools.judge.scoring import rounded
from answerkey_tools.judge.task import Task


@dataclass(frozen=True, eq=False)
class Attempt:
    project: Project
    evaluation: Evaluation

    @property
    def file(self) -> str:
        return str(self.project.main.path)

    @cached_property
    def points(self) -> float:
        return self.evaluation.points or 0

    @property
    def fits(self) -> bool:
        """Whether it shows that it was written for this problem."""
        return self.points > 0 or self.evaluation.passes_first_test

    @property
    def share(self) -> float:
        return self.points / (self.evaluation.task.max_points or 1)

    @property
    def passes_samples(self) -> bool:
        """A problem with none has no such sign. For a built-in one, the first test stands in."""
        runs = self.evaluation.runs[:1] if self.evaluation.task.inputs else self.evaluation.runs
        samples = [result.passed for test, result in runs if not test.is_secret]
        return bool(samples) and all(samples)

    @property
    def rank(self) -> tuple[float, bool, bool, int]:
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
    def points(self) -> float | None:
        return self.counted.points if self.counted else None


@dataclass
class Row:
    student: Student
    marks: list[Mark]
    attention: list[str] = field(default_factory=list)

    @property
    def total(self) -> float | None:
        """A sum that lacks a part through the machine's fault would pass for the student's."""
        if any(mark.machines_faults for mark in self.marks):
            return None
        points = [mark.points for mark in self.marks if mark.points is not None]
        return rounded(sum(points)) if points else None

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
        if not marks[0].task.inputs:
            continue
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
    """A program counts for the problems that it is written for. If it fits none, its path tells."""
    assigned = {mark.task.name for mark in marks}
    fitting = defaultdict[Project, dict[str, Attempt]](dict)
    for mark in marks:
        for one in mark.attempts:
            if one.fits:
                fitting[one.project][mark.task.name] = one
    placed = {project: _written_for(project, fits) for project, fits in fitting.items()}

    def is_for(attempt: Attempt, name: str) -> bool:
        if attempt.project in placed:
            return name in placed[attempt.project]
        main = attempt.project.main
        named = _named_by(main) & assigned
        return name in named if named else main.has_main

    def may_be_for(ungraded: Attempt, name: str) -> bool:
        """A program that is not fully right elsewhere may have fitted there by chance."""
        fits, named = fitting.get(ungraded.project, {}), _named_by(ungraded.project.main) & assigned
        if any(one.passes_samples or one.share == 1 for one in fits.values()):
            return name in named
        return name in named or not named

    for mark in marks:
        own = [one for one in mark.attempts if is_for(one, mark.task.name)]
        ungraded = [one for one in mark.ungraded if may_be_for(one, mark.task.name)]
        others = (one for one in mark.attempts + mark.ungraded if one not in own + ungraded)
        mark.ignored += (_told(one.project.main, _("it is not for this problem")) for one in others)
        mark.attempts, mark.ungraded = own, ungraded


def _written_for(project: Project, fits: dict[str, Attempt]) -> set[str]:
    """A program may pass some tests of another problem by chance, as by printing `0`.

    So it is for the one where it earns most, or that its path names, and for those whose samples
    it passes.
    """
    best = max(one.share for one in fits.values())
    named = _named_by(project.main) & fits.keys()
    chosen = {name for name, one in fits.items() if one.share == best}
    chosen = chosen if best == 1 else named or chosen
    return chosen | {name for name, one in fits.items() if one.passes_samples}


def _named_by(file: File) -> set[str]:
    """Its own name comes before those of the folders that it lies in."""
    return next(filter(None, map(problems_named, reversed(file.name.split("/")))), set())


def _matches(file: File, patterns: list[str]) -> bool:
    return any(
        fnmatch(name, pattern) for pattern in patterns for name in (file.path.name, str(file.path))
    )


def _told(file: File, why: str) -> str:
    return f"{quote(str(file.path), 200)}: {why}" if file.path.name else why
