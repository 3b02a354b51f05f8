"""Defines what judges a program's output: a checker after the run, or an interactor during it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from answerkey.operations.compare import first_difference
from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program, Runner
from answerkey_tools.judge.testcase import Test

# A checker gets an idle runner on which it may run a program, the test, and the output's file.
Checker = Callable[[Runner, Test, Path], Result]


class Interactor(ABC):
    """A program that talks to the solution. It may write in `folder`, which is new for each run."""

    limits: Limits

    @abstractmethod
    def program(self, test: Test, folder: Path) -> Program: ...

    @abstractmethod
    def verdict(self, runner: Runner, test: Test, folder: Path, tool_run: Result) -> Result:
        """Judges the solution by `tool_run`, the interactor's run that `runner` just ended."""


def check_tokens(runner: Runner, test: Test, output: Path) -> Result:
    """Checks the output of a built-in problem, whose answers are lines of integers."""
    difference = first_difference(test.answer.read_bytes(), output.read_bytes())
    if not difference:
        return Result(Verdict.ACCEPTED)
    return Result(difference.verdict, str(difference), difference=difference)
