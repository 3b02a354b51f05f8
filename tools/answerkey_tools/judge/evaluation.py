"""What one program earns on one task: its runs, and the points that follow from them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.advice import Advice, Mistake
from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.scoring import Group, Outcome
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.testcase import Test

NEAR_FACTOR = 2  # A time within this factor of the limit could go either way on another machine.

_DEFAULT_OUTCOME = Outcome(Verdict.ACCEPTED)

TestRun = tuple[Test, Result]


@dataclass(frozen=True)
class GroupScore:
    group: Group
    verdict: Verdict
    points: float = 0
    failed: Test | None = None
    near_limit: bool = False  # A somewhat faster or slower machine could change the verdict.
    is_blocked: bool = False  # The group was lost on a test of another group.

    def to_json(self) -> dict[str, object]:
        return {
            "number": self.group.number,
            **({"name": self.group.name} if self.group.name else {}),
            "points": self.points,
            "max_points": self.group.points,
            "verdict": self.verdict,
            "failed_test": self.failed.name if self.failed else None,
            "near_time_limit": self.near_limit,
        }


@dataclass(frozen=True)
class Evaluation:
    """An evaluation has runs, or a compile error, or the cause for which it was not graded."""

    task: Task
    runs: Sequence[TestRun] = ()
    compile_error: str = ""
    not_graded: str = ""
    is_machines_fault: bool = False  # The machine caused `not_graded`, and the hand-in did not.
    language: Language | None = None
    earned: Mapping[int, float] = field(default_factory=dict)  # points by group number
    total: Outcome = _DEFAULT_OUTCOME  # the outcome of the root of the scoring tree

    @property
    def time_limit(self) -> float:
        return self.task.limits_for(self.language).seconds

    @property
    def failures(self) -> list[TestRun]:
        """The failed runs in the tests' order, but with the less certain near misses last."""
        failed = [(test, result) for test, result in self.runs if not result.passed]
        return sorted(failed, key=lambda run: run[1].just_late)

    @property
    def verdict(self) -> Verdict:
        if self.not_graded:
            return Verdict.NOT_GRADED
        if self.compile_error:
            return Verdict.COMPILE_ERROR
        return next((result.verdict for _, result in self.failures), self.total.verdict)

    @property
    def detail(self) -> str:
        """A one-line account of what went wrong."""
        if self.compile_error:
            return first_error(self.compile_error)
        return next((result.summary for _, result in self.failures), self.not_graded)

    @property
    def advice(self) -> list[Advice]:
        """The advice from the first run that showed each mistake."""
        by_mistake: dict[Mistake, Advice] = {}
        for advice in filter(None, (result.advice for _, result in self.runs)):
            by_mistake.setdefault(advice.mistake, advice)
        return list(by_mistake.values())

    @property
    def passed(self) -> int:
        return len(self.runs) - len(self.failures)

    @property
    def passes_first_test(self) -> bool:
        return bool(self.runs) and self.runs[0][1].passed

    @property
    def seconds(self) -> float:
        return max((result.seconds for _, result in self.runs), default=0)

    @property
    def memory_mib(self) -> float:
        return max((result.memory_mib for _, result in self.runs), default=0)

    @property
    def scores(self) -> list[GroupScore]:
        return [] if self.not_graded else list(map(self._score, self.task.groups))

    @property
    def subtasks_near_limit(self) -> list[str]:
        """The numbers of the subtasks that another machine may decide the other way."""
        return [str(score.group.number) for score in self.scores if score.near_limit]

    @property
    def points(self) -> float | None:
        return self.total.points if self.task.groups and not self.not_graded else None

    def _score(self, group: Group) -> GroupScore:
        if self.compile_error:
            return GroupScore(group, Verdict.COMPILE_ERROR)
        points = self.earned.get(group.number, 0)
        for test, result in self.failures:
            if group.number in test.groups:
                return GroupScore(group, result.verdict, points, test, result.just_late)
        results = [result for test, result in self.runs if group.number in test.groups]
        ran_all = len(results) == sum(group.number in test.groups for test in self.task.tests())
        if not (ran_all and group.number in self.earned):
            failed = next((test for test, _result in self.failures), None)
            return GroupScore(group, self.verdict, points, failed, is_blocked=True)
        slowest = max((result.seconds for result in results), default=0)
        near_limit = slowest * NEAR_FACTOR > self.time_limit
        return GroupScore(group, Verdict.ACCEPTED, points, near_limit=near_limit)


def first_error(compiler_output: str) -> str:
    # A line that starts with `#` is only a heading, as in Go.
    lines = sorted(compiler_output.splitlines(), key=lambda line: line.startswith("#"))
    errors = (line for line in lines if re.search("[Ee]rror|Fatal|undefined reference", line))
    return next(errors, lines[0]).strip()[:300]
