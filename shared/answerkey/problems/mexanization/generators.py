"""Generators of MEXanization inputs."""

from collections.abc import Iterable
from math import isqrt

from answerkey.messages import N_
from answerkey.problems.generators import Dice, Generator, deal, row_generator
from answerkey.problems.mexanization.format import CASES, FORMAT


def staircase(size: int, gap: int) -> list[int]:
    """Every gap-th value is short by exactly one, so a plain check stops at each of them.

    Zeros then pay for those shortfalls, and each fresh value after them asks for another check.
    """
    steps = isqrt(size // (2 * gap))
    top, row, need = steps * gap, [], 1
    for value in range(top, 0, -1):
        short = value % gap == 0
        row += [value] * (need - short)
        need += short
    row.reverse()
    row += [0] * (top * (steps + 1) // 2)
    return [*row, *range(top + 1, size + 1)][:size]


def terraces(
    size: int, share: float, shrink: float, cushion: int, zeros: float, copies: int, lag: int
) -> list[int]:
    """Defeats a solution's memo: two needs take turns through shortfalls that lie far apart.

    Below `share * size`, a value is short each time the values have shrunk by `shrink`. Those
    between have enough to spare for a larger need, up to `cushion`. After the zeros, fresh values
    come in `copies`, of which all but the first are `lag` values late.
    """
    top = step = int(size * share)
    row, need, spare = [], 1, 1
    for value in range(top, 0, -1):
        if value == step:
            row += [value] * (need - 1)
            need, spare, step = need + 1, min(2 * spare, cushion), int(step * shrink)
        elif len(row) < size:
            row += [value] * (need + spare)
    row += [0] * int(size * zeros)
    fresh = top
    while len(row) < size:
        fresh += 1
        row += [fresh] + [max(fresh - lag, 0)] * (copies - 1)
    return row[:size]


def shuffled(dice: Dice, values: Iterable[int]) -> list[int]:
    row = list(values)
    keys = dice.row(len(row), 0, 2**30)
    return [row[index] for index in sorted(range(len(row)), key=keys.__getitem__)]


def exact_fit(dice: Dice, size: int, target: int) -> list[int]:
    """Returns just enough elements to make `target`, so that an error of one in any count shows.

    Shortfalls at random values raise the cost towards `size`. What is left over comes last.
    """
    row: list[int] = []
    need, spare = 1, size - target
    for value in range(target - 1, 0, -1):
        # The chance of a shortfall spreads the spare elements over the values still to come.
        max_missing = min(need, spare // value) if dice.between(1, value * value) <= spare else 0
        missing = min(dice.pick(1, 1, 1, 2, need), max_missing)
        row += [value] * (need - missing)
        need, spare = need + missing, spare - missing * (value - 1)
    zeros = [dice.pick(0, 0, target, FORMAT.value.high) for _ in range(need)]
    return [*shuffled(dice, row + zeros), *dice.row(spare, 0, target + 1)]


GENERATORS = {
    "ascending": row_generator(
        N_("0, 1, 2, ...: every prefix does better"), lambda _, n: list(range(n))
    ),
    "descending": row_generator(
        N_("the same values, backwards"), lambda _, n: list(range(n - 1, -1, -1))
    ),
    "uniform": row_generator(N_("any values below n"), lambda dice, n: dice.row(n, 0, n - 1)),
    "dense": row_generator(
        N_("twelve of each value, roughly"), lambda dice, n: dice.row(n, 0, n // 12)
    ),
    "growing": row_generator(
        N_("values that rise with the position"),
        lambda dice, n: [dice.between(0, index // 10) for index in range(n)],
    ),
    "staircase": row_generator(N_("a shortfall at every value"), lambda _, n: staircase(n, 1)),
    "staircase-sparse": row_generator(
        N_("a shortfall at every 20th value"), lambda _, n: staircase(n, 20)
    ),
    "terraces": row_generator(
        N_("a few shortfalls far apart, which changing needs cross in turn"),
        lambda _, n: terraces(n, share=0.004, shrink=0.5, cushion=64, zeros=0.01, copies=3, lag=0),
    ),
    "many": Generator(
        summary=N_("the most cases"), make=lambda dice, n: deal(dice.row(n, 0, 7), CASES)
    ),
    "exact-fit": Generator(
        summary=N_("just enough elements for a large answer"),
        make=lambda dice, n: ((), [exact_fit(dice, n, dice.between(1, min(n, 3 * isqrt(n))))]),
        size=100,
    ),
}
