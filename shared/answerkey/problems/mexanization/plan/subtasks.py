"""Tests within each subtask's limits, so that a small one is no easier to pass by luck."""

from collections.abc import Callable, Iterator
from itertools import product
from math import isqrt

from answerkey.problems.generators import Dice
from answerkey.problems.mexanization.format import CASES, FORMAT, SUBTASKS
from answerkey.problems.mexanization.generators import shuffled
from answerkey.problems.mexanization.plan import rows
from answerkey.problems.mexanization.plan.rows import TOP
from answerkey.problems.plan import PlannedTest, filled, in_parts, of_cases
from answerkey.text.format import Format

_FORMATS = [subtask.narrow(FORMAT) for subtask in SUBTASKS]


def _within(name: str, form: Format) -> Iterator[PlannedTest]:
    longest = form.count.high

    def made(kind: str, reason: str, row: Callable[[Dice], list[int]]) -> PlannedTest:
        return of_cases(f"{name}-{kind}", reason, lambda dice: filled(form, lambda: row(dice)))

    def any_length(dice: Dice) -> int:
        return dice.between(6, dice.pick(12, 40, longest // 3))

    yield made(
        "ascending",
        "the answer reaches n, step by step or in jumps",
        lambda dice: rows.local_shuffle(dice, longest, dice.pick(1, 3, 30)),
    )
    yield made(
        "exact-fits",
        "just enough elements for each answer",
        lambda dice: rows.fits(dice, 1, *[any_length(dice)] * 2)[0],
    )
    yield made(
        "steps",
        "as many shortfalls in one check as can be paid for",
        lambda dice: rows.climb(longest, dice.between(isqrt(longest), isqrt(longest * 3 // 2)), 1),
    )
    yield made(
        "few-values",
        "small values, with large counts and needs",
        lambda dice: dice.row(longest, 0, dice.between(2, isqrt(longest))),
    )
    yield made(
        "cases",
        "many short cases with values near n, so anything left over shows",
        lambda dice: dice.row(size := dice.between(1, 14), 0, size + dice.between(0, 4)),
    )


def _without_repeats(dice: Dice, size: int) -> list[int]:
    """Most of the values below a bound, which may be on either side of the length."""
    holes = dice.pick(0, 1, 1, 2, size // 3)
    values = shuffled(dice, range(size + holes))[: max(size - dice.pick(0, 0, size // 2), 1)]
    return shuffled(dice, values + rows.useless(size - len(values)))


TESTS = (
    *in_parts(
        "subtask-1-all",
        "every case that the subtask allows",
        _FORMATS[0],
        (row for n in (3, 1, 4, 2) for row in product(range(5), repeat=n)),
    ),
    *(test for n in (2, 3) for test in _within(f"subtask-{n}", _FORMATS[n - 1])),
    of_cases(
        "subtask-2-holes",
        "one hole doubles the need past 32 and 64 bits, until the last element mends it",
        lambda _: (
            rows.mended(hole + 9, hole) for hole in (*range(12), 31, 32, 33, 34, *range(63, 68), 91)
        ),
    ),
    of_cases(
        "subtask-2-left-over",
        "a value at or above its case's length must not stay for a longer case",
        lambda dice: [
            *rows.leftovers(dice, [8, 12, 20, 50, 100]),
            *(
                row
                for n in range(4, 18)
                for hole in (n, n + 1)
                for row in ([*range(2, n + 2)], rows.without(n + 4, hole))
            ),
            [TOP] * 100,
        ],
    ),
    of_cases(
        "subtask-3-jumps",
        "a hole far below the answer is mended last",
        lambda _: [rows.mended(2100, 13), rows.mended(600, 300), rows.mended(300, 200)],
    ),
    of_cases(
        "subtask-3-plateau",
        "a need past 8 bits, which one value misses by one copy",
        lambda _: [rows.plateau(258, 5, short=True), rows.plateau(257, 3, short=False)],
    ),
    of_cases(
        "subtask-4-cases",
        "the most cases, each without repeats",
        lambda dice: (_without_repeats(dice, dice.between(1, 20)) for _ in range(CASES)),
        large=True,
    ),
    of_cases(
        "subtask-4-holes",
        "cases of every length, with no repeats and few holes",
        lambda dice: (_without_repeats(dice, n) for n in shuffled(dice, range(1, 632))),
        large=True,
    ),
)
