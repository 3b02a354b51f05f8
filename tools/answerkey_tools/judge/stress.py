"""The inputs of a stress run, and the ways in which a solution can fail on one."""

from collections.abc import Callable
from dataclasses import dataclass

from answerkey.errors import InputError
from answerkey.operations.compare import Difference, first_difference
from answerkey.operations.generate import generators_of
from answerkey.operations.solve import solve
from answerkey.problems import Problem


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
