"""`answerkey generate`."""

from answerkey.operations.generate import generate, generators_of
from answerkey.problems import Problem
from answerkey_tools import console


def run(problem: Problem, seed: int | None, size: int | None, shape: str, list_shapes: bool) -> int:
    if list_shapes or seed is None:
        shapes = generators_of(problem).items()
        console.write_lines(f"{name:18}{found.summary}" for name, found in shapes)
    else:
        console.write(problem.format.write(*generate(problem, shape, seed, size)))
    return 0
