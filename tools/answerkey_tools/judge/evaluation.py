"""What one program earns on one task: its runs, and the points that follow from them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.advice import Advice, Mistake
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.scoring import Group, Outcome
from answerkey_tools.judge.task import Task

NEAR = 2  # a time within this factor of the limit could fall either way on another machine

_NOTHING_AMISS = Outcome(Verdict.ACCEPTED)

TestRun = tuple[Test, Result]


@dataclass(frozen=True)
class GroupScore:
    group: Group
    verdict: Verdict
    points: float = 0
    failed: Test | None = None
    near_limit: bool = False  # a somewhat faster or slower machine could change it
    is_blocked: bool = False  # it was lost on a test that is not its own

    def to_json(self) -> dict[str, object]:
        return {
            "number": self.group.number,
            **({"name": self.group.name} if self.group.name else {}),
            "points": self.points,
            "max_points": self.group.points,
            "verdict": self.verdict,
            "failed_test": self.failed and self.failed.name,
            "near_time_limit": self.near_limit,
        }


@dataclass(frozen=True)
class Evaluation:
    """It has runs, or a compile error, or the cause for which it was not graded."""

    task: Task
    runs: Sequence[TestRun] = ()
    compile_error: str = ""
    not_graded: str = ""
    is_machines_fault: bool = False  # rather than that of the form in which it was handed in
    language: Language | None = None
    earned: Mapping[int, float] = field(default_factory=dict)  # by a group's number
    whole: Outcome = _NOTHING_AMISS  # by the rules of scoring, which may have a grader

    @property
    def time_limit(self) -> float:
        return self.task.limits_for(self.language).seconds

    @property
    def failures(self) -> list[TestRun]:
        """In the tests' order, but with the near misses last, since they are less sure."""
        failed = [(test, result) for test, result in self.runs if not result.passed]
        return sorted(failed, key=lambda run: run[1].just_late)

    @property
    def verdict(self) -> Verdict:
        if self.not_graded:
            return Verdict.NOT_GRADED
        if self.compile_error:
            return Verdict.COMPILE_ERROR
        return next((result.verdict for _, result in self.failures), self.whole.verdict)

    @property
    def detail(self) -> str:
        """One line on what went wrong."""
        if self.compile_error:
            return first_error(self.compile_error)
        return next((result.summary for _, result in self.failures), self.not_graded)

    @property
    def advice(self) -> list[Advice]:
        """Each mistake once, as it first showed."""
        found: dict[Mistake, Advice] = {}
        for advice in filter(None, (result.advice for _, result in self.runs)):
            found.setdefault(advice.mistake, advice)
        return list(found.values())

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
    def points(self) -> float | None:
        return self.whole.points if self.task.groups and not self.not_graded else None

    def _score(self, group: Group) -> GroupScore:
        if self.compile_error:
            return GroupScore(group, Verdict.COMPILE_ERROR)
        points = self.earned.get(group.number, 0)
        for test, result in self.failures:
            if group.number in test.groups:
                return GroupScore(group, result.verdict, points, test, result.just_late)
        own = [result for test, result in self.runs if group.number in test.groups]
        has_all = len(own) == sum(group.number in test.groups for test in self.task.tests())
        if not (has_all and group.number in self.earned):
            failed = next((test for test, _result in self.failures), None)
            return GroupScore(group, self.verdict, points, failed, is_blocked=True)
        slowest = max((result.seconds for result in own), default=0)
        return GroupScore(group, Verdict.ACCEPTED, points, None, slowest * NEAR > self.time_limit)


def first_error(compiler_said: str) -> str:
    # A line that starts with `#` is only a heading, as in Go.
    lines = sorted(compiler_said.splitlines(), key=lambda line: line.startswith("#"))
    errors = (line for line in lines if re.search("[Ee]rror|Fatal|undefined reference", line))
    return next(errors, lines[0]).strip()[:300]
