"""An attempt is one program on one problem, and a mark is made from a student's attempts."""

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
    def path(self) -> str:
        return str(self.project.main.path)

    @property
    def files(self) -> list[File]:
        return [self.project.main, *sorted(self.project.used, key=lambda file: file.name)]

    @cached_property
    def points(self) -> float:
        return self.evaluation.points or 0

    @property
    def fits_problem(self) -> bool:
        """Says whether the results show that the program was written for this problem."""
        return self.points > 0 or self.evaluation.passes_first_test

    @property
    def is_solution(self) -> bool:
        """Says whether the program is a try at a solution, and not a helper script."""
        return self.project.main.has_main or self.fits_problem

    @property
    def share(self) -> float:
        return self.points / (self.evaluation.task.max_points or 1)

    @property
    def rank(self) -> tuple[float, bool, bool, int]:
        compiles = not self.evaluation.compile_error
        return self.points, self.project.main.has_main, compiles, self.evaluation.passed

    @property
    def why_not_graded(self) -> str:
        return file_note(self.project.main, self.evaluation.not_graded)


@dataclass
class Mark:
    """One student's mark on one problem.

    `unreadable_notes` name the files that may hold a solution but could not be read, and
    `ignored_notes` name the other files that do not count. `passed_over` has the attempts that
    were matched to another problem, but would raise this mark.
    """

    task: Task
    attempts: list[Attempt] = field(default_factory=list)  # These were graded. The best is first.
    ungraded: list[Attempt] = field(default_factory=list)
    unreadable_notes: list[str] = field(default_factory=list)
    ignored_notes: list[str] = field(default_factory=list)
    passed_over: list[Attempt] = field(default_factory=list)
    example: Example | None = None
    adjustments: list[Adjustment] = field(default_factory=list)

    @property
    def machine_faults(self) -> list[str]:
        """Lists the attempts that the machine failed to grade, unless another has full points."""
        if self.attempts and self.attempts[0].points == self.task.max_points:
            return []
        faults = (attempt for attempt in self.ungraded if attempt.evaluation.is_machines_fault)
        return [attempt.why_not_graded for attempt in faults]

    @property
    def hand_in_faults(self) -> list[str]:
        """Lists the files that may hold a solution, but in a form that cannot be graded."""
        faults = (attempt for attempt in self.ungraded if not attempt.evaluation.is_machines_fault)
        return [*(attempt.why_not_graded for attempt in faults), *self.unreadable_notes]

    @property
    def counted(self) -> Attempt | None:
        """Returns the attempt that counts, unless a fault of the machine may hide a better one."""
        return self.attempts[0] if self.attempts and not self.machine_faults else None

    @property
    def is_unknown(self) -> bool:
        """Says whether an ungraded file leaves the mark open. A skipped problem does not."""
        return self.points is None and bool(self.ungraded or self.unreadable_notes)

    @property
    def other_attempts(self) -> list[Attempt]:
        """Lists the attempts after the best, without helper scripts and the best one's modules."""
        return [
            attempt
            for attempt in self.attempts[1:]
            if attempt.is_solution and attempt.project.main not in self.attempts[0].project.used
        ]

    @property
    def points_from_tests(self) -> float | None:
        return self.counted.points if self.counted else None

    @property
    def points_from_coach(self) -> float | None:
        points = (adjustment.points for adjustment in reversed(self.adjustments))
        return next((value for value in points if value is not None), None)

    @property
    def points(self) -> float | None:
        points = (
            self.points_from_tests if self.points_from_coach is None else self.points_from_coach
        )
        if points is None:
            return None
        penalty = sum(adjustment.penalty_on(points) for adjustment in self.adjustments)
        return rounded(max(0, points - penalty) if points > 0 else points)

    @property
    def is_adjusted(self) -> bool:
        return self.points_from_coach is not None or self.points != self.points_from_tests


def file_note(file: File, reason: str) -> str:
    return f"{quote(str(file.path), 200)}: {reason}" if file.path.name else reason
