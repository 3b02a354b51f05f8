"""The parts from which a problem's test plan is built."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count

from answerkey.problems.generators import Dice, Draft, max_cases
from answerkey.text.format import Format

LARGE = 10_000  # a test with more values than this is large
# The numbers of bits at which an integer type wraps, or a float or double starts to round.
WIDTHS = (7, 8, 15, 16, 24, 31, 32, 53)


class PlannedTest:
    """One valid test, and why a setter wants it. Its name is also its seed.

    A test of more than LARGE values must set `large`, so it can be left out without being made.
    """

    def __init__(
        self, name: str, reason: str, make: Callable[[Dice], Draft], *, large: bool = False
    ) -> None:
        self.name = name
        self.reason = reason
        self.make = make
        self.large = large


def cases_test(
    name: str, reason: str, rows: Callable[[Dice], Iterable[Iterable[int]]], *, large: bool = False
) -> PlannedTest:
    """Returns a test for a format without parameters."""
    return PlannedTest(name, reason, lambda dice: ((), list(map(list, rows(dice)))), large=large)


large_test = partial(cases_test, large=True)


def edges(high: int, low: int = 1) -> list[int]:
    """Returns each power of two in WIDTHS and its two neighbours, if they are within the range."""
    near = (2**width + step for width in WIDTHS for step in (-1, 0, 1))
    return [number for number in near if low <= number <= high]


def max_values(form: Format) -> int:
    """Returns the most values that an input can have."""
    in_all_cases = form.count.high * max_cases(form)
    return min(in_all_cases, form.total.high) if form.total else in_all_cases


def fill_rows(form: Format, make_row: Callable[[], list[int]]) -> list[list[int]]:
    """Returns as many rows as the limits allow. The last row is cut to fit."""
    rows: list[list[int]] = []
    room = max_values(form)
    while room and len(rows) < max_cases(form):
        rows.append(make_row()[:room])
        room -= len(rows[-1])
    return rows


def filled_test(
    prefix: str, form: Format, name: str, reason: str, make_row: Callable[[Dice], list[int]]
) -> PlannedTest:
    """Returns a test with as many rows from `make_row` as the limits allow."""

    def make(dice: Dice) -> Draft:
        return (), fill_rows(form, lambda: make_row(dice))

    return PlannedTest(f"{prefix}-{name}", reason, make, large=max_values(form) > LARGE)


def split_into_tests(
    name: str, reason: str, form: Format, rows: Iterable[Iterable[int]]
) -> Iterator[PlannedTest]:
    """Splits the cases, in their order, into as many tests as the limits require."""
    parts: list[list[list[int]]] = []
    room = 0
    for row in map(list, rows):
        if len(row) > room:
            parts.append([])
            room = max_values(form)
        parts[-1].append(row)
        room -= len(row)

    def part_test(number: int, part: list[list[int]]) -> PlannedTest:
        large = sum(map(len, part)) > LARGE
        return cases_test(
            f"{name}-{number}", f"{reason}, part {number}", lambda _: part, large=large
        )

    return map(part_test, count(1), parts)


def far_apart(first: list[int], between: list[int], last: list[int]) -> list[list[int]]:
    """Puts two cases 255 apart, and then 256 apart, where a one-byte case number repeats."""
    return [row for distance in (255, 256) for row in (first, *[between] * (distance - 1), last)]
