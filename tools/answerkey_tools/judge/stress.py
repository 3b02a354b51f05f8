"""The inputs of a stress run, and the ways in which a solution can fail on one."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from answerkey.errors import InputError
from answerkey.operations.compare import Difference, first_difference
from answerkey.operations.generate import generators_of
from answerkey.operations.solve import solve
from answerkey.problems import Problem
from answerkey.problems.generators import Draft
from answerkey_tools import display
from answerkey_tools.judge.shrink import Shrinker


@dataclass(frozen=True)
class Failure:
    """Two failures are the same if their `kind` is."""

    kind: str
    detail: str = ""
    difference: Difference | None = None


# Takes an input and a cap on the output's size.
Solution = Callable[[bytes, int], bytes | Failure]


def plan(problem: Problem, rounds: int, most: int | None) -> list[tuple[str, int]]:
    """Shapes and sizes: `rounds` small inputs that grow, then each large shape once."""
    most = min(most or problem.format.count.high, problem.format.count.high)
    tiny, shapes = rounds * 3 // 4, generators_of(problem)
    small = [("tiny", 1 + 12 * turn // tiny) for turn in range(tiny)]
    small += [
        (("random", "extreme")[turn % 2], 10 + min(5 * turn, 500)) for turn in range(rounds - tiny)
    ]
    large = [(name, most) for name, shape in shapes.items() if shape.size is None]
    return [(name, min(size, most)) for name, size in small + large]


def try_solution(problem: Problem, solution: Solution, data: bytes) -> Failure | None:
    answer = solve(problem, data)
    output = solution(data, 2 * len(answer) + (1 << 20))
    if isinstance(output, Failure):
        return output
    try:
        difference = first_difference(answer, output)
    except InputError as error:
        return Failure("unreadable output", error.reason)
    if difference is None:
        return None
    return Failure(
        "wrong answer" if difference.readable else "unreadable output", str(difference), difference
    )


def shrink_failure(
    problem: Problem, solution: Solution, draft: Draft, failure: Failure, seconds: float
) -> tuple[bytes, Failure, bool]:
    deadline = time.monotonic() + seconds
    with display.progress("Shrinking", None) as advance:

        def fails(smaller: Draft) -> bool:
            nonlocal failure
            if time.monotonic() > deadline:
                raise TimeoutError
            advance(1)
            found = try_solution(problem, solution, problem.format.write(*smaller))
            if found and found.kind == failure.kind:
                failure = found
            return found is failure

        shrinker = Shrinker(problem.format, draft, fails)
        minimal = shrinker.shrink()
    return problem.format.write(*shrinker.best), failure, minimal
