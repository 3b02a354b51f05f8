"""Runs one command, and turns its expected failures into a line and an exit code."""

import os
import sys

from answerkey import problems
from answerkey.errors import ArgumentError, InputError
from answerkey_tools import console
from answerkey_tools.errors import CallError


def main() -> int:
    words = sys.argv[1:]
    # testlib gives 1 and 2 to the contestant's mistakes, so `check` has 3 for the caller's.
    refused, wrong_call = (3, 3) if words[:1] == ["check"] else (1, 2)
    try:
        return _run(words)
    except InputError as error:
        console.say(str(error))
        return refused
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or the flush at exit fails again
        return 141
    except OSError as error:
        console.say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return wrong_call
    except (ArgumentError, CallError) as error:
        console.say(str(error))
        return wrong_call
    except SystemExit as stop:  # from argparse
        return wrong_call if stop.code else 0
    except KeyboardInterrupt:
        return 130


def _run(words: list[str]) -> int:
    # Setting argparse up takes longer than most inputs do, so the plainest call goes round it.
    plain = len(words) in {2, 3} and words[0] == "solve" and not words[-1].startswith("-")
    if plain and words[1] in problems.names():
        from answerkey_tools.commands import solve

        return solve.run(problems.load(words[1]), *words[2:])
    from answerkey_tools.arguments import parse

    command, arguments = parse(words)
    if "problem" in arguments:
        arguments["problem"] = problems.load(arguments["problem"])
    module = __import__(f"answerkey_tools.commands.{command}", fromlist=["run"])
    code: int = module.run(**arguments)
    return code
