"""The options that the commands which run solutions share."""

from argparse import ArgumentParser
from pathlib import Path

from answerkey_tools.commands import positive
from answerkey_tools.judge.probe import proved_sandbox
from answerkey_tools.judge.sandbox.backend import Backend


def add_limits(parser: ArgumentParser) -> None:
    add, judge = parser.add_argument, "default: the judge's"
    add("--time-limit", type=positive(float), metavar="S", help=f"processor seconds; {judge}")
    add("--memory-limit", type=positive(int), metavar="MB", help=judge)


def add_sandbox(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--no-sandbox",
        action="store_true",
        help="let the programs reach your files and the network",
    )


def sandbox_unless(no_sandbox: bool) -> Backend | None:
    """It raises if a sandbox is wanted and none holds."""
    return None if no_sandbox else proved_sandbox()


def add_building(parser: ArgumentParser) -> None:
    add_sandbox(parser)
    add = parser.add_argument
    add(
        "--sanitize",
        action="store_true",
        help="compile with checks for overflow and bad memory use",
    )
    add(
        "--languages",
        type=Path,
        metavar="FILE",
        help="a TOML file that adds languages or changes ours",
    )
    add(
        "--prefer", metavar="LANGUAGE", help="for an ending that several have, such as pypy for .py"
    )
