"""Tests within each subtask's limits, so that a small one is no easier to pass by luck."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import isqrt

from answerkey.problems.generators import Dice
from answerkey.problems.mexanization.format import CASES, FORMAT, SUBTASKS
from answerkey.problems.mexanization.generators import shuffled
from answerkey.problems.mexanization.plan import rows
from answerkey.problems.mexanization.plan.rows import TOP
from answerkey.problems.plan import (
    PlannedTest,
    cases_test,
    fill_rows,
    filled_test,
    split_into_tests,
)
from answerkey.text.format import Format

_FORMATS = [subtask.narrow(FORMAT) for subtask in SUBTASKS]


def _extremes(size: int) -> list[list[int]]:
    hopeless = size.bit_length() + 1  # the lowest value that is too costly to make from nothing
    return [
        rows.mended(size, hopeless),
        rows.mended(size, size // 2),
        [*range(size // 2)] * 2,
        [*rows.useless(size // 2), *range(size // 2)],
        rows.useless(size),
        rows.plateau(size // 3 - 5, 2, short=True),
        rows.plateau(3, size // 3 - 2, short=False),
        rows.climb(size, isqrt(2 * size) - 2, 1),
    ]


def _subtask_tests(name: str, form: Format) -> Iterator[PlannedTest]:
    longest = form.count.high
    test = partial(filled_test, name, form)

    def any_length(dice: Dice) -> int:
        return dice.between(6, dice.pick(12, 40, longest // 3))

    yield from split_into_tests(
        f"{name}-extremes",
        "the longest jumps, and the largest needs, counts and holes",
        form,
        _extremes(longest),
    )
    yield test(
        "ascending",
        "the answer reaches n, step by step or in jumps",
        lambda dice: rows.local_shuffle(dice, longest, dice.pick(1, 3, 30)),
    )
    yield test(
        "exact-fits",
        "just enough elements for each answer",
        lambda dice: rows.fits(dice, 1, *[any_length(dice)] * 2)[0],
    )
    yield test(
        "steps",
        "as many shortfalls in one check as can be paid for",
        lambda dice: rows.climb(longest, dice.between(isqrt(longest), isqrt(longest * 3 // 2)), 1),
    )
    yield test(
        "ragged",
        "values rise unevenly, so shortfalls come and go",
        lambda dice: rows.ragged(dice, any_length(dice) * 3)[:longest],
    )
    yield test(
        "dense",
        "a few copies of each value, in any order",
        lambda dice: dice.row(size := any_length(dice) * 2, 0, size // dice.between(3, 9)),
    )
    yield test(
        "few-values",
        "small values, with large counts and needs",
        lambda dice: dice.row(longest, 0, dice.between(2, isqrt(longest))),
    )
    yield test(
        "cases",
        "many short cases with values near n, so anything left over shows",
        lambda dice: dice.row(size := dice.between(1, 14), 0, size + dice.between(0, 4)),
    )


def _late_copy(dice: Dice) -> list[int]:
    row = rows.plateau(dice.between(2, 4), dice.between(4, 100), short=False)
    return shuffled(dice, row) + rows.useless(dice.between(0, 9))


def _without_repeats(dice: Dice, size: int) -> list[int]:
    """Returns most of the values below a bound, which may be on either side of the length."""
    holes = dice.pick(0, 1, 1, 2, size // 3)
    values = shuffled(dice, range(size + holes))[: max(size - dice.pick(0, 0, size // 2), 1)]
    return shuffled(dice, values + rows.useless(size - len(values)))


TESTS = (
    *split_into_tests(
        "subtask-1-all",
        "every case that the subtask allows",
        _FORMATS[0],
        (row for n in (3, 1, 4, 2) for row in product(range(5), repeat=n)),
    ),
    cases_test(
        "subtask-3-mends",
        "many short cases in which a late copy mends a shortfall under a plateau",
        lambda dice: fill_rows(_FORMATS[2], lambda: _late_copy(dice)),
    ),
    *(test for n in (2, 3) for test in _subtask_tests(f"subtask-{n}", _FORMATS[n - 1])),
    cases_test(
        "subtask-2-holes",
        "one hole doubles the need past 32 and 64 bits, until the last element mends it",
        lambda _: (
            rows.mended(hole + 9, hole) for hole in (*range(12), 31, 32, 33, 34, *range(63, 68), 91)
        ),
    ),
    cases_test(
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
    cases_test(
        "subtask-2-other-ranges",
        "fails a tree that takes a range's smallest count from the wrong node",
        lambda _: [
            [0, 0, 0, 13, 6, 9, 12, 2, 0, 9, 5, 13, 7, 3],
            [0, 8, 6, 15, 13, 8, 3, 9, 8, 13, 5, 10, 6, 9],
        ],
    ),
    cases_test(
        "subtask-3-plateau",
        "a need past 8 bits, which one value misses by one copy",
        lambda _: [rows.plateau(258, 5, short=True), rows.plateau(257, 3, short=False)],
    ),
    cases_test(
        "subtask-4-cases",
        "the most cases, each without repeats",
        lambda dice: (_without_repeats(dice, dice.between(1, 20)) for _ in range(CASES)),
        large=True,
    ),
    cases_test(
        "subtask-4-holes",
        "cases of every length, with no repeats and few holes",
        lambda dice: (_without_repeats(dice, n) for n in shuffled(dice, range(1, 632))),
        large=True,
    ),
)
