"""Print the answer to an input."""

from argparse import ArgumentParser

from answerkey.operations.solve import solve
from answerkey.problems import Problem
from answerkey_tools import console
from answerkey_tools.commands import add_input, add_stack


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_stack(parser)


def run(problem: Problem, file: str, stack: str | None) -> int:
    if stack is None:
        console.write(solve(problem.with_notice_handler(console.say), console.read(file)))
        return 0
    console.require("answerkey_tools.client.stack", extra="aws")
    from answerkey_tools.client.solve import solve_remotely

    console.write(solve_remotely(stack, problem.name, console.read(file)))
    return 0
