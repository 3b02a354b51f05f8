"""Defines the `Package` that each format's reader returns, and the helpers that readers share."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from answerkey.errors import InputError
from answerkey_tools.judge.languages import Languages
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.scoring import DEFAULT_POINTS, Group, ScoringNode, by_subtasks
from answerkey_tools.judge.single_run import default_output_limit
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.testcase import Test
from answerkey_tools.tasks.package_files import PackageFiles

# A package may not state higher limits than these.
MAX_SECONDS = 3600
MAX_MEGABYTES = 1 << 20
_TIME_MARGIN = 2  # A stated limit is raised to this many times what a package's solution needs.


@dataclass(frozen=True)
class PackageContext:
    name: str
    files: PackageFiles
    cache_folder: Path
    pool: Pool
    languages: Languages


@dataclass(frozen=True)
class TimeLimitRule:
    """The rule derives the time limit from the slowest run of the package's own solutions."""

    stated: float | None  # The package states this limit, in seconds.
    multiplier: float = _TIME_MARGIN
    resolution: float = 1
    expects_pypy: bool = False  # The judge that the package was made for runs Python with PyPy.

    def limit_for(self, slowest: float) -> float:
        if self.stated:
            return max(self.stated, _round_up(_TIME_MARGIN * slowest, 0.1))
        return max(self.resolution, _round_up(self.multiplier * slowest, self.resolution))


@dataclass(frozen=True)
class Scoring:
    tree: ScoringNode
    groups: Sequence[Group]
    max_points: float


@dataclass(frozen=True, kw_only=True)
class Package:
    """A package is a coach's problem as read from its files, before its time limit is settled."""

    task: Task
    time_rule: TimeLimitRule
    has_scoring: bool
    checkers: Sequence[str]  # These name the package's own checkers and interactor.
    accepted: Sequence[Source]  # A solution that answerkey cannot run has the language None.
    wrong_in_time: Sequence[Source] = ()  # These solutions are wrong, but must not time out.
    answers_are_outputs: bool = False  # If so, the checker must accept each answer file.

    @property
    def runnable_accepted(self) -> list[Source]:
        return [source for source in self.accepted if source.language]


def pass_or_fail(tests: Iterable[Test]) -> Scoring:
    groups = [Group(1, DEFAULT_POINTS)]
    return Scoring(
        by_subtasks(groups, [with_group(test, 1) for test in tests]), groups, DEFAULT_POINTS
    )


def with_group(test: Test, number: int) -> Test:
    """Puts a test in one of the groups that reports show, or in none if `number` is 0."""
    return replace(test, groups=frozenset([number] if number else []))


def output_limit(tests: Sequence[Test], minimum: int) -> int:
    """Returns a default limit. With a checker, a right output may be far longer than the answer."""
    return max(minimum, *(default_output_limit(test.answer) for test in tests))


def unsupported(feature: str) -> InputError:
    return InputError(f"it asks for {feature}, which answerkey does not support")


def float_or_nan(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def parse_number(value: object, label: str, maximum: float = math.inf, minimum: float = 0) -> float:
    number = float_or_nan(str(value))
    if not (minimum <= number <= maximum and math.isfinite(number)):
        start = f" from {minimum:g}" if math.isfinite(minimum) else ""
        end = f" to {maximum:g}" if math.isfinite(maximum) else ""
        raise InputError(f"{label} must be a number{start}{end}")
    return number


def require_known_keys(settings: Mapping[str, object], known: set[str], where: str) -> None:
    if unknown := sorted(map(str, settings.keys() - known)):
        raise unsupported(f"`{unknown[0][:80]}` in {where}")


def _round_up(seconds: float, step: float) -> float:
    return round(math.ceil(round(seconds / step, 6)) * step, 6)
