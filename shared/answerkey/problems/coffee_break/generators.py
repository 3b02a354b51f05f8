"""Generators of Coffee Break inputs."""

from answerkey.messages import N_
from answerkey.problems.coffee_break.format import CASES, FORMAT
from answerkey.problems.generators import Dice, Generator, deal, row_generator

MAX_COUNT = FORMAT.value.high


def pile(dice: Dice) -> int:
    """Picks a count of students with any number of digits."""
    return dice.between(2, min(2 << dice.between(0, 30), MAX_COUNT))


def piles(dice: Dice, size: int, count: int, floor: tuple[int, int] = (0, 1)) -> list[int]:
    """Returns a few crowded rooms, among rooms whose counts are within `floor`."""
    row = dice.row(size, *floor)
    for room in dice.row(count, 0, size - 1):
        row[room] = pile(dice)
    return row


GENERATORS = {
    "uniform": row_generator(
        N_("any counts; too many moves to simulate"), lambda dice, n: dice.row(n, 0, MAX_COUNT)
    ),
    "small": row_generator(
        N_("counts of 0 to 2, so many rooms end empty"), lambda dice, n: dice.row(n, 0, 2)
    ),
    "many": Generator(
        summary=N_("the most cases"), make=lambda dice, n: deal(dice.row(n, 0, MAX_COUNT), CASES)
    ),
    "piles": Generator(
        summary=N_("a few crowds among rooms of 0 or 1"),
        make=lambda dice, n: ((), [piles(dice, n, dice.between(1, 4))]),
        size=100,
    ),
}
