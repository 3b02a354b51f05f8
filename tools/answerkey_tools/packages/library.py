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

STEPS = "steps"  # the folder of the solutions that earn only the first few subtasks


@dataclass(frozen=True)
class Solution:
    """`label` names the solution's folder: STEPS, or the verdict that the solution gets."""

    source: Source
    label: str
    subtasks: frozenset[int]  # the numbers of the subtasks that the solution earns

    @property
    def is_right(self) -> bool:
        return self.label == Verdict.ACCEPTED


def folder_of(problem: Problem) -> Path:
    return Path(problems.__path__[0], problem.name.replace("-", "_"), "solutions")


def solutions_of(problem: Problem) -> list[Solution]:
    """Loads the problem's solutions.

    `steps/3_name` earns subtasks 1 to 3, and `subtasks.toml` lists what a wrong solution earns.
    """
    folder = folder_of(problem)
    toml = folder / "subtasks.toml"
    earned_by_label = tomllib.loads(toml.read_text("utf-8")) if toml.exists() else {}

    def load_solution(path: Path) -> Solution:
        label = path.parent.name
        step = path.name.partition("_")[0]
        if label == Verdict.ACCEPTED:
            earned = range(1, len(problem.subtasks) + 1)
        elif label == STEPS and step.isdecimal():
            earned = range(1, int(step) + 1)
        elif label in list(Verdict):
            earned = earned_by_label.get(label, {}).get(path.name, ())
        else:
            raise CallError(f"{path} must lie in a verdict's folder, or be like `steps/1_name.py`")
        return Solution(Source.single_file(path.name, path.read_bytes()), label, frozenset(earned))

    return [
        load_solution(path) for path in sorted(folder.glob("*/*")) if path.suffix in load().endings
    ]
