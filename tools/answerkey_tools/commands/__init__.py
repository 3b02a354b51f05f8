"""One module a command: arguments in, text out.

A module's docstring is its help, and `run` takes what `add_arguments` declares.
"""

from argparse import ArgumentParser
from collections.abc import Callable

from answerkey import problems


def add_problem(parser: ArgumentParser) -> None:
    parser.add_argument("problem", choices=problems.names(), metavar="PROBLEM", help="%(choices)s")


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
    def positive(text: str) -> float:  # argparse names this function in its message
        if not 0 < kind(text) < 10**9:
            raise ValueError
        return kind(text)

    return positive
