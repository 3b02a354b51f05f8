"""Tests at each bound of the input, and against common mistakes."""

from itertools import combinations_with_replacement, product

from answerkey.problems.mexanization.format import CASES, FORMAT
from answerkey.problems.mexanization.generators import exact_fit, shuffled, staircase, terraces
from answerkey.problems.mexanization.plan import rows
from answerkey.problems.mexanization.plan.rows import TOP
from answerkey.problems.plan import cases_test, large_test

N = FORMAT.count.high

TESTS = [
    cases_test("smallest", "one case of one zero, which can become 1", lambda _: [[0]]),
    cases_test(
        "lone-element",
        "a large first element is the answer only while it is alone",
        lambda _: [[1], [2], [TOP], [TOP, TOP], [3, 0], [2, 2, 2], [TOP, 0, 1], [0, TOP]],
    ),
    cases_test(
        "left-over-above-n",
        "a value above its case's length must not stay for a longer case",
        lambda dice: [[3], [0, 1, 2, 9], *rows.leftovers(dice, [8, 20, 50, 130])],
    ),
    cases_test(
        "left-over-at-the-edge",
        "each case holds n - 1, n and n + 1, and a longer one lacks one of them",
        lambda _: (
            row
            for n in range(4, 34)
            for hole in (n - 1, n, n + 1)
            for row in ([*range(2, n + 2)], rows.without(n + 4, hole))
        ),
    ),
    cases_test(
        "all-up-to-four",
        "every array of up to 4 values from 0 to 5",
        lambda _: (row for n in (4, 1, 3, 2) for row in product(range(6), repeat=n)),
    ),
    cases_test(
        "exact-fits-short",
        "short cases with just enough elements for their answers",
        lambda dice: rows.fits(dice, 240, 6, 40),
    ),
    cases_test(
        "mixed-scales",
        "neighbouring cases differ in length and in the size of their values",
        lambda dice: (rows.any_scale(dice, dice.pick(1, 2, 5, 12, 30, 90)) for _ in range(300)),
    ),
    cases_test(
        "shrinking-cases",
        "a full case comes before a shorter one with a hole",
        lambda dice: (
            row
            for n in (2000, 1025, 500, 256, 100, 33, 16, 9, 5, 3)
            for row in (range(n), rows.without(n - 1, dice.between(1, n - 2)))
        ),
    ),
    cases_test(
        "equal-values",
        "one value repeated: its spare copies must become zeros",
        lambda _: ([value] * 520 for value in [*range(13), 519, 520, 521, TOP]),
    ),
    cases_test(
        "jumps",
        "one element raises the answer by many",
        lambda dice: [range(9, -1, -1), range(999, -1, -1), rows.local_shuffle(dice, 3000, 40)],
    ),
    cases_test(
        "doubling-need",
        "one hole doubles the need at each value below it, past 32 and 64 bits",
        lambda _: (rows.without(hole + 3, hole) for hole in [*range(1, 70), 127, 128, 129, 1100]),
    ),
    cases_test(
        "powers-of-two",
        "the answer reaches n, at lengths around each size of a tree",
        lambda _: (range(2**power + more) for power in range(1, 11) for more in (-1, 0, 1)),
    ),
    cases_test(
        "steps-short",
        "up to 100 shortfalls of one copy each, in a row or apart",
        lambda _: [rows.climb(5300, 100, 1), rows.climb(2600, 40, 3), rows.climb(2000, 9, 32)],
    ),
    cases_test(
        "most-cases-of-one",
        "the most cases, each of one element",
        lambda dice: ([dice.pick(0, 1, 2, dice.between(0, TOP), TOP)] for _ in range(CASES)),
    ),
    large_test(
        "all-of-five",
        "every array of 5 values from 0 to 5",
        lambda _: product(range(6), repeat=5),
    ),
    large_test(
        "all-multisets-of-nine",
        "every multiset of 9 values from 0 to 6, each in a random order",
        lambda dice: (shuffled(dice, row) for row in combinations_with_replacement(range(7), 9)),
    ),
    large_test(
        "most-cases",
        "the most cases and values: too slow if each case clears everything",
        lambda dice: (
            [*shuffled(dice, [*dice.row(18, 0, dice.pick(4, 8, 21)), TOP]), dice.between(0, 9)]
            for _ in range(CASES)
        ),
    ),
    large_test(
        "exact-fits-medium",
        "hundreds of cases with just enough elements for their answers",
        lambda dice: rows.fits(dice, 300, 41, 660),
    ),
    large_test(
        "every-length",
        "every length up to 631, with an answer that reaches it",
        lambda dice: (rows.local_shuffle(dice, n, 5) for n in shuffled(dice, range(1, 632))),
    ),
    large_test(
        "exact-fits-long",
        "long cases with just enough elements for their answers",
        lambda dice: rows.fits(dice, 20, 3000, N // 20),
    ),
    large_test("zeros", "only zeros: each answer costs twice the last", lambda _: [[0] * N]),
    large_test(
        "twos", "one count passes 16 bits, and the last answer needs it", lambda _: [[2] * N]
    ),
    large_test(
        "largest-values", "the longest case, all of the largest value", lambda _: [[TOP] * N]
    ),
    large_test("uniform", "any values: nearly all are useless", lambda dice: [dice.row(N, 0, TOP)]),
    large_test(
        "few-values", "long, with large counts and needs", lambda dice: [dice.row(N, 0, 60)]
    ),
    large_test(
        "ascending",
        "every prefix does better, up to the largest answer: too slow for a walk over all values",
        lambda _: [range(N)],
    ),
    large_test("descending", "the last element lifts the answer to n", lambda _: [range(N)[::-1]]),
    large_test(
        "no-zero",
        "1 to n in a random order: the largest value must become the zero",
        lambda dice: [shuffled(dice, range(1, N + 1))],
    ),
    large_test(
        "jumps-long",
        "a case just past a power of two, then a shorter one; the answer rises in jumps",
        lambda dice: [
            rows.local_shuffle(dice, 2**17 + 1, 1000),
            rows.local_shuffle(dice, 2**16, 3),
        ],
    ),
    large_test(
        "left-over-long",
        "large values from short cases must not stay for long ones",
        lambda dice: rows.leftovers(dice, [300, 1000, 4000, 12_000, 40_000, 142_000]),
    ),
    large_test(
        "long-then-many",
        "one long case, then the most short ones: too slow if each clears as much as the longest",
        lambda dice: [
            rows.skewed(dice, N - 3 * (CASES - 1), 9000),
            *(dice.row(3, 0, 4) for _ in range(CASES - 1)),
        ],
    ),
    large_test("dense", "about 12 copies of each value", lambda dice: [dice.row(N, 0, N // 12)]),
    large_test(
        "growing",
        "values rise with the position, and late small ones mend old shortfalls",
        lambda dice: [[dice.between(0, index // 10) for index in range(N)]],
    ),
    large_test(
        "ragged-climb",
        "values rise unevenly, so the answer keeps changing while shortfalls come and go",
        lambda dice: [rows.ragged(dice, 150_000), *(rows.ragged(dice, 2500) for _ in range(20))],
    ),
    large_test(
        "exact-fit-deep",
        "the longest case, with just enough elements for hundreds of shortfalls",
        lambda dice: [exact_fit(dice, N, 900)],
    ),
    large_test(
        "exact-fit-high",
        "the longest case, with just enough elements for a few costly shortfalls",
        lambda dice: [exact_fit(dice, N, 40_000)],
    ),
    large_test(
        "high-hole",
        "a missing value near n / 2 is made from a second copy of all below it",
        lambda _: [[*range(99_000), *range(99_000), *range(99_001, 101_001)]],
    ),
    large_test(
        "high-steps",
        "a dozen shortfalls among large values, paid for by 13 copies of all below them",
        lambda _: [[*rows.steps(12, floor=15_000), *[*range(15_001)] * 13, *range(15_013, 19_000)]],
    ),
    large_test(
        "most-steps",
        "630 shortfalls in one check, about the most that can be paid for",
        lambda _: [rows.climb(N, 630, 1)],
    ),
    large_test(
        "staircase",
        "each rise of the answer meets hundreds of shortfalls: slow if each takes a search",
        lambda _: [rows.climb(N, 365, 1)],
    ),
    large_test(
        "staircase-sparse",
        "a shortfall at every 20th value: slow for blocks that are scanned whole",
        lambda _: [staircase(N, 20)],
    ),
    large_test(
        "stalled-deep",
        "the answer stays, and each check fails only after hundreds of shortfalls",
        lambda dice: [rows.stall(dice, N, 360, 1)],
    ),
    large_test(
        "stalled-high",
        "the answer stays high, and each check fails only at the lowest values",
        lambda dice: [rows.stall(dice, N, 2, 20_000)],
    ),
    large_test(
        "far-shortfall",
        "the next number fails only because of values about n / 2 below it",
        lambda _: [[*range(99_900), *range(13, 99_900), *[0] * 213]],
    ),
    large_test(
        "terraces",
        "two needs take turns through far shortfalls: slow if only the last check is remembered",
        lambda _: [terraces(N, share=0.004, shrink=0.5, cushion=64, zeros=0.01, copies=3, lag=0)],
    ),
]
