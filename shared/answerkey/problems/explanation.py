"""What a problem's explanation is made of."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from answerkey.messages import _, for_programmers
from answerkey.text.format import Parameters

SHOWN = 30  # how many moves the text for people shows, and a truncated list keeps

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
    """`facts` is for programs, and `account` yields the same for people, line by line."""

    facts: dict[str, object]
    account: Callable[[], Iterable[str]]
    truncated: bool = False


def format_runs(values: Iterable[int]) -> Iterator[str]:
    """Yields the values as words, with four or more equal neighbours as one, such as `0×64`."""
    for value, run in groupby(values):
        count = len(list(run))
        if count > 3:
            yield f"{value}×{count}"
        else:
            yield from [str(value)] * count


def format_rest(moves: int, truncated: bool) -> Iterator[str]:
    """Yields the line that stands for the moves which are not shown, if there are any."""
    if truncated:
        yield "  " + _("... and more moves than can be listed")
    elif moves > SHOWN:
        note = _("... and {count} more", count=moves - SHOWN)
        yield "  " + note + for_programmers("; the JSON form lists them all")
