"""What a problem's explanation is made of."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from answerkey.messages import _, for_programmers
from answerkey.text.format import Parameters

SHOWN = 30  # moves in the text for people, and in a list that is truncated

# For the page: a `kind` that its pictures.js can draw, a `legend`, and `frames`, each with a
# `caption`. Numbers that can pass 2^53 are strings, so the browser does no sums with them.
Picture = Mapping[str, object]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Question:
    """Why is `answers[at - 1]` what it is? The arrays are those of one case."""

    parameters: Parameters
    row: memoryview
    answers: memoryview
    at: int

    @property
    def answer(self) -> int:
        return self.answers[self.at - 1]


@dataclass(frozen=True, kw_only=True, eq=False)
class Explanation:
    """`facts` is for programs, and `account` gives the same to people, line by line."""

    facts: dict[str, object]
    account: Callable[[], Iterable[str]]
    truncated: bool = False


def runs(values: Iterable[int]) -> Iterator[str]:
    """The values as words, with four or more equal neighbours as one word, such as `0×64`."""
    for value, same in groupby(values):
        count = len(list(same))
        yield from [f"{value}×{count}"] if count > 3 else [str(value)] * count


def rest_of(moves: int, truncated: bool) -> list[str]:
    """The line that stands for the moves which are not shown."""
    if truncated:
        return ["  " + _("... and more moves than can be listed")]
    rest = _("... and {count} more", count=moves - SHOWN) + for_programmers(
        "; the JSON form lists them all"
    )
    return [f"  {rest}"] if moves > SHOWN else []
