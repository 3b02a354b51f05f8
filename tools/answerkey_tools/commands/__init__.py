"""One module for each command: arguments in, text out.

A module's docstring is its help, and `run` takes what `add_arguments` declares.
"""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable

from answerkey import problems


def add_problem(parser: ArgumentParser) -> None:
    parser.add_argument(
        "problem", type=_built_in, choices=problems.names(), metavar="PROBLEM", help="%(choices)s"
    )


def _built_in(name: str) -> str:
    """Refuses a path with a clearer message than argparse's list of choices."""
    # Importing pathlib would slow the start.
    if name not in problems.names() and os.path.exists(name):  # noqa: PTH110
        raise ArgumentTypeError(
            "this command must make or answer inputs, so it takes only the built-in problems: "
            f"{', '.join(problems.names())}. For a problem of your own, use `grade` or `gradebook`"
        )
    return name


def add_input(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="default: standard input"
    )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", dest="as_json", help="print JSON")


def add_stack(parser: ArgumentParser) -> None:
    parser.add_argument("--stack", metavar="NAME", help="use this deployed stack to solve")


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    """Returns an argparse type that parses with `kind`, and takes only a number above 0."""

    def positive(text: str) -> float:  # argparse names this function in its message
        if not 0 < kind(text) < 10**9:
            raise ValueError
        return kind(text)

    return positive
