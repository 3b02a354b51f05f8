"""Tests at each bound of the input, and against common mistakes."""

from itertools import product

from answerkey.problems.coffee_break.format import CASES, FORMAT
from answerkey.problems.coffee_break.generators import MAX_COUNT, pile, piles
from answerkey.problems.coffee_break.plan.rows import both_ways, exact_fills, stretches
from answerkey.problems.generators import Dice
from answerkey.problems.plan import cases_test, large_test

_FULL = FORMAT.count.high


def _any_row(dice: Dice, size: int) -> list[int]:
    return dice.row(size, 0, dice.pick(1, 2, 3, 9, pile(dice), MAX_COUNT))


def _tiny_cases(dice: Dice) -> list[list[int]]:
    return [_any_row(dice, dice.between(1, 2)) for _ in range(CASES - 1)]


def _beside_tiny_cases(dice: Dice, *, first: bool) -> list[list[int]]:
    tiny = _tiny_cases(dice)
    long = [*dice.row(_FULL - sum(map(len, tiny)) - 1, 0, 3), MAX_COUNT]
    return [long, *tiny] if first else [*tiny, long]


def _whole_rounds(dice: Dice) -> list[list[int]]:
    """Behind full rooms, every i + 1 students in room i push out exactly i."""
    rows = []
    for room, extra in product((1, 2, 3, 10, 48, 97, 250), (-1, 0, 1, 2)):
        rounds = dice.pick(1, 2, MAX_COUNT // (room + 1) - 1)
        rows.append([1] * (room - 1) + [rounds * (room + 1) + extra, 0])
    return both_ways(rows)


TESTS = (
    cases_test("one-empty-room", "the smallest input", lambda _: [[0]]),
    cases_test(
        "one-room",
        "n = 1, so no student can come from anywhere",
        lambda _: [[count] for count in (1, 2, 3, MAX_COUNT, 0, MAX_COUNT - 1)],
    ),
    cases_test(
        "two-rooms",
        "every pair of counts up to 12; students who reach room 0 or 3 are lost",
        lambda _: product(range(13), repeat=2),
    ),
    cases_test(
        "nothing-moves",
        "rooms of 0 or 1 send nobody",
        lambda dice: [[0] * 9, [1] * 9, [0, 1] * 5, dice.row(40, 0, 1)],
    ),
    cases_test("three-rooms", "every three counts up to 9", lambda _: product(range(10), repeat=3)),
    cases_test("four-rooms", "every four counts up to 6", lambda _: product(range(7), repeat=4)),
    cases_test("six-rooms", "every six counts up to 2", lambda _: product(range(3), repeat=6)),
    cases_test(
        "chain-reaction",
        "one spare student passes along a whole row of single students",
        lambda _: both_ways([2] + [1] * length for length in (1, 2, 3, 10, 100, 1500)),
    ),
    cases_test(
        "broken-chain",
        "one empty room, in each position, stops a chain of single students",
        lambda _: both_ways(
            [1] * at + [0] + [1] * (12 - at) + [count, 1]
            for at, count in product(range(13), (2, 3, 7, 14, 15))
        ),
    ),
    cases_test(
        "one-crowd",
        "one crowd, in each position, spreads over empty rooms",
        lambda dice: ([0] * at + [pile(dice)] + [0] * (39 - at) for at in range(40)),
    ),
    cases_test(
        "shrinking-cases",
        "each case is shorter than the last, which leaves old values past its end",
        lambda dice: (_any_row(dice, size) for size in range(60, 0, -1)),
    ),
    cases_test(
        "growing-cases",
        "each case is longer than the last, so clearing only the old length is too little",
        lambda dice: (_any_row(dice, size) for size in range(1, 61)),
    ),
    cases_test(
        "crowded-then-empty",
        "crowded and empty cases take turns, so anything left over shows",
        lambda dice: ([count] * dice.between(1, 30) for count in (MAX_COUNT, 0, 5, 1, 0) * 8),
    ),
    cases_test(
        "same-length",
        "cases of one length, some of them equal",
        lambda dice: [_any_row(dice, 8) for _ in range(20)] * 2,
    ),
    cases_test(
        "past-31-bits", "answers just too large for a signed 32 bits", lambda _: [[MAX_COUNT] * 4]
    ),
    cases_test(
        "past-32-bits",
        "the students who come from one side do not fit in 32 bits",
        lambda _: ([MAX_COUNT] * size for size in range(5, 21)),
    ),
    cases_test(
        "ends-of-the-range",
        "counts of 0, 1, 10⁹ − 1 and 10⁹ in every order",
        lambda _: product((0, 1, MAX_COUNT - 1, MAX_COUNT), repeat=5),
    ),
    cases_test(
        "powers-of-two",
        "counts that halve evenly every time, or leave one student every time",
        lambda dice: (
            [2 ** dice.between(0, 29) + extra for _ in range(30)] for extra in (-1, 0, 1) * 5
        ),
    ),
    cases_test("whole-rounds", "a crowd that divides evenly, and one student off", _whole_rounds),
    cases_test(
        "exact-fills",
        "a crowd that just fills every gap, and one student off",
        lambda _: exact_fills((1, 2, 5, 30, 200, 700)),
    ),
    cases_test(
        "short-random",
        "many short cases of every scale",
        lambda dice: (_any_row(dice, dice.between(1, 16)) for _ in range(600)),
    ),
    cases_test(
        "short-crowds",
        "a few crowds among rooms of 0 or 1",
        lambda dice: (piles(dice, dice.between(5, 90), 3) for _ in range(100)),
    ),
    cases_test(
        "alternating",
        "crowded and empty rooms take turns",
        lambda _: ([0, count] * 150 for count in (2, 3, 4, 5, 1000, MAX_COUNT)),
    ),
    cases_test(
        "slopes",
        "counts that rise or fall steadily",
        lambda _: both_ways([list(range(2000)), list(range(0, MAX_COUNT + 1, MAX_COUNT // 2000))]),
    ),
    cases_test(
        "stretches",
        "stretches of 0 or 1 between crowds that fill only part of them",
        lambda dice: (stretches(dice, 2000, longest) for longest in (5, 20, 60, 200, 600)),
    ),
    cases_test(
        "past-53-bits",
        "the sum of count × room number is too large for a double to hold exactly",
        lambda dice: [dice.row(10_000, MAX_COUNT - 1000, MAX_COUNT)],
    ),
    cases_test(
        "most-cases",
        "t = 10⁴ with one room each; slow if whole arrays are cleared for each case",
        lambda dice: ([pile(dice)] for _ in range(CASES)),
    ),
    large_test(
        "far-gap",
        "the only gap is more than 2¹⁶ rooms from the start, and from the crowd",
        lambda _: both_ways([[1] * 66_000 + [0] + [1] * 66_000 + [66_003, 0, 3, 1]]),
    ),
    large_test(
        "wide-spread",
        "one crowd fills more than 2¹⁵ gaps, and then several fill more than 2¹⁶",
        lambda _: ([0] * 70_000 + [MAX_COUNT] * crowds + [0] * 100 for crowds in (1, 7)),
    ),
    large_test(
        "full-small",
        "n = 10⁶ with counts of 0 to 2, so gaps come and go all the way",
        lambda dice: [dice.row(_FULL, 0, 2)],
    ),
    large_test(
        "full-last-room",
        "n = 10⁶ with only the last room used, which gives the most gaps",
        lambda _: [[0] * (_FULL - 1) + [MAX_COUNT]],
    ),
    large_test(
        "full-collapse",
        "crowds at both ends fill nearly 10⁶ gaps",
        lambda _: [[MAX_COUNT] * 2000 + [0] * (_FULL - 4000) + [MAX_COUNT] * 2000],
    ),
    large_test(
        "full-chain",
        "one spare student passes along 10⁶ rooms; too deep for recursion",
        lambda _: [[2] + [1] * (_FULL - 2) + [3]],
    ),
    large_test(
        "full-far-gap",
        "the nearest gap stays far away; slow if each room walks back to it",
        lambda _: both_ways([[1] * (_FULL // 4) + [2, 0] * (_FULL // 8)]),
    ),
    large_test(
        "full-stretches",
        "n = 10⁶ with long stretches of 0 or 1 between crowds",
        lambda dice: [stretches(dice, _FULL, 20_000)],
    ),
    large_test(
        "long-case-first",
        "a very long case and then 9,999 tiny ones; slow if each clears what the first used",
        lambda dice: _beside_tiny_cases(dice, first=True),
    ),
    large_test(
        "long-case-last",
        "9,999 tiny cases and then a very long one",
        lambda dice: _beside_tiny_cases(dice, first=False),
    ),
    large_test(
        "full-cases",
        "t = 10⁴ and 10⁶ rooms in all, at every scale",
        lambda dice: (_any_row(dice, _FULL // CASES) for _ in range(CASES)),
    ),
    large_test(
        "full-random",
        "n = 10⁶ with any counts; far too many moves to simulate",
        lambda dice: [dice.row(_FULL, 0, MAX_COUNT)],
    ),
    large_test(
        "full-largest",
        "the largest input and answers; the sum of count × room number passes 64 bits",
        lambda _: [[MAX_COUNT] * _FULL],
    ),
)
