"""Stores each program's evaluation, example and shape, so that no work is done twice."""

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
TESTS_FOLDER = "tests"
_EVALUATIONS = "outcomes"
_EXAMPLES = "examples"
_SHAPES = "shapes"
_NO_SANDBOX_MARKER = "unconfined"  # Programs that ran with no sandbox may have changed the cache.


class Cache:
    """The `load_` methods raise KeyError for an entry that is missing or cannot be read."""

    def __init__(self, folder: Path, pool: Pool) -> None:
        self.folder = folder
        self.environment = (pool.sandbox, sys.platform)
        marker = folder / _NO_SANDBOX_MARKER
        if not pool.sandbox:
            marker.touch()
        elif marker.exists():
            for name in (_EVALUATIONS, _EXAMPLES, _SHAPES, TESTS_FOLDER):
                remove_tree(folder / name)
            marker.unlink()

    def load_evaluation(self, source: Source, task: Task) -> Evaluation:
        def from_json(saved: Any) -> Evaluation:
            tests = {test.name: test for test in task.tests()}
            runs = [(tests[name], _result_from_json(result)) for name, result in saved["runs"]]
            return Evaluation(
                task,
                runs,
                saved["compile_error"],
                language=source.language,
                earned=dict(saved["earned"]),
                total=Outcome(Verdict(saved["verdict"]), saved["points"]),
            )

        return self._load(_EVALUATIONS, source, task, from_json)

    def save_evaluation(self, source: Source, evaluation: Evaluation) -> None:
        """Saves nothing for a program that was not graded, since the next run may go better."""
        if not evaluation.not_graded:
            saved = {
                "runs": [(test.name, _result_to_json(result)) for test, result in evaluation.runs],
                "compile_error": evaluation.compile_error,
                "earned": list(evaluation.earned.items()),
                **vars(evaluation.total),
            }
            self._save(_EVALUATIONS, source, evaluation.task, saved)

    def load_example(self, source: Source, task: Task) -> Example | None:
        def from_json(saved: Any) -> Example | None:
            if saved is None:
                return None
            return Example(saved["input"], saved["answer"], _result_from_json(saved["result"]))

        return self._load(_EXAMPLES, source, task, from_json)

    def save_example(self, source: Source, task: Task, example: Example | None) -> None:
        self._save(_EXAMPLES, source, task, asdict(example) if example else None)

    def get_shape(self, source: Source, task: Task, compute: Callable[[], str]) -> str:
        """Loads or computes a shape's digest. Starting a lexer would take a sixth of a rerun."""
        try:
            return self._load(_SHAPES, source, task, str)
        except KeyError:
            digest = compute()
            self._save(_SHAPES, source, task, digest)
            return digest

    def _load(self, kind: str, source: Source, task: Task, from_json: Callable[[Any], T]) -> T:
        try:
            saved = json.loads(self._path(kind, source, task).read_bytes())
        except (NotGradedError, OSError, ValueError):
            raise KeyError(source.name) from None
        try:
            return from_json(saved)
        except (ValueError, LookupError, TypeError):
            raise KeyError(source.name) from None

    def _save(self, kind: str, source: Source, task: Task, value: object) -> None:
        write_file(self._path(kind, source, task), json.dumps(value).encode())

    def _path(self, kind: str, source: Source, task: Task) -> Path:
        """Names an entry by all that can change a verdict. `source.digest` covers the flags."""
        toolchain = toolchain_of(source.language) if source.language else None
        task_key = task.digest, task.limits_for(source.language), task.sanitize
        key = digest_of(source.digest, toolchain, task_key, self.environment, digest_of_our_code())
        return self.folder / kind / f"{key}.json"


def _result_to_json(result: Result) -> dict[str, object]:
    """Calls the slow `asdict` only for a result that holds another dataclass."""
    return asdict(result) if result.advice or result.difference else vars(result)


def _result_from_json(saved: Any) -> Result:
    typed: dict[str, object] = {"verdict": Verdict(saved["verdict"])}
    if advice := saved["advice"]:
        typed["advice"] = Advice(Mistake(advice["mistake"]), advice["subject"])
    if difference := saved["difference"]:
        typed["difference"] = Difference(**difference)
    return Result(**saved | typed)
