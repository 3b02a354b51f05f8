"""The grammar of the command line. Each command is the `run` of the module with its name."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from answerkey import problems
from answerkey.version import VERSION

Parser = argparse.ArgumentParser


def parse(words: list[str]) -> tuple[str, dict[str, Any]]:
    parser = Parser(prog="answerkey", description="Trusted answers to contest problems.")
    parser.add_argument("--version", action="version", version=f"answerkey {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    parsers = {}
    for name, declare in _COMMANDS.items():
        summary = declare.__doc__
        parsers[name] = commands.add_parser(
            name, help=summary, description=summary, allow_abbrev=False
        )
        declare(parsers[name])
    if not words or words[0] not in parsers:
        parser.parse_args(words)  # prints the help, the version or the mistake, and exits
    name, *rest = words
    if name == "stress":
        cut = rest.index("--") if "--" in rest else len(rest)
        arguments = vars(parsers[name].parse_args(rest[:cut]))
        if not rest[cut + 1 :]:
            parsers[name].error("give the solution's command after `--`")
        return name, {**arguments, "solution": rest[cut + 1 :]}
    # Intermixed, so that an optional FILE may follow the options.
    read = parsers[name].parse_args if "--" in rest else parsers[name].parse_intermixed_args
    arguments = vars(read(rest))
    if name == "replay" and arguments["trace"] is None:  # --limit takes every word after it
        *rates, last = arguments["limits"]
        is_trace = rates and (last == "-" or Path(last).exists())
        arguments |= {"trace": last, "limits": rates} if is_trace else {"trace": "-"}
    return name, arguments


def _solve(command: Parser) -> None:
    """Print the answer to an input."""
    _add_input(command)
    _add_stack(command)


def _validate(command: Parser) -> None:
    """Check an input against the judge's limits and exact layout."""
    _add_input(command)
    _add_json(command)


def _batch(command: Parser) -> None:
    """Answer a whole test set, and compare with the answers it has."""
    _add_problem(command)
    command.add_argument("source", metavar="SOURCE", help="a folder or a zip")
    command.add_argument(
        "--out", required=True, metavar="DIR", help="for the answers and the report"
    )
    _add_stack(command)
    _add_json(command)


def _check(command: Parser) -> None:
    """Judge an output. Exit 0 accepted, 1 wrong answer, 2 unreadable, 3 bad input or call."""
    _add_problem(command)
    command.add_argument("given", metavar="INPUT", help="an input, or a test set")
    command.add_argument("output", metavar="OUTPUT", help="its output, or a folder of outputs")
    command.add_argument("answer", nargs="?", metavar="ANSWER", help="must agree with answerkey's")
    _add_json(command)


def _explain(command: Parser) -> None:
    """Show how one answer is reached, and why none is better."""
    _add_input(command)
    command.add_argument("--case", type=int, default=1, metavar="K", help="default: 1")
    command.add_argument("--at", type=int, required=True, metavar="I", help="the position, from 1")
    _add_json(command)


def _generate(command: Parser) -> None:
    """Print a valid input, the same for the same seed."""
    _add_problem(command)
    either = command.add_mutually_exclusive_group(required=True)
    either.add_argument("--seed", type=int, metavar="S")
    either.add_argument("--shapes", action="store_true", dest="list_shapes", help="list the shapes")
    command.add_argument("--size", type=int, metavar="N", help="values in all")
    command.add_argument("--shape", default="random", metavar="NAME", help="default: random")


def _stress(command: Parser) -> None:
    """Run a solution on generated inputs, and shrink the first that it fails."""
    command.usage = "%(prog)s PROBLEM [options] -- COMMAND..."
    _add_problem(command)
    add = command.add_argument
    add(
        "--rounds", type=_positive(int), default=200, metavar="N", help="small inputs; default: 200"
    )
    add("--seed", type=int, default=1, metavar="S", help="default: 1")
    add("--save", metavar="FILE", help="default: a new stress-PROBLEM-N.in")
    add("--time-limit", type=_positive(float), default=5, metavar="SECONDS", help="default: 5")
    add(
        "--max-size", type=_positive(int), metavar="N", help="values an input; default: the judge's"
    )
    add("--shrink-time", type=_positive(float), default=60, metavar="SECONDS", help="default: 60")


def _replay(command: Parser) -> None:
    """Show how long a trace's requests would have waited under rate limits."""
    add = command.add_argument
    add(
        "trace",
        nargs="?",
        metavar="TRACE",
        help="timestamps, a table or an access log; - for a pipe",
    )
    add(
        "--limit",
        required=True,
        nargs="+",
        action="extend",
        dest="limits",
        metavar="RATE",
        help="such as 100/min or 5/2s",
    )
    add("--unit", choices=["s", "ms", "us", "ns"], help="what bare numbers count")
    add("--column", metavar="C", help="a name, or a number from 1")
    add("--max-wait", metavar="TIME", help="also find the lowest rate that waits no longer")
    add("--plot", metavar="FILE", help="draw a .png, .svg or .pdf")
    _add_json(command)


_COMMANDS = {
    "solve": _solve,
    "validate": _validate,
    "batch": _batch,
    "check": _check,
    "explain": _explain,
    "generate": _generate,
    "stress": _stress,
    "replay": _replay,
}


def _add_problem(command: Parser) -> None:
    command.add_argument("problem", choices=problems.names(), metavar="PROBLEM", help="%(choices)s")


def _add_input(command: Parser) -> None:
    _add_problem(command)
    command.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="default: standard input"
    )


def _add_json(command: Parser) -> None:
    command.add_argument("--json", action="store_true", dest="as_json", help="print JSON")


def _add_stack(command: Parser) -> None:
    command.add_argument("--stack", metavar="NAME", help="use this deployed stack to solve")


def _positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def positive(text: str) -> float:  # argparse names this function in its message
        if not kind(text) > 0:
            raise ValueError
        return kind(text)

    return positive
