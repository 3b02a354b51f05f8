"""Searches for an input that a solution fails, and makes that input small."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, cycle

from answerkey.operations.generate import generate, generators_of
from answerkey.operations.plan import make_test, plan_of
from answerkey.operations.solve import solve
from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey.problems.generators import Draft
from answerkey.problems.plan import LARGE
from answerkey.text.format import MAX_VALUES
from answerkey_tools import display
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program
from answerkey_tools.judge.shrink_search import Failure, shrink
from answerkey_tools.judge.task import Task
from answerkey_tools.tasks.built_in import parse_draft
from answerkey_tools.tasks.input_shrinker import count_values


@dataclass(frozen=True)
class Trial:
    """A trial is one run on one input. `origin` tells the user where the input comes from."""

    origin: str
    data: bytes
    result: Result


@dataclass(frozen=True)
class StressResult:
    count: int
    slowest: Trial
    failure: Trial | None
    left_out: list[str]  # These tests of the plan have more values than `max_size`.


@dataclass(frozen=True)
class StressTester:
    problem: Problem
    task: Task
    pool: Pool
    program: Program
    limits: Limits

    def search(self, rounds: int = 200, seed: int = 1, max_size: int | None = None) -> StressResult:
        """Runs generated inputs and then the plan's tests, until the program fails."""
        bound = max_size or MAX_VALUES
        size_limit = min(bound, self.problem.format.count.high)
        recipes = list(_generate_inputs(self.problem, rounds, seed, size_limit))
        plan = plan_of(self.problem)
        left_out: list[str] = []

        def inputs() -> Iterator[tuple[str, Draft]]:
            for origin, make_draft in recipes:
                yield origin, make_draft()
            for test in plan:
                draft = None if test.large and bound <= LARGE else make_test(self.problem, test)
                if draft and count_values(draft) <= bound:
                    yield f"the test `{test.name}` ({test.reason})", draft
                else:
                    left_out.append(test.name)

        slowest = None
        with display.progress("Testing", len(recipes) + len(plan)) as advance:
            for count, (origin, draft) in enumerate(inputs(), 1):
                trial = self._trial(origin, draft)
                advance(1)
                if slowest is None or trial.result.seconds > slowest.result.seconds:
                    slowest = trial
                if not trial.result.passed:
                    return StressResult(count, slowest, trial, left_out)
        assert slowest
        return StressResult(count, slowest, None, left_out)

    def shrink(self, failure: Trial, seconds: float = 60) -> tuple[Trial, bool]:
        """Returns the smallest input found that fails the same way, and whether time sufficed."""
        deadline = time.monotonic() + seconds
        with display.progress("Shrinking", None) as advance:

            def has_time_left(_effort: object) -> bool:
                advance(1)
                return time.monotonic() <= deadline

            start = Failure(failure.data, failure.result)
            best, finished = shrink(
                self.pool, self.program, self.task, self.limits, start, has_time_left
            )
        return Trial(failure.origin, best.data, best.result), finished

    def depends_on_earlier_cases(self, failure: Trial) -> bool:
        """Returns whether the failing case passes when it is the input's only case."""
        parameters, rows = parse_draft(self.problem, failure.data)
        result = failure.result
        case = result.difference.case if result.difference else len(rows)
        if case == 1 or result.verdict is Verdict.TIME_LIMIT:
            return False
        return self._trial(failure.origin, (parameters, [rows[case - 1]])).result.passed

    def _trial(self, origin: str, draft: Draft) -> Trial:
        data = self.problem.format.write(*draft)
        answer = solve(self.problem, data)
        result = self.pool.judge_data(self.program, self.limits, data, answer)
        return Trial(origin, data, result)


def _generate_inputs(
    problem: Problem, rounds: int, first_seed: int, max_size: int
) -> Iterator[tuple[str, Callable[[], Draft]]]:
    """Yields each input's origin, and a function that generates the input.

    First come `rounds` small inputs of growing size: half are tiny, and half are of every shape.
    If `max_size` is below the judge's limit, each large shape follows at that size, in place of
    the plan's large tests.
    """
    generators = generators_of(problem)
    tiny_rounds = rounds // 2
    schedule = [("tiny", 1 + 12 * turn // tiny_rounds) for turn in range(tiny_rounds)]
    # Every other input is `mixed`, since state left over from an earlier case is a common fault.
    mixed = "mixed" if "mixed" in generators else "random"
    shapes = chain.from_iterable((shape, mixed) for shape in cycle(generators))
    schedule += [(next(shapes), 10 + min(3 * turn, 500)) for turn in range(rounds - tiny_rounds)]
    if max_size != problem.format.count.high:
        schedule += [(shape, max_size) for shape in generators if generators[shape].size is None]
    for seed, (shape, wanted_size) in enumerate(schedule, first_seed):
        size = min(wanted_size, max_size)
        command = f"answerkey generate {problem.name} --shape {shape} --size {size} --seed {seed}"
        yield f"`{command}`", partial(generate, problem, shape, seed, size)
