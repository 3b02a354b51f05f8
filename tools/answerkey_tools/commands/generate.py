"""Print a valid input, the same for the same seed."""

from argparse import ArgumentParser

from answerkey.operations.generate import generate, generators_of
from answerkey.problems import Problem
from answerkey_tools import console
from answerkey_tools.commands import add_problem


def add_arguments(parser: ArgumentParser) -> None:
    add_problem(parser)
    either = parser.add_mutually_exclusive_group(required=True)
    either.add_argument("--seed", type=int, metavar="S")
    either.add_argument("--shapes", action="store_true", dest="list_shapes", help="list the shapes")
    parser.add_argument("--size", type=int, metavar="N", help="the number of values in all")
    parser.add_argument("--shape", default="random", metavar="NAME", help="default: random")


def run(problem: Problem, seed: int | None, size: int | None, shape: str, list_shapes: bool) -> int:
    if list_shapes or seed is None:
        generators = generators_of(problem).items()
        console.write_lines(f"{name:18}{generator.summary}" for name, generator in generators)
    else:
        console.write(problem.format.write(*generate(problem, shape, seed, size)))
    return 0
