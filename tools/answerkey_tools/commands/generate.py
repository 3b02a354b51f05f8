"""Print a valid input: the same for the same seed, or a test of the plan by its name."""

from argparse import ArgumentParser
from difflib import get_close_matches

from answerkey.errors import ArgumentError
from answerkey.operations.generate import generate, generators_of
from answerkey.operations.plan import plan_of, write_test
from answerkey.problems import Problem
from answerkey.quoting import quote
from answerkey_tools import console
from answerkey_tools.commands import add_problem


def add_arguments(parser: ArgumentParser) -> None:
    add_problem(parser)
    add_choice = parser.add_mutually_exclusive_group(required=True).add_argument
    add_choice("--seed", type=int, metavar="S")
    add_choice("--shapes", action="store_true", dest="list_shapes", help="list the shapes")
    add_choice("--test", metavar="NAME", help="a test that `grade` or `stress` named")
    add_choice("--tests", action="store_true", dest="list_tests", help="list the plan's tests")
    parser.add_argument("--size", type=int, metavar="N", help="the number of values in all")
    parser.add_argument("--shape", metavar="NAME", help="default: random")


def run(
    problem: Problem,
    seed: int | None,
    size: int | None,
    shape: str | None,
    list_shapes: bool,
    test: str | None,
    list_tests: bool,
) -> int:
    if seed is not None:
        draft = generate(problem, "random" if shape is None else shape, seed, size)
        console.write(problem.format.write(*draft))
    elif test is not None:
        if size is not None or shape is not None:
            raise ArgumentError("a test of the plan is fixed: leave out --size and --shape")
        console.write(_write_planned_test(problem, test))
    elif list_tests:
        console.write_lines(f"{planned.name:28}{planned.reason}" for planned in plan_of(problem))
    else:
        generators = generators_of(problem).items()
        console.write_lines(f"{name:18}{generator.summary}" for name, generator in generators)
    return 0


def _write_planned_test(problem: Problem, name: str) -> bytes:
    tests = {test.name: test for test in plan_of(problem)}
    if name not in tests:
        matches = get_close_matches(name, tests, 1)
        hint = f"did you mean `{matches[0]}`? " if matches else ""
        raise ArgumentError(
            f"{quote(name)} is not a test of {problem.name}: {hint}--tests lists them"
        )
    return write_test(problem, tests[name])
