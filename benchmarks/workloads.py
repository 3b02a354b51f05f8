"""The inputs that the solvers are timed on. Scale 1 is the judge's largest size."""

from collections.abc import Callable, Iterator
from functools import partial

from answerkey import problems
from answerkey.problems import Problem
from answerkey.problems.generators import Dice, Draft, Generator

Workload = Callable[[float], bytes]
_SHORT_ROWS = {"zeros": [0] * 20, "ascending": [*range(20)], "descending": [*range(19, -1, -1)]}


def workloads() -> Iterator[tuple[Problem, str, Workload]]:
    """Yields each problem's large shapes, then inputs that are less favourable to answerkey."""
    for problem in map(problems.load, problems.names()):
        large = {name: shape for name, shape in problem.shapes.items() if shape.size is None}
        for name, generator in large.items():
            yield problem, name, partial(workload, problem, generator)
        mixed = Generator(summary="", make=partial(_mixed_widths, problem))
        yield problem, "mixed widths", partial(workload, problem, mixed)
        name = "many" if "many" in large else next(iter(large))  # the most lines
        yield problem, f"{name}, CRLF", partial(_with_crlf, problem, large[name])
        for name, row in _SHORT_ROWS.items() if problem.name == "mexanization" else ():
            yield problem, f"repeated {name}", partial(_repeated, problem, row)


def workload(problem: Problem, generator: Generator, scale: float = 1) -> bytes:
    return problem.format.write(*generator.make(Dice(1), int(scale * problem.format.count.high)))


def _mixed_widths(problem: Problem, dice: Dice, size: int) -> Draft:
    """Every number of digits is as likely as any other."""
    limit = problem.format.value
    widths = dice.row(size, 1, len(str(limit.high - 1)))
    row = [dice.between(limit.low, min(10**width - 1, limit.high)) for width in widths]
    return tuple(1 for _ in problem.format.parameters), [
        sorted(row) if problem.format.rules else row
    ]


def _with_crlf(problem: Problem, generator: Generator, scale: float) -> bytes:
    return workload(problem, generator, scale).replace(b"\n", b"\r\n")


def _repeated(problem: Problem, row: list[int], scale: float) -> bytes:
    return problem.format.write((), [row] * int(scale * problem.format.count.high / len(row)))
