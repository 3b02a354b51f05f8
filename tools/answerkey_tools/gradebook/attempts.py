"""One program of a student's on one problem, and the mark that their attempts add up to."""

from dataclasses import dataclass, field
from functools import cached_property

from answerkey.quoting import quote
from answerkey_tools.gradebook.adjustments import Adjustment
from answerkey_tools.gradebook.examples import Example
from answerkey_tools.hand_ins.kinds import File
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

    @property
    def files(self) -> list[File]:
        return [self.project.main, *sorted(self.project.used, key=lambda file: file.name)]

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
    def rank(self) -> tuple[float, bool, bool, int]:
        found = self.evaluation
        return self.points, self.project.main.has_main, not found.compile_error, found.passed

    @property
    def why_not_graded(self) -> str:
        return told(self.project.main, self.evaluation.not_graded)


@dataclass
class Mark:
    """One student's on one problem."""

    task: Task
    attempts: list[Attempt] = field(default_factory=list)  # the graded ones, with the best first
    ungraded: list[Attempt] = field(default_factory=list)
    closed: list[str] = field(default_factory=list)  # files that may hold a solution, and why
    ignored: list[str] = field(default_factory=list)  # the other files, each with the reason
    passed_over: list[Attempt] = field(default_factory=list)  # they may be for it after all
    example: Example | None = None
    adjustments: list[Adjustment] = field(default_factory=list)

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
        return self.points is None and bool(self.ungraded or self.closed)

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
    def earned(self) -> float | None:
        return self.counted.points if self.counted else None

    @property
    def given(self) -> float | None:
        """The points that the coach set."""
        given = [one.points for one in self.adjustments if one.points is not None]
        return given[-1] if given else None

    @property
    def points(self) -> float | None:
        points = self.earned if self.given is None else self.given
        if points is None:
            return None
        penalty = sum(one.penalty_on(points) for one in self.adjustments)
        return rounded(max(0, points - penalty) if points > 0 else points)

    @property
    def is_adjusted(self) -> bool:
        return self.given is not None or self.points != self.earned


def told(file: File, why: str) -> str:
    return f"{quote(str(file.path), 200)}: {why}" if file.path.name else why
