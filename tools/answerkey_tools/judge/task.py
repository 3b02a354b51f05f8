"""All that the judge knows of a problem. `answerkey_tools.tasks` makes one from each kind."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

from answerkey.operations.compare import Difference
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.checkers import Checker, Interactor, by_tokens
from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.scoring import Group, ScoringNode, by_subtasks, rounded
from answerkey_tools.judge.source import Source


class Inputs(Protocol):
    """Only a built-in problem can answer a new input, and make an input smaller."""

    @property
    def has_cases(self) -> bool:
        """Whether one input may hold several."""

    def answer(self, data: bytes) -> bytes: ...

    def size(self, data: bytes) -> int:
        """The number of values in it."""

    def shrink(
        self, data: bytes, difference: Difference | None, fails: Callable[[bytes, int], bool]
    ) -> None:
        """Offers `fails` ever smaller valid inputs, with their sizes, and keeps those that fail."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Task:
    """The first call of `tests` or `checker` may be slow, since it may make or build them."""

    name: str
    title: str = ""
    notes: Sequence[str] = ()  # for the coach, such as how the time limit was found

    seconds: float
    time_factors: Mapping[Language, float] = field(default_factory=dict)
    megabytes: int
    output_bytes: int | None = None  # without it, the limit follows from each answer's size
    sanitize: bool = False

    groups: Sequence[Group]  # none if the tests give no points
    scoring: Callable[[Sequence[Group], Sequence[Test]], ScoringNode] = by_subtasks
    full_points: float | None = None  # if they are not the sum of the groups'

    tests: Callable[[], Sequence[Test]]  # in the order to run them
    checker: Callable[[], Checker | Interactor] = lambda: by_tokens
    digest: str = ""  # of the tests, the checker and the scoring, if results may be kept

    files: tuple[str, str] | None = None  # the names of the input and output, if not streams
    is_interactive: bool = False
    has_driver: bool = False  # the package may supply `main`
    adapt: Callable[[Source], Source] = lambda source: source  # adds what the package includes
    # The results of the package's own solutions, by a source's digest and a test's key.
    known: Mapping[str, Mapping[tuple[str, ...], Result]] = field(default_factory=dict)

    sample: tuple[bytes, bytes] | None = None  # a built-in problem's, known before its tests are
    inputs: Inputs | None = None

    @property
    def limits(self) -> Limits:
        return self.limits_for(None)

    def limits_for(self, language: Language | None) -> Limits:
        factor = self.time_factors.get(language, 1) if language else 1
        limits = Limits.of_judge(round(factor * self.seconds, 3), self.megabytes)
        return replace(limits, output_bytes=self.output_bytes) if self.output_bytes else limits

    @property
    def longer_limits(self) -> dict[str, float]:
        """The seconds of each language that gets more, by its name."""
        return {one.name: self.limits_for(one).seconds for one in self.time_factors}

    @property
    def max_points(self) -> float | None:
        if self.full_points is None and self.groups:
            return rounded(sum(group.points for group in self.groups))
        return self.full_points

    @cached_property
    def tree(self) -> ScoringNode:
        return self.scoring(self.groups, self.tests())
