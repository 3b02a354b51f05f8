"""Which attempt counts for each student and problem, and what it is worth."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch

from answerkey.errors import quote
from answerkey.messages import _
from answerkey_tools.gradebook.examples import Example
from answerkey_tools.gradebook.marker import Marker
from answerkey_tools.gradebook.outcomes import Outcome
from answerkey_tools.gradebook.students import Student
from answerkey_tools.hand_ins.kinds import File, Kind
from answerkey_tools.hand_ins.names import problems_named
from answerkey_tools.hand_ins.projects import Project
from answerkey_tools.judge.build import CompileError
from answerkey_tools.judge.grades import Score
from answerkey_tools.judge.rules import Rules
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.tools import NotGradedError

Outcomes = dict[Source, Outcome | NotGradedError]


@dataclass(frozen=True, eq=False)
class Attempt:
    project: Project
    outcome: Outcome
    scores: list[Score]

    @property
    def file(self) -> str:
        return str(self.project.main.path)

    @property
    def points(self) -> int:
        return sum(score.points for score in self.scores)

    @property
    def fits(self) -> bool:
        """Whether it shows that it was written for this problem."""
        return self.points > 0 or self.outcome.passes_sample

    @property
    def rank(self) -> tuple[int, bool, bool, int]:
        outcome = self.outcome
        return self.points, self.project.main.has_main, not outcome.compile_error, outcome.passed


@dataclass
class Mark:
    """One student's on one problem."""

    rules: Rules
    attempts: list[Attempt] = field(default_factory=list)  # the first counts
    unread: list[str] = field(default_factory=list)  # what may hold a solution, and was not graded
    ignored: list[str] = field(default_factory=list)  # the other files, each with the reason
    example: Example | None = None

    @property
    def counted(self) -> Attempt | None:
        return self.attempts[0] if self.attempts else None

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
        points = [mark.points for mark in self.marks if mark.points is not None]
        return sum(points) if points else None

    @property
    def is_complete(self) -> bool:
        """A problem that a student left out is worth nothing. One that is unread is not known."""
        return self.total is not None and all(
            mark.counted or not mark.unread for mark in self.marks
        )


def mark_class(
    students: list[Student], assigned: list[Rules], only: dict[str, list[str]], marker: Marker
) -> list[Row]:
    """`only` has, for a problem, the patterns of the files that may count."""
    rows = [Row(student, []) for student in students]
    for rules in assigned:
        patterns = only.get(rules.problem.name) or ["*"]
        allowed = {s: [p for p in s.projects if _matches(p.main, patterns)] for s in students}
        sources = (
            p.source for projects in allowed.values() for p in projects if p.main.code.strip()
        )
        outcomes = marker.outcomes_of(sources, rules)
        for row in rows:
            row.marks.append(_mark(row.student, allowed[row.student], rules, outcomes))
    for row in rows if len(assigned) > 1 else ():
        _share_out(row.marks)
    for at, rules in enumerate(assigned):
        counted = [(row.marks[at], best) for row in rows if (best := row.marks[at].counted)]
        examples = marker.examples_of(
            {best.project.source: best.outcome for one, best in counted}, rules
        )
        for mark, best in counted:
            mark.example = examples.get(best.project.source)
    return rows


def _mark(student: Student, allowed: list[Project], rules: Rules, outcomes: Outcomes) -> Mark:
    mark = Mark(rules)
    for project in student.projects:
        main, outcome = project.main, outcomes.get(project.source)
        if project not in allowed:
            mark.ignored.append(_told(main, _("it does not match --only")))
        elif not outcome:
            mark.ignored.append(_told(main, _("it is empty")))
        elif isinstance(outcome, NotGradedError):
            mark.unread.append(_told(main, str(outcome)))
        elif doubt := _doubt(main, outcome):
            (mark.unread if main.is_guessed else mark.ignored).append(_told(main, doubt))
        else:
            mark.attempts.append(Attempt(project, outcome, outcome.scores(rules)))
    mark.attempts.sort(key=lambda attempt: attempt.rank, reverse=True)
    for file in student.left_out:
        is_unread = file.kind in {Kind.CLOSED, Kind.UNREADABLE}
        (mark.unread if is_unread else mark.ignored).append(_told(file, file.why))
    if mark.unread:  # a helper script must not give a 0 to the solution that was not read
        mark.attempts = [one for one in mark.attempts if one.project.main.has_main or one.fits]
    return mark


def _doubt(main: File, outcome: Outcome) -> str:
    """Why a failure may be ours, and so must not become a 0."""
    if main.is_guessed and main.language and outcome.compile_error:
        error = CompileError(outcome.compile_error).summary
        return _(
            "it looks like {language}, but does not compile: {error}",
            language=main.language.name,
            error=error,
        )
    if not main.language and not outcome.passed:
        return _("it is a script or a compiled program, and fails the first sample here")
    return ""


def _share_out(marks: Sequence[Mark]) -> None:
    """A program counts where it fits. If it fits nowhere, its path may tell."""
    placed = {one.project for mark in marks for one in mark.attempts if one.fits}
    assigned = {mark.rules.problem.name for mark in marks}

    def is_for(attempt: Attempt, name: str) -> bool:
        if attempt.project in placed:
            return attempt.fits
        main = attempt.project.main
        return main.has_main and name in (problems_named(main.name) & assigned or assigned)

    for mark in marks:
        own = [one for one in mark.attempts if is_for(one, mark.rules.problem.name)]
        others = (one.project.main for one in mark.attempts if one not in own)
        mark.ignored += (_told(main, _("it is not for this problem")) for main in others)
        mark.attempts = own


def _matches(file: File, patterns: list[str]) -> bool:
    return any(
        fnmatch(name, pattern) for pattern in patterns for name in (file.path.name, str(file.path))
    )


def _told(file: File, why: str) -> str:
    return f"{quote(str(file.path), 200)}: {why}" if file.path.name else why
