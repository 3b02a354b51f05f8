"""The grammar of the command line. Each command is the `run` of the module with its name."""

import argparse
from typing import Any

from answerkey import problems
from answerkey.release import RELEASE


def parse(words: list[str]) -> tuple[str, dict[str, Any]]:
    parser = argparse.ArgumentParser(
        prog="answerkey", description="Trusted answers to contest problems."
    )
    parser.add_argument("--version", action="version", version=f"answerkey {RELEASE}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, *, file: bool = False) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.add_argument(
            "problem", choices=problems.names(), metavar="PROBLEM", help="%(choices)s"
        )
        if file:
            added.add_argument(
                "file", nargs="?", default="-", metavar="FILE", help="default: standard input"
            )
        return added

    solve = command("solve", "print the answer to an input", file=True)
    _add_stack(solve)

    validate = command(
        "validate", "check an input against the judge's limits and layout", file=True
    )
    _add_json(validate)

    batch = command("batch", "answer a whole test set, and compare with the answers it has")
    batch.add_argument("source", metavar="SOURCE", help="a folder or a zip")
    batch.add_argument("--out", required=True, metavar="DIR", help="for the answers and the report")
    _add_stack(batch)
    _add_json(batch)

    arguments = vars(parser.parse_args(words))
    return arguments.pop("command"), arguments


def _add_json(command: argparse.ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", dest="as_json", help="print JSON")


def _add_stack(command: argparse.ArgumentParser) -> None:
    command.add_argument("--stack", metavar="NAME", help="use this deployed stack to solve")
