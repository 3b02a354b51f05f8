"""The parts from which a problem's test plan is built."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count

from answerkey.problems.generators import Dice, Draft
from answerkey.text.format import Format

LARGE = 10_000  # values
# Where a signed or unsigned integer wraps, or a float or double starts to round.
WIDTHS = (7, 8, 15, 16, 24, 31, 32, 53)


class PlannedTest:
    """One valid test, and why a setter wants it. Its name is also its seed.

    A test of more than LARGE values says so, and then it can be left out without being made.
    """

    def __init__(
        self, name: str, reason: str, make: Callable[[Dice], Draft], *, large: bool = False
    ) -> None:
        self.name, self.reason, self.make, self.large = name, reason, make, large


def of_cases(
    name: str, reason: str, rows: Callable[[Dice], Iterable[Iterable[int]]], *, large: bool = False
) -> PlannedTest:
    """A test for a format without parameters."""
    return PlannedTest(name, reason, lambda dice: ((), list(map(list, rows(dice)))), large=large)


def edges(most: int, least: int = 1) -> list[int]:
    """Each power of two in WIDTHS with its two neighbours, as far as they lie in the range."""
    near = (2**width + step for width in WIDTHS for step in (-1, 0, 1))
    return [number for number in near if least <= number <= most]


def room_in(form: Format) -> int:
    """The most values that an input can have."""
    most = form.count.high * (form.cases.high if form.cases else 1)
    return min(most, form.total.high) if form.total else most


def filled(form: Format, row: Callable[[], list[int]]) -> list[list[int]]:
    """As many rows as the limits allow. The last is cut to fit."""
    rows, room = list[list[int]](), room_in(form)
    while room and len(rows) < (form.cases.high if form.cases else 1):
        rows.append(row()[:room])
        room -= len(rows[-1])
    return rows


def in_parts(
    name: str, reason: str, form: Format, rows: Iterable[Iterable[int]]
) -> Iterator[PlannedTest]:
    """Cases in their order, with a new test whenever the next would break the limits."""
    parts: list[list[list[int]]] = []
    room = 0
    for row in map(list, rows):
        if len(row) > room:
            parts.append([])
            room = room_in(form)
        parts[-1].append(row)
        room -= len(row)

    def planned(number: int, part: list[list[int]]) -> PlannedTest:
        large = sum(map(len, part)) > LARGE
        return of_cases(f"{name}-{number}", f"{reason}, part {number}", lambda _: part, large=large)

    return map(planned, count(1), parts)


def far_apart(first: list[int], between: list[int], last: list[int]) -> list[list[int]]:
    """Two cases at the distances at which a one-byte number of the case comes round again."""
    return [row for distance in (255, 256) for row in (first, *[between] * (distance - 1), last)]
