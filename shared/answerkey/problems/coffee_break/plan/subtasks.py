"""Tests within each subtask's limits, so that a small one is no easier to pass by luck."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle, product

from answerkey.problems.coffee_break.format import FORMAT, SUBTASKS
from answerkey.problems.coffee_break.plan.rows import both_ways, exact_fills, stretches
from answerkey.problems.generators import Dice
from answerkey.problems.plan import PlannedTest, cases_test, filled_test, split_into_tests
from answerkey.text.format import Format

_FORMATS = [subtask.narrow(FORMAT) for subtask in SUBTASKS]


def _subtask_tests(name: str, form: Format) -> Iterator[PlannedTest]:
    longest, max_count = form.count.high, form.value.high
    test = partial(filled_test, name, form)

    def desert(dice: Dice) -> list[int]:
        side = dice.row(longest * 3 // 10, max_count // 2, max_count)
        return side[: dice.between(0, 2)] + [0] * (longest - len(side) - 2) + side

    def short(dice: Dice) -> list[int]:
        size = dice.between(1, min(dice.pick(2, 6, 40), longest))
        return dice.row(size, 0, min(dice.pick(1, 2, 4, 12, max_count), max_count))

    def deepest(_: Dice) -> list[int]:
        """Returns as many gaps as the crowds after them can all fill."""
        crowds = int(longest / max_count**0.5) + 1
        return [0] * (longest - crowds) + [max_count] * crowds

    def farthest(dice: Dice) -> list[int]:
        return [dice.pick(0, 2), *[1] * (longest - 4), max_count, max_count, 0]

    yield test("deepest", "the most gaps that can all be filled", deepest)
    yield test("farthest", "the only gap is as far from the crowd as can be", farthest)
    yield test(
        "random", "the longest cases, with any counts", lambda dice: dice.row(longest, 0, max_count)
    )
    yield test(
        "crowded", "few rooms end empty", lambda dice: dice.row(longest, max_count // 2, max_count)
    )
    yield test("desert", "crowds fill a long stretch of empty rooms", desert)
    yield test("cases", "many short cases, so anything left over shows", short)


TESTS = (
    *split_into_tests(
        "subtask-1-all",
        "every case that the subtask allows",
        _FORMATS[0],
        (row for n in (3, 1, 4, 2) for row in product(range(5), repeat=n)),
    ),
    *(test for n in (2, 3, 4) for test in _subtask_tests(f"subtask-{n}", _FORMATS[n - 1])),
    cases_test(
        "subtask-2-one-crowd",
        "one crowd of each size, after full and empty rooms in many orders",
        lambda dice: (
            [*dice.row(dice.between(5, 8), 0, 1), count, 0][::way]
            for count, way in zip(range(2, 101), cycle((1, -1)))
        ),
    ),
    cases_test(
        "subtask-2-exact-fills",
        "a crowd that just fills every gap, and one student off",
        lambda _: exact_fills(range(1, 9)),
    ),
    cases_test(
        "subtask-3-chains",
        "spare students pass along long rows of single ones",
        lambda _: both_ways([[2] + [1] * 499, [1] * 300 + [0] + [1] * 300 + [2] * 399]),
    ),
    cases_test(
        "subtask-3-runs",
        "runs of equal counts, of any length",
        lambda dice: [[a for _ in range(60) for a in [dice.between(0, 2)] * dice.between(1, 50)]],
    ),
    cases_test(
        "subtask-4-stretches",
        "long stretches of 0 or 1 between crowds",
        lambda dice: [stretches(dice, 2 * 10**5, 300, 10**4)],
        large=True,
    ),
    cases_test(
        "subtask-4-far-gap",
        "the nearest gap stays far away; slow if each room walks back to it",
        lambda _: [[1] * 10**5 + [2, 0] * (10**5 // 2)],
        large=True,
    ),
)
