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
from answerkey_tools.judge.shrinking import Failure, shrink
from answerkey_tools.judge.task import Task
from answerkey_tools.tasks.built_in import draft_of


@dataclass(frozen=True)
class Trial:
    """`origin` tells a person where the input comes from."""

    origin: str
    data: bytes
    result: Result


@dataclass(frozen=True)
class StressResult:
    count: int
    slowest: Trial
    failure: Trial | None
    left_out: list[str]  # the plan's tests that have too many values


@dataclass(frozen=True)
class Stress:
    problem: Problem
    task: Task
    pool: Pool
    program: Program
    limits: Limits

    def search(self, rounds: int = 200, seed: int = 1, max_size: int | None = None) -> StressResult:
        bound = max_size or MAX_VALUES
        most = min(bound, self.problem.format.count.high)
        inputs, plan = list(_generated(self.problem, rounds, seed, most)), plan_of(self.problem)
        count, slowest, left_out = 0, None, list[str]()

        def planned() -> Iterator[tuple[str, Draft]]:
            for test in plan:
                draft = None if test.large and bound <= LARGE else make_test(self.problem, test)
                if draft and sum(map(len, draft[1])) <= bound:
                    yield f"the test `{test.name}` ({test.reason})", draft
                else:
                    left_out.append(test.name)

        with display.progress("Testing", len(inputs) + len(plan)) as advance:
            for origin, draft in chain(((origin, make()) for origin, make in inputs), planned()):
                trial, count = self._trial(origin, draft), count + 1
                advance(1)
                if slowest is None or trial.result.seconds > slowest.result.seconds:
                    slowest = trial
                if not trial.result.passed:
                    return StressResult(count, slowest, trial, left_out)
        assert slowest
        return StressResult(count, slowest, None, left_out)

    def shrink(self, failure: Trial, seconds: float = 60) -> tuple[Trial, bool]:
        """The smallest input found that fails the same way, and whether time was enough."""
        deadline = time.monotonic() + seconds
        with display.progress("Shrinking", None) as advance:

            def may_go_on(_spent: object) -> bool:
                advance(1)
                return time.monotonic() <= deadline

            start = Failure(failure.data, failure.result)
            best, finished = shrink(
                self.pool, self.program, self.task, self.limits, start, may_go_on
            )
        return Trial(failure.origin, best.data, best.result), finished

    def depends_on_earlier_cases(self, failure: Trial) -> bool:
        """Whether the faulty case is right when it stands alone."""
        (parameters, rows), result = draft_of(self.problem, failure.data), failure.result
        case = result.difference.case if result.difference else len(rows)
        if case == 1 or result.verdict is Verdict.TIME_LIMIT:
            return False
        return self._trial(failure.origin, (parameters, [rows[case - 1]])).result.passed

    def _trial(self, origin: str, draft: Draft) -> Trial:
        data = self.problem.format.write(*draft)
        answer = solve(self.problem, data)
        result = self.pool.judge_data(self.program, self.limits, data, answer)
        return Trial(origin, data, result)


def _generated(
    problem: Problem, rounds: int, seed: int, most: int
) -> Iterator[tuple[str, Callable[[], Draft]]]:
    """`rounds` small inputs that grow, first tiny ones and then of every shape.

    Under a bound on the size, each large shape follows at that size, in place of the plan's.
    """
    generators, tiny = generators_of(problem), rounds // 2
    small = [("tiny", 1 + 12 * turn // tiny) for turn in range(tiny)]
    # Every other one is `mixed`, since state left over from an earlier case is a common fault.
    others = (
        name
        for shape in cycle(generators)
        for name in (shape, "mixed" if "mixed" in generators else "random")
    )
    small += [(next(others), 10 + min(3 * turn, 500)) for turn in range(rounds - tiny)]
    is_whole = most == problem.format.count.high
    large = [
        (name, most) for name, found in generators.items() if found.size is None and not is_whole
    ]
    for turn, (shape, wanted) in enumerate(small + large, seed):
        size = min(wanted, most)
        command = f"answerkey generate {problem.name} --shape {shape} --size {size} --seed {turn}"
        yield f"`{command}`", partial(generate, problem, shape, turn, size)
