"""What grading finds: each submission's results, and the points that follow from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from answerkey.operations.verdict import Verdict
from answerkey.problems.subtask import Subtask
from answerkey_tools.judge.build import CompileError
from answerkey_tools.judge.runner import Program, Result
from answerkey_tools.judge.tests import Test
from answerkey_tools.judge.timeouts import NEAR
from answerkey_tools.judge.tools import NotGradedError

Run = tuple[Test, Result]


@dataclass
class Submission:
    name: str
    program: Program | None = None
    compile_error: CompileError | NotGradedError | None = None
    results: list[Result] = field(default_factory=list)  # one for each test, if it compiled

    @property
    def first_failure(self) -> int | None:
        failed = (
            i for i, result in enumerate(self.results) if result.verdict is not Verdict.ACCEPTED
        )
        return next(failed, None)

    @property
    def verdict(self) -> Verdict:
        if self.compile_error:
            return Verdict.COMPILE_ERROR
        return self.results[self.first_failure or 0].verdict

    @property
    def passed(self) -> int:
        return sum(result.verdict is Verdict.ACCEPTED for result in self.results)

    @property
    def seconds(self) -> float:
        return max((result.seconds for result in self.results), default=0)

    @property
    def memory_mib(self) -> float:
        return max((result.memory_mib for result in self.results), default=0)

    @property
    def detail(self) -> str:
        """One line on what went wrong."""
        if isinstance(self.compile_error, CompileError):
            return self.compile_error.summary
        if self.compile_error:
            return str(self.compile_error)
        return self.results[self.first_failure or 0].summary


@dataclass(frozen=True)
class Score:
    """One submission on one subtask."""

    number: int
    worth: int
    verdict: Verdict
    failed: Test | None = None
    near_limit: bool = False  # a somewhat faster or slower machine could change it

    @staticmethod
    def of(number: int, worth: int, runs: Iterable[Run], time_limit: float) -> "Score":
        own = [run for run in runs if number in run[0].subtasks]
        failures = [run for run in own if run[1].verdict is not Verdict.ACCEPTED]
        if not failures:
            slowest = max(result.seconds for _, result in own)
            return Score(number, worth, Verdict.ACCEPTED, None, slowest * NEAR > time_limit)
        test, first = failures[0]
        return Score(number, worth, first.verdict, test, all(r.just_late for _, r in failures))

    @property
    def points(self) -> int:
        return self.worth if self.verdict is Verdict.ACCEPTED else 0


@dataclass(frozen=True)
class Grades:
    problem: str
    time_limit: float
    memory_limit: float
    subtasks: Sequence[Subtask]  # none for a coach's own tests, which may not cover them
    tests: list[Test]
    submissions: list[Submission]
    skipped: dict[str, str]  # of the submissions' files
    skipped_in_set: dict[str, str]

    def scores(self, one: Submission) -> list[Score]:
        if isinstance(one.compile_error, NotGradedError):
            return []
        return [
            self._score(one, number, subtask.points)
            for number, subtask in enumerate(self.subtasks, 1)
        ]

    def points(self, one: Submission) -> int | None:
        scores = self.scores(one)
        return sum(score.points for score in scores) if scores else None

    def _score(self, one: Submission, number: int, worth: int) -> Score:
        if one.compile_error:
            return Score(number, worth, Verdict.COMPILE_ERROR)
        return Score.of(number, worth, zip(self.tests, one.results, strict=True), self.time_limit)
