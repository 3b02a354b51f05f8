"""What one program earns on one problem, found with as few runs as can decide it."""

from dataclasses import dataclass, field

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.advice import Advice
from answerkey_tools.judge.build import CompileError
from answerkey_tools.judge.grades import Run, Score
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.rules import Rules
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.tests import Test
from answerkey_tools.judge.timeouts import run_patiently


@dataclass(frozen=True)
class Outcome:
    runs: list[Run] = field(default_factory=list)  # in their order, of which the first is a sample
    compile_error: str = ""

    @property
    def failures(self) -> list[Run]:
        return [run for run in self.runs if run[1].verdict is not Verdict.ACCEPTED]

    @property
    def verdict(self) -> Verdict:
        if self.compile_error:
            return Verdict.COMPILE_ERROR
        return next((result.verdict for _, result in self.failures), Verdict.ACCEPTED)

    @property
    def advice(self) -> list[Advice]:
        return list(dict.fromkeys(result.advice for _, result in self.runs if result.advice))

    @property
    def passed(self) -> int:
        return len(self.runs) - len(self.failures)

    @property
    def passes_sample(self) -> bool:
        return bool(self.runs) and self.runs[0][1].verdict is Verdict.ACCEPTED

    def scores(self, rules: Rules) -> list[Score]:
        worths = enumerate((subtask.points for subtask in rules.problem.subtasks), 1)
        if self.compile_error:
            return [Score(number, worth, Verdict.COMPILE_ERROR) for number, worth in worths]
        return [Score.of(number, worth, self.runs, rules.seconds) for number, worth in worths]


def likeliest_first(tests: list[Test]) -> list[Test]:
    """A sample, and then the subtasks in order, since one failure also settles the later ones.

    Within a subtask, the tests that settle most come first, and of those the largest. The order
    owes nothing to the other hand-ins, so a program's verdict does not depend on its class.
    """

    def rank(test: Test) -> tuple[int, int, int]:
        return min(test.subtasks), -len(test.subtasks), -test.size

    return [*tests[:1], *sorted(tests[1:], key=rank)]


def outcome_of(source: Source, rules: Rules, tests: list[Test], pool: Pool) -> Outcome:
    """A test is run once, and only while it can still change a subtask."""
    try:
        program = pool.program(source, rules)
    except CompileError as error:
        return Outcome(compile_error=str(error))
    runs, lost = [], set[int]()
    for test in tests:
        if test.subtasks <= lost:
            continue
        result = run_patiently(pool, program, rules.limits, test)
        # Other runs may have slowed it, or kept it waiting. They cannot have doubled its time.
        is_waiting = result.verdict is Verdict.TIME_LIMIT and result.seconds <= rules.seconds
        if result.just_late or is_waiting:
            result = run_patiently(pool, program, rules.limits, test, alone=True)
        runs.append((test, result))
        if result.verdict is not Verdict.ACCEPTED:
            lost |= test.subtasks
    return Outcome(runs)
