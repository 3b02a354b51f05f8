"""What judges a program's output: a checker after the run, or an interactor during it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from answerkey.operations.compare import first_difference
from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program, Runner

# It takes a runner that is free for a program of its own, the test, and the file of the output.
Checker = Callable[[Runner, Test, Path], Result]


class Interactor(ABC):
    """A program that talks to the solution. It may write in `folder`, which is new for each run."""

    limits: Limits

    @abstractmethod
    def program(self, test: Test, folder: Path) -> Program: ...

    @abstractmethod
    def verdict(self, runner: Runner, test: Test, folder: Path, ended: Result) -> Result:
        """`ended` is the interactor's own run, which `runner` has just made."""


def by_tokens(runner: Runner, test: Test, output: Path) -> Result:
    """The checker of the built-in problems, whose answers are lines of integers."""
    if not (found := first_difference(test.answer.read_bytes(), output.read_bytes())):
        return Result(Verdict.ACCEPTED)
    return Result(found.verdict, str(found), difference=found)
