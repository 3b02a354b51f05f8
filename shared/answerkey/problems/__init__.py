"""The problem record. Each package in this folder defines one, as `PROBLEM`."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module

from answerkey.errors import InputError, quote
from answerkey.problems.generators import Generator
from answerkey.problems.plan import PlannedTest
from answerkey.problems.statement import Statement
from answerkey.text.format import Format
from answerkey.text.reader import Input

TYPE_CHECKING = False  # `typing` and the explanations would take a start past its budget
if TYPE_CHECKING:
    from answerkey.problems.explanation import Explanation, Question


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Problem:
    """All that the operations need to know of one problem."""

    name: str
    summary: str
    source: str
    format: Format
    samples: tuple[tuple[str, str], ...]
    # One answer for each value. It raises `Input.refusal` for values that it cannot take.
    answer: Callable[[Input], memoryview]
    explain: "Callable[[Question], Explanation]"
    # Generators by the name of their shape. They add to the common ones, or replace them.
    shapes: Mapping[str, Generator]
    time_limit: float = 2  # the judge's, in seconds
    memory_limit: int = 256  # the judge's, in MB
    statements: Mapping[str, Statement] = field(default_factory=dict)  # by language: `en`, `ru`
    # It is a function, so that a cold start does not load the plan. None gives one test a shape.
    plan: Callable[[], Sequence[PlannedTest]] | None = None

    def telling(self, tell: Callable[[str], object]) -> "Problem":
        """The same problem, but `tell` gets the `notice` of each input that has one."""

        def answer(given: Input) -> memoryview:
            if given.notice:
                tell(given.notice)
            return self.answer(given)

        return replace(self, answer=answer)


def explanation_in(package: str) -> "Callable[[Question], Explanation]":
    """The `explain` of a problem's `explanation.py`, which is imported when it is first called."""
    return lambda question: import_module(f"{package}.explanation").explain(question)


def names() -> list[str]:
    folders = (entry.name for path in __path__ for entry in os.scandir(path) if entry.is_dir())
    return sorted(folder.replace("_", "-") for folder in folders if folder[0].isalpha())


@cache
def load(name: str) -> Problem:
    """Imports only the problem asked for, which keeps a cold start short."""
    if name not in names():
        raise InputError(f"{quote(name)} is not a problem: choose from {', '.join(names())}")
    problem: Problem = import_module(f"{__name__}.{name.replace('-', '_')}").PROBLEM
    return problem
