"""The right, partial and wrong solutions in a problem's `solutions/` folder."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from answerkey import problems
from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey_tools.errors import CallError
from answerkey_tools.judge.languages import load
from answerkey_tools.judge.source import Source

STEPS = "steps"


@dataclass(frozen=True)
class Solution:
    """`label` is its folder: STEPS, or the verdict of the first test that it fails."""

    source: Source
    label: str
    subtasks: frozenset[int]  # those that it earns

    @property
    def is_right(self) -> bool:
        return self.label == Verdict.ACCEPTED


def folder_of(problem: Problem) -> Path:
    return Path(problems.__path__[0], problem.name.replace("-", "_"), "solutions")


def solutions_of(problem: Problem) -> list[Solution]:
    """`steps/3_name` earns subtasks 1 to 3. `subtasks.toml` has what a wrong solution earns."""
    folder = folder_of(problem)
    listed = folder / "subtasks.toml"
    partial = tomllib.loads(listed.read_text("utf-8")) if listed.exists() else {}

    def solution(path: Path) -> Solution:
        label, step = path.parent.name, path.name.partition("_")[0]
        if label == Verdict.ACCEPTED:
            earned = range(1, len(problem.subtasks) + 1)
        elif label == STEPS and step.isdecimal():
            earned = range(1, int(step) + 1)
        elif label in list(Verdict):
            earned = partial.get(label, {}).get(path.name, ())
        else:
            raise CallError(f"{path} must lie in a verdict's folder, or be like `steps/1_name.py`")
        return Solution(Source.alone(path.name, path.read_bytes()), label, frozenset(earned))

    return [solution(path) for path in sorted(folder.glob("*/*")) if path.suffix in load().endings]
