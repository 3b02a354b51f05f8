"""The right and wrong solutions in `solutions/PROBLEM/VERDICT/`. The folder is the label."""

from dataclasses import dataclass
from pathlib import Path

from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey_tools.judge.languages import LANGUAGES, Source

_ROOT = Path(__file__).with_name("solutions")


@dataclass(frozen=True)
class Solution:
    """`verdict` is that of the first test in the plan that it fails."""

    source: Source
    verdict: Verdict


def solutions_of(problem: Problem) -> list[Solution]:
    paths = sorted(_ROOT.glob(f"{problem.name}/*/*"))
    return [
        Solution(Source(path.name, path.read_bytes()), Verdict(path.parent.name))
        for path in paths
        if path.suffix in LANGUAGES
    ]
