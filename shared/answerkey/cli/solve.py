"""`answerkey solve`."""

from answerkey.cli import console
from answerkey.operations.solving import solve
from answerkey.problems import Problem


def run(problem: Problem, file: str = "-") -> int:
    console.write(solve(problem, console.read(file)))
    return 0
