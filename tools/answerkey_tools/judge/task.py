"""All that the judge knows of a problem. `answerkey_tools.tasks` makes one from each kind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from answerkey.operations.compare import Difference, first_difference
from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result

# It takes the input, the answer and the program's output.
Checker = Callable[[bytes, bytes, bytes], Result]


@dataclass(frozen=True)
class Test:
    """It is kept on disk, since a whole set may not fit in memory."""

    name: str
    reason: str
    input: Path
    answer: Path
    groups: frozenset[int] = frozenset()  # the numbers of those that it counts for

    def read(self) -> tuple[bytes, bytes]:
        return self.input.read_bytes(), self.answer.read_bytes()


@dataclass(frozen=True)
class Group:
    """It gives its points only if every one of its tests is passed."""

    number: int
    points: int


class Inputs(Protocol):
    """Only a built-in problem can answer a new input, and make an input smaller."""

    def answer(self, data: bytes) -> bytes: ...

    def size(self, data: bytes) -> int:
        """The number of values in it."""

    def shrink(
        self, data: bytes, difference: Difference | None, fails: Callable[[bytes, int], bool]
    ) -> None:
        """Offers `fails` ever smaller valid inputs, with their sizes, and keeps those that fail."""


def by_tokens(data: bytes, answer: bytes, output: bytes) -> Result:
    if not (found := first_difference(answer, output)):
        return Result(Verdict.ACCEPTED)
    return Result(found.verdict, str(found), difference=found)


@dataclass(frozen=True, eq=False, kw_only=True)
class Task:
    name: str
    seconds: float
    megabytes: int
    groups: Sequence[Group]  # none if the tests give no points
    tests: Callable[[], Sequence[Test]]  # in the order to run them; the first call may be slow
    digest: str = ""  # of the tests and the checker, if results may be kept
    sample: tuple[bytes, bytes] | None = None  # an input with its answer
    checker: Checker = by_tokens
    inputs: Inputs | None = None

    @property
    def limits(self) -> Limits:
        return Limits.of_judge(self.seconds, self.megabytes)

    @property
    def max_points(self) -> int | None:
        return sum(group.points for group in self.groups) if self.groups else None
