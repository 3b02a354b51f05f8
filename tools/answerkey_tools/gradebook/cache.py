"""Keeps each evaluation, example and shape, so that no work is done twice."""

import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from answerkey.operations.compare import Difference
from answerkey.operations.verdict import Verdict
from answerkey_tools.digests import digest_of, digest_of_our_code
from answerkey_tools.files import write_file
from answerkey_tools.gradebook.examples import Example
from answerkey_tools.judge.advice import Advice, Mistake
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.scoring import Outcome
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.toolchain import toolchain_of
from answerkey_tools.scratch import remove_tree

T = TypeVar("T")
TESTS = "tests"
_EVALUATIONS, _EXAMPLES, _SHAPES = "outcomes", "examples", "shapes"
_UNCONFINED = "unconfined"  # it marks a cache that programs were free to change


class Cache:
    """Loading raises KeyError for an entry that is missing or cannot be read."""

    def __init__(self, folder: Path, pool: Pool) -> None:
        self.folder, self.terms = folder, (pool.sandbox, sys.platform)
        if not pool.sandbox:
            (folder / _UNCONFINED).touch()
        elif (folder / _UNCONFINED).exists():
            for name in (_EVALUATIONS, _EXAMPLES, _SHAPES, TESTS):
                remove_tree(folder / name)
            (folder / _UNCONFINED).unlink()

    def evaluation(self, source: Source, task: Task) -> Evaluation:
        def from_json(saved: Any) -> Evaluation:
            tests = {test.name: test for test in task.tests()}
            runs = [(tests[name], _result_from(result)) for name, result in saved["runs"]]
            return Evaluation(
                task,
                runs,
                saved["compile_error"],
                language=source.language,
                earned=dict(saved["earned"]),
                whole=Outcome(Verdict(saved["verdict"]), saved["points"]),
            )

        return self._load(_EVALUATIONS, source, task, from_json)

    def save_evaluation(self, source: Source, found: Evaluation) -> None:
        """What was not graded may go better next time, so it is never kept."""
        if not found.not_graded:
            runs = [(test.name, _to_json(result)) for test, result in found.runs]
            saved = {
                "runs": runs,
                "compile_error": found.compile_error,
                "earned": list(found.earned.items()),
                **vars(found.whole),
            }
            write_file(self._path(_EVALUATIONS, source, found.task), json.dumps(saved).encode())

    def example(self, source: Source, task: Task) -> Example | None:
        def from_json(saved: Any) -> Example | None:
            if saved is None:
                return None
            return Example(saved["input"], saved["answer"], _result_from(saved["result"]))

        return self._load(_EXAMPLES, source, task, from_json)

    def save_example(self, source: Source, task: Task, example: Example | None) -> None:
        text = json.dumps(example and asdict(example))
        write_file(self._path(_EXAMPLES, source, task), text.encode())

    def shape(self, source: Source, task: Task, find: Callable[[], str]) -> str:
        """Starting a lexer would take a sixth of a second run."""
        try:
            return self._load(_SHAPES, source, task, str)
        except KeyError:
            write_file(self._path(_SHAPES, source, task), json.dumps(found := find()).encode())
            return found

    def _load(self, kind: str, source: Source, task: Task, from_json: Callable[[Any], T]) -> T:
        try:
            saved = json.loads(self._path(kind, source, task).read_bytes())
        except (NotGradedError, OSError, ValueError):
            raise KeyError(source.name) from None
        try:
            return from_json(saved)
        except (ValueError, LookupError, TypeError):
            raise KeyError(source.name) from None

    def _path(self, kind: str, source: Source, task: Task) -> Path:
        """It covers all that can change a verdict. The source's digest has its language's flags."""
        tool = toolchain_of(source.language) if source.language else None
        of_task = task.digest, task.limits_for(source.language), task.sanitize
        key = digest_of(source.digest, tool, of_task, self.terms, digest_of_our_code())
        return self.folder / kind / f"{key}.json"


def _to_json(result: Result) -> dict[str, object]:
    return asdict(result) if result.advice or result.difference else vars(result)


def _result_from(saved: Any) -> Result:
    advice, difference = saved["advice"], saved["difference"]
    typed = {
        "verdict": Verdict(saved["verdict"]),
        "advice": advice and Advice(Mistake(advice["mistake"]), advice["subject"]),
        "difference": difference and Difference(**difference),
    }
    return Result(**saved | typed)
