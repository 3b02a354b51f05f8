"""Defines the options that are shared by the commands which run solutions."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from answerkey import problems
from answerkey_tools.commands import positive
from answerkey_tools.judge.languages import Languages
from answerkey_tools.judge.probe import proved_sandbox
from answerkey_tools.judge.sandbox.backend import Backend
from answerkey_tools.tasks.options import TaskOptions

ANY_PROBLEM = f"a folder or a zip of tests or of a package, or one of {', '.join(problems.names())}"
_MAX_TIME_FACTOR = 100


def add_limits(parser: ArgumentParser) -> None:
    add = parser.add_argument
    default = "default: the problem's own"
    add("--time-limit", type=positive(float), metavar="S", help=f"processor seconds; {default}")
    add("--memory-limit", type=positive(int), metavar="MB", help=default)


def add_marking(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--time-factor",
        action="append",
        type=_parse_time_factor,
        default=[],
        dest="time_factors",
        metavar="LANGUAGE=N",
        help="give a language N times the limit, as in python=3; repeat it for several",
    )
    add(
        "--per-test",
        action="store_true",
        help="for a problem with no points of its own: each test is worth an equal share of 100",
    )


def make_terms(
    languages: Languages,
    time_limit: float | None,
    memory_limit: int | None,
    time_factors: Iterable[tuple[str, float]],
    *,
    per_test: bool,
    sanitize: bool,
    hand_ins: Iterable[Path],
    written: Iterable[Path | None],
) -> TaskOptions:
    return TaskOptions(
        languages=languages,
        seconds=time_limit,
        megabytes=memory_limit,
        time_factors={languages.named(name): factor for name, factor in time_factors},
        per_test=per_test,
        sanitize=sanitize,
        hand_ins=frozenset(path.resolve() for path in hand_ins),
        output_paths=frozenset(path.resolve() for path in written if path),
    )


def _parse_time_factor(text: str) -> tuple[str, float]:
    name, _sign, factor = text.rpartition("=")
    with suppress(ValueError):
        if name and 1 <= float(factor) <= _MAX_TIME_FACTOR:
            return name.strip(), float(factor)
    raise ArgumentTypeError(
        f"give a language and a number from 1 to {_MAX_TIME_FACTOR}, as in python=3"
    )


def add_sandbox(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--no-sandbox",
        action="store_true",
        help="let the programs reach your files and the network",
    )


def choose_sandbox(no_sandbox: bool) -> Backend | None:
    """Returns the sandbox to run programs in. Raises if one is wanted and none works here."""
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
