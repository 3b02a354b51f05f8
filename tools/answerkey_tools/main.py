"""Runs one command, and turns its failures into a line and an exit code."""

import argparse
import io
import os
import sys
from contextlib import redirect_stdout
from importlib import import_module
from types import ModuleType

from answerkey import problems
from answerkey.errors import ArgumentError, InputError, RecordError
from answerkey.version import VERSION
from answerkey_tools import console
from answerkey_tools.errors import CallError

_COMMANDS = (
    "statement",
    "solve",
    "validate",
    "batch",
    "check",
    "explain",
    "generate",
    "stress",
    "grade",
    "gradebook",
    "package",
    "link",
    "replay",
)


def main() -> int:
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115 - None if it was closed
    argv = sys.argv[1:]
    # testlib gives 1 and 2 to the contestant's mistakes, so `check` has 3 for all others.
    refused_code, cannot_run_code = (3, 3) if argv[:1] == ["check"] else (1, 2)
    try:
        return _run(argv)
    except (ArgumentError, CallError, RecordError) as error:
        console.say(str(error))
    except InputError as error:
        console.say(str(error))
        return refused_code
    except BrokenPipeError:  # the reader closed the pipe early, as `head` does
        return 141
    except OSError as error:
        console.say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        console.say("there is not enough memory: free some, raise the limit or split the input")
    except KeyboardInterrupt:
        return 130
    except SystemExit as stop:  # from argparse
        return cannot_run_code if stop.code else 0
    except Exception as bug:  # Python's own exit code, 1, would read as a verdict
        sys.excepthook(type(bug), bug, bug.__traceback__)
    return cannot_run_code


def _run(argv: list[str]) -> int:
    console.write(b"")  # fails before any work if there is nowhere to write
    help_text = io.StringIO()
    try:
        with redirect_stdout(help_text):  # argparse ignores a failed write of its help
            arguments = _parse(argv)
    finally:
        console.write_text(help_text.getvalue())
    if "problem" in arguments:
        arguments.problem = problems.load(arguments.problem)
    code: int = _import_command(argv[0]).run(**vars(arguments))
    return code


def _import_command(name: str) -> ModuleType:
    """Imports one command, since importing them all would take the start past its budget."""
    return import_module(f"answerkey_tools.commands.{name}")


def _parse(argv: list[str]) -> argparse.Namespace:
    if not argv or argv[0] not in _COMMANDS:
        top = argparse.ArgumentParser(
            "answerkey", description="Trusted answers to contest problems."
        )
        top.add_argument("--version", action="version", version=f"answerkey {VERSION}")
        choices = top.add_subparsers(required=True, metavar="COMMAND")
        for name in _COMMANDS:
            choices.add_parser(name, help=_import_command(name).__doc__)
        top.parse_args(argv)  # prints the help, the version or the mistake, and exits
    name, *rest = argv
    command = _import_command(name)
    parser = argparse.ArgumentParser(
        f"answerkey {name}", description=command.__doc__, allow_abbrev=False
    )
    command.add_arguments(parser)
    if "--" not in rest:
        return parser.parse_intermixed_args(rest)  # an optional FILE may follow the options
    if parser.get_default("command") is None:
        return parser.parse_args(rest)
    cut = rest.index("--")  # what follows is a solution's command, with options of its own
    return parser.parse_args(rest[:cut], argparse.Namespace(command=rest[cut + 1 :]))
