"""A coach's own problem as it is read from its files, before its time limit is settled."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from answerkey.errors import InputError
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.languages import Languages
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.scoring import FULL, Group, ScoringNode, by_subtasks
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.trial import room_for
from answerkey_tools.tasks.package_files import PackageFiles

MOST_SECONDS, MOST_MEGABYTES = 3600, 1 << 20  # that a package may state
_SLACK = 2  # a stated limit must be this many times what the package's own solution needs


@dataclass(frozen=True)
class Context:
    """What reading a package needs. `folder` is kept from one run to the next."""

    name: str
    files: PackageFiles
    folder: Path
    pool: Pool
    languages: Languages


@dataclass(frozen=True)
class Timing:
    """How the time limit follows from the slowest run of the package's own solutions."""

    stated: float | None
    multiplier: float = _SLACK
    resolution: float = 1
    expects_pypy: bool = False  # its own judge runs Python so

    def limit_for(self, slowest: float) -> float:
        if self.stated:
            return max(self.stated, _rounded_up(_SLACK * slowest, 0.1))
        return max(self.resolution, _rounded_up(self.multiplier * slowest, self.resolution))


@dataclass(frozen=True)
class Scoring:
    tree: ScoringNode
    groups: Sequence[Group]
    max_points: float


@dataclass(frozen=True, kw_only=True)
class Package:
    task: Task
    timing: Timing
    has_scoring: bool
    checkers: Sequence[str]  # the names of its own, or of its interactor
    accepted: Sequence[Source]  # one with no language is in a language that we lack
    in_time: Sequence[Source] = ()  # they are wrong, but may not time out
    answers_are_outputs: bool = False  # so its checker must accept them


def pass_or_fail(tests: Iterable[Test]) -> Scoring:
    groups = [Group(1, FULL)]
    return Scoring(by_subtasks(groups, [in_group(test, 1) for test in tests]), groups, FULL)


def in_group(test: Test, number: int) -> Test:
    """0 stands for no group that is shown."""
    return replace(test, groups=frozenset({number} - {0}))


def output_limit(tests: Sequence[Test], least: int) -> int:
    """Where a package states none. With a checker, an output may be far longer than the answer."""
    return max(least, *(room_for(test.answer) for test in tests))


def require_secret_tests(tests: Sequence[Test], advice: str) -> None:
    if not any(test.is_secret for test in tests):
        raise InputError(f"it has no secret tests, so any program could pass: {advice}")


def unsupported(feature: str) -> InputError:
    return InputError(f"it asks for {feature}, which answerkey does not support")


def number_in(value: object, what: str, most: float = math.inf, least: float = 0) -> float:
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if not (least <= number <= most and math.isfinite(number)):
        bounds = {"from": least, "to": most}
        span = "".join(f" {word} {one:g}" for word, one in bounds.items() if math.isfinite(one))
        raise InputError(f"{what} must be a number{span}")
    return number


def require_known(found: Mapping[str, object], known: set[str], where: str) -> None:
    if unknown := sorted(map(str, found.keys() - known)):
        raise unsupported(f"`{unknown[0][:80]}` in {where}")


def _rounded_up(seconds: float, step: float) -> float:
    return round(math.ceil(round(seconds / step, 6)) * step, 6)
