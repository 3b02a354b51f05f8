"""Keeps each outcome and example, so that no run is made twice."""

import hashlib
import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

import answerkey
from answerkey import problems
from answerkey.operations.compare import Difference
from answerkey.operations.plan import plan_of
from answerkey.operations.verdict import Verdict
from answerkey_tools import gradebook, judge
from answerkey_tools.files import write_file
from answerkey_tools.gradebook.examples import Example
from answerkey_tools.gradebook.outcomes import Outcome
from answerkey_tools.judge import sandbox
from answerkey_tools.judge.advice import Advice, Mistake
from answerkey_tools.judge.rules import Rules
from answerkey_tools.judge.runner import Result
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.tests import Test
from answerkey_tools.judge.tools import tool_of

T = TypeVar("T", Outcome, Example | None)


class Cache(Generic[T]):
    """An entry that cannot be read is as good as none."""

    def __init__(self, folder: Path, from_json: Callable[[Any], T]) -> None:
        self.folder = folder
        self.from_json: Callable[[Any], T] = from_json

    def load(self, key: str) -> T:
        try:
            return self.from_json(json.loads((self.folder / f"{key}.json").read_bytes()))
        except (OSError, ValueError, LookupError, TypeError):
            raise KeyError(key) from None

    def save(self, key: str, value: T) -> None:
        text = json.dumps(value and asdict(value), default=_to_json)
        write_file(self.folder / f"{key}.json", text.encode())


def key_of(source: Source, rules: Rules) -> str:
    """It covers all that can change a verdict. The source's digest has its language's flags."""
    tool = tool_of(source.language) if source.language else None
    whole = source.digest, tool, _terms_of(rules), sandbox.is_available(), sys.platform
    return hashlib.sha256(ascii(whole).encode()).hexdigest()


@cache
def _terms_of(rules: Rules) -> str:
    """The tests follow from the code that makes them, which takes far less time to read."""
    problem = rules.problem
    tests = [test.name for test in plan_of(problem)]
    subtasks = [subtask.to_json() for subtask in problem.subtasks]
    return ascii(
        (problem.name, rules.seconds, rules.megabytes, rules.sanitize, tests, subtasks, _code())
    )


@cache
def _code() -> str:
    digest = hashlib.sha256()
    folders = (*answerkey.__path__, *problems.__path__, *judge.__path__, *gradebook.__path__)
    for path in sorted({path for folder in folders for path in Path(folder).rglob("*")}):
        if path.is_file() and path.suffix not in {".pyc", ".md", ".po"}:
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def outcome_from(saved: Any) -> Outcome:
    runs = [
        (
            Test(test["name"], test["reason"], Path(), frozenset(test["subtasks"])),
            _result_from(result),
        )
        for test, result in saved["runs"]
    ]
    return Outcome(runs, saved["compile_error"])


def example_from(saved: Any) -> Example | None:
    return (
        Example(saved["input"], saved["answer"], _result_from(saved["result"])) if saved else None
    )


def _result_from(saved: Any) -> Result:
    advice, difference = saved["advice"], saved["difference"]
    typed = {
        "verdict": Verdict(saved["verdict"]),
        "advice": advice and Advice(Mistake(advice["mistake"]), advice["subject"]),
        "difference": difference and Difference(**difference),
    }
    return Result(**saved | typed)


def _to_json(value: object) -> object:
    """A test's file is gone with the run."""
    return sorted(value) if isinstance(value, frozenset) else None
