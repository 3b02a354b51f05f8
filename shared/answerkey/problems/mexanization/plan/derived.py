"""Takes what a solution derives to its extremes: counts, needs, costs and the answer's jumps."""

from functools import partial

from answerkey.problems.generators import Dice
from answerkey.problems.mexanization.format import FORMAT
from answerkey.problems.mexanization.plan import rows
from answerkey.problems.mexanization.plan.rows import mended, plateau, useless, without
from answerkey.problems.plan import cases_test, edges, far_apart, large_test

N = FORMAT.count.high
_HOPELESS = 20  # making this value from nothing takes more than N elements


def _mended_at(value: int, count: int) -> list[int]:
    """Returns steps of `count` shortfalls, then copies of `value`, which mend one of them."""
    row = rows.steps(count)
    return row + [value] * (2 * count)


def _second_copy_last(size: int, value: int) -> list[int]:
    """Making the next value takes two of each, and one second copy is the last to come."""
    return [*range(size), *range(value), *range(value + 1, size), *useless(50), value]


def _highest(need: int, _: Dice) -> list[list[int]]:
    return [plateau(need, N // need - 2, short=False)]


def _unused_then_missing(size: int) -> list[list[int]]:
    """Returns a case of a value below n but far above the answer, and a case that lacks it."""
    return [[size * 9 // 10] * size, without(size, size * 9 // 10)]


def _above_nothing(lowest: int, count: int) -> list[int]:
    """All the values below a run must be made from zeros, which come first."""
    return [*useless(2 ** (lowest - 1) + 100), *range(lowest, lowest + count)]


TESTS = (
    cases_test(
        "cases-far-apart",
        "a full case, and one with a hole 256 cases later",
        lambda _: far_apart([*range(100)], [0], without(100, 90)),
    ),
    cases_test(
        "long-cases-far-apart",
        "the same with values past 8 bits",
        lambda _: far_apart([*range(600)], [0], without(600, 590)),
    ),
    cases_test(
        "copies-far-apart",
        "a case with spare copies, and one that lacks them 256 cases later",
        lambda _: far_apart([*range(300)] * 3, [1], [*range(300), *range(260), *useless(100)]),
    ),
    cases_test(
        "left-over-unused",
        "a value that was far above its case's answer must not stay for the next case",
        lambda _: [*_unused_then_missing(100), *_unused_then_missing(1400)],
    ),
    large_test(
        "left-over-unused-long",
        "the same, as far above as two cases allow",
        lambda _: _unused_then_missing(N // 2),
    ),
    large_test(
        "longest-jump",
        "one element lifts the answer as far as any can",
        lambda _: [mended(N, _HOPELESS)],
    ),
    large_test(
        "jump-from-the-middle",
        "a large value is missing to the last, and then the answer doubles",
        lambda _: [mended(N, N // 2)],
    ),
    large_test(
        "jumps-by-each-value",
        "each value up to 70 is the last to come, and lifts the answer by up to 2,800",
        lambda _: (mended(2800, hole) for hole in range(1, 71)),
    ),
    large_test(
        "jumps-that-wrap",
        "one element lifts the answer by a power of two up to 2¹⁵, or by one more or less",
        lambda _: (mended(jump + _HOPELESS, _HOPELESS) for jump in edges(2**15 + 1)),
    ),
    large_test(
        "jumps-of-16-bits",
        "the same around 2¹⁶",
        lambda _: (mended(jump + 30, 30) for jump in edges(2**16 + 1, 2**16 - 1)),
    ),
    large_test(
        "needs-that-wrap",
        "a need is a power of two up to 2¹², and one value has just enough copies, or one too few",
        lambda _: (
            plateau(need, 40_000 // need // 9 + 2, short=short)
            for need in (*edges(257), 1024, 4095, 4096, 4097)
            for short in (False, True)
        ),
    ),
    large_test(
        "needs-of-15-bits",
        "the same at 2¹⁵",
        lambda _: [plateau(2**15, 2, short=False), plateau(2**15 + 1, 2, short=True)],
    ),
    large_test(
        "need-of-16-bits",
        "a need and a count of exactly 2¹⁶",
        lambda _: [plateau(2**16, 2, short=False)],
    ),
    large_test(
        "largest-count",
        "the largest count that a check can depend on, which is one too few",
        lambda _: [plateau(N // 3 - 9, 2, short=True)],
    ),
    large_test(
        "high-plateau",
        "a need past 8 bits at as many values as can be paid for; the highest is one short",
        lambda _: [plateau(258, N // 259 - 2, short=True)],
    ),
    *(
        large_test(
            f"highest-need-of-{need}",
            f"the largest value that can be needed {need} times",
            partial(_highest, need),
        )
        for need in (3, 4)
    ),
    large_test(
        "highest-hole",
        "the largest value that can be made, from a second copy of all below it",
        lambda _: [[*range(N // 2)] * 2],
    ),
    large_test(
        "holes-that-wrap",
        "the value that must be made is 2⁸, 2¹⁵ or 2¹⁶",
        lambda _: ([*range(2**width)] * 2 for width in (8, 15, 16)),
    ),
    large_test(
        "most-zeros",
        "the last answer takes every element, and all but eight of them become zeros",
        lambda _: [[16, 15, 14, 13, 10, 8, 7, 4, *[rows.TOP] * (N - 8)]],
    ),
    large_test(
        "runaway-needs",
        "with 150,000 elements to spare, a hole at each value doubles the need far past them",
        lambda _: [[*useless(N - N // 4), *range(N // 4)]],
    ),
    large_test(
        "runs-above-nothing",
        "all values below a run are missing, so a failing check costs multiples of 2³² and 2⁶⁴",
        lambda _: (_above_nothing(lowest, 80) for lowest in range(1, 18)),
    ),
    large_test(
        "highest-run",
        "the same with the highest run that can be paid for",
        lambda _: [_above_nothing(18, 30_000)],
    ),
    large_test(
        "longest-walks",
        "each check passes n / 3 values after its first shortfall: slow if it walks over them",
        lambda _: [[*range(N // 3), *range(N // 3 - 1, 24, -1), *[N // 6] * (N // 3)]],
    ),
    large_test(
        "farthest-mend",
        "the last element mends a shortfall nearly as far below the answer as can be",
        lambda _: [_second_copy_last(N // 2 - 50, 9000)],
    ),
    large_test(
        "deep-mends",
        "new copies of one value mend the last of 256 shortfalls or more",
        lambda _: [_mended_at(10, 400), _mended_at(2, 258), _mended_at(30, 390)],
    ),
)
