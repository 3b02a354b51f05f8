"""Holds the command-line options that apply to every problem of a run."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from answerkey.messages import _
from answerkey_tools.digests import digest_of
from answerkey_tools.judge.languages import Language, Languages
from answerkey_tools.judge.scoring import DEFAULT_POINTS, Group, by_each_test
from answerkey_tools.judge.task import Task


@dataclass(frozen=True, kw_only=True)
class TaskOptions:
    languages: Languages
    seconds: float | None = None
    megabytes: int | None = None
    time_factors: Mapping[Language, float] = field(default_factory=dict)
    per_test: bool = False
    sanitize: bool = False
    # The command writes these paths, so they are not part of any problem's files.
    output_paths: frozenset[Path] = frozenset()
    hand_ins: frozenset[Path] = frozenset()

    def apply_to(self, task: Task, *, has_scoring: bool) -> Task:
        if self.sanitize:  # The `known` results were found without the sanitizer.
            task = replace(task, sanitize=True, known_results={})
        if not self.per_test:
            return task
        if has_scoring:
            note = _("It has points of its own, so --per-test does not apply to it.")
            return replace(task, notes=[*task.notes, note])
        tests = task.tests
        return replace(
            task,
            groups=[Group(1, DEFAULT_POINTS)],
            scoring=by_each_test,
            tests=cache(lambda: [replace(test, groups=frozenset({1})) for test in tests()]),
            digest=digest_of(task.digest, "per test"),
        )
