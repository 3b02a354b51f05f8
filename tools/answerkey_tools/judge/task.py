"""All that the judge knows of a problem. `answerkey_tools.tasks` makes one from each kind."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

from answerkey.operations.compare import Difference
from answerkey_tools.judge.checkers import Checker, Interactor, check_tokens
from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.scoring import Group, ScoringNode, by_subtasks, rounded
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.testcase import Test


class Inputs(Protocol):
    """Answers new inputs and shrinks them, which only a built-in problem can do."""

    @property
    def has_cases(self) -> bool:
        """Whether one input may hold several cases."""

    def answer(self, data: bytes) -> bytes: ...

    def size(self, data: bytes) -> int:
        """Returns the number of values in an input."""

    def shrink(
        self, data: bytes, difference: Difference | None, fails: Callable[[bytes, int], bool]
    ) -> None:
        """Offers `fails` ever smaller valid inputs, with their sizes, and keeps those that fail."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Task:
    """The first call of `tests` or `checker` may be slow, since it may make or build them."""

    name: str
    title: str = ""
    notes: Sequence[str] = ()  # remarks for the coach, such as how the time limit was found

    seconds: float
    time_factors: Mapping[Language, float] = field(default_factory=dict)
    megabytes: int
    output_bytes: int | None = None  # By default, the limit follows from each answer's size.
    sanitize: bool = False

    groups: Sequence[Group]  # empty if the tests give no points
    scoring: Callable[[Sequence[Group], Sequence[Test]], ScoringNode] = by_subtasks
    full_points: float | None = None  # the maximum, where it is not the sum of the groups' points

    tests: Callable[[], Sequence[Test]]  # returns the tests in the order to run them
    checker: Callable[[], Checker | Interactor] = lambda: check_tokens
    digest: str = ""  # a hash of the tests, the checker and the scoring, if results may be cached

    files: tuple[str, str] | None = None  # the input and output files' names, if the task has any
    is_interactive: bool = False
    has_driver: bool = False  # The package may supply `main`.
    adapt: Callable[[Source], Source] = lambda source: source  # adds what the package includes
    # These are the results of the package's own solutions, by source digest and then by test key.
    known_results: Mapping[str, Mapping[tuple[str, ...], Result]] = field(default_factory=dict)

    # A built-in problem has a sample input and answer, which are known before its tests are made.
    sample: tuple[bytes, bytes] | None = None
    inputs: Inputs | None = None

    @property
    def limits(self) -> Limits:
        return self.limits_for(None)

    def limits_for(self, language: Language | None) -> Limits:
        factor = self.time_factors.get(language, 1) if language else 1
        limits = Limits.with_defaults(round(factor * self.seconds, 3), self.megabytes)
        return replace(limits, output_bytes=self.output_bytes) if self.output_bytes else limits

    @property
    def longer_limits(self) -> dict[str, float]:
        """The time limit of each language that gets more time, by the language's name."""
        return {language.name: self.limits_for(language).seconds for language in self.time_factors}

    @property
    def max_points(self) -> float | None:
        if self.full_points is None and self.groups:
            return rounded(sum(group.points for group in self.groups))
        return self.full_points

    @cached_property
    def tree(self) -> ScoringNode:
        return self.scoring(self.groups, self.tests())
