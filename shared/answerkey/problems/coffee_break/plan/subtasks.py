"""Tests within each subtask's limits, so that a small one is no easier to pass by luck."""

from collections.abc import Callable, Iterator
from itertools import cycle, product

from answerkey.problems.coffee_break.format import FORMAT, SUBTASKS
from answerkey.problems.coffee_break.plan.rows import both_ways, exact_fills, stretches
from answerkey.problems.generators import Dice
from answerkey.problems.plan import LARGE, PlannedTest, filled, in_parts, of_cases, room_in
from answerkey.text.format import Format

_FORMATS = [subtask.narrow(FORMAT) for subtask in SUBTASKS]


def _within(name: str, form: Format) -> Iterator[PlannedTest]:
    longest, most = form.count.high, form.value.high

    def made(kind: str, reason: str, row: Callable[[Dice], list[int]]) -> PlannedTest:
        return of_cases(
            f"{name}-{kind}",
            reason,
            lambda dice: filled(form, lambda: row(dice)),
            large=room_in(form) > LARGE,
        )

    def desert(dice: Dice) -> list[int]:
        side = dice.row(longest * 3 // 10, most // 2, most)
        return side[: dice.between(0, 2)] + [0] * (longest - len(side) - 2) + side

    def short(dice: Dice) -> list[int]:
        size = dice.between(1, min(dice.pick(2, 6, 40), longest))
        return dice.row(size, 0, min(dice.pick(1, 2, 4, 12, most), most))

    def deepest(_: Dice) -> list[int]:
        """As many gaps as the crowds after them can all fill."""
        crowds = int(longest / most**0.5) + 1
        return [0] * (longest - crowds) + [most] * crowds

    def farthest(dice: Dice) -> list[int]:
        return [dice.pick(0, 2), *[1] * (longest - 4), most, most, 0]

    yield made("deepest", "the most gaps that can all be filled", deepest)
    yield made("farthest", "the only gap is as far from the crowd as can be", farthest)
    yield made("random", "the longest cases, with any counts", lambda d: d.row(longest, 0, most))
    yield made("crowded", "few rooms end empty", lambda dice: dice.row(longest, most // 2, most))
    yield made("desert", "crowds fill a long stretch of empty rooms", desert)
    yield made("cases", "many short cases, so anything left over shows", short)


TESTS = (
    *in_parts(
        "subtask-1-all",
        "every case that the subtask allows",
        _FORMATS[0],
        (row for n in (3, 1, 4, 2) for row in product(range(5), repeat=n)),
    ),
    *(test for n in (2, 3, 4) for test in _within(f"subtask-{n}", _FORMATS[n - 1])),
    of_cases(
        "subtask-2-one-crowd",
        "one crowd of each size, after full and empty rooms in many orders",
        lambda dice: (
            [*dice.row(dice.between(5, 8), 0, 1), count, 0][::way]
            for count, way in zip(range(2, 101), cycle((1, -1)))
        ),
    ),
    of_cases(
        "subtask-2-exact-fills",
        "a crowd that just fills every gap, and one student off",
        lambda _: exact_fills(range(1, 9)),
    ),
    of_cases(
        "subtask-3-chains",
        "spare students pass along long rows of single ones",
        lambda _: both_ways([[2] + [1] * 499, [1] * 300 + [0] + [1] * 300 + [2] * 399]),
    ),
    of_cases(
        "subtask-3-runs",
        "runs of equal counts, of any length",
        lambda dice: [[a for _ in range(60) for a in [dice.between(0, 2)] * dice.between(1, 50)]],
    ),
    of_cases(
        "subtask-4-stretches",
        "long stretches of 0 or 1 between crowds",
        lambda dice: [stretches(dice, 2 * 10**5, 300, 10**4)],
        large=True,
    ),
    of_cases(
        "subtask-4-far-gap",
        "the nearest gap stays far away; slow if each room walks back to it",
        lambda _: [[1] * 10**5 + [2, 0] * (10**5 // 2)],
        large=True,
    ),
)
