"""Generators of Coffee Break inputs."""

from answerkey.problems.coffee_break.format import CASES, FORMAT
from answerkey.problems.generators import Generator, deal, row_generator

_MOST = FORMAT.value.high

GENERATORS = {
    "uniform": row_generator(
        "any counts; too many moves to simulate", lambda dice, n: dice.row(n, 0, _MOST)
    ),
    "small": row_generator(
        "counts of 0 to 2, so many rooms end empty", lambda dice, n: dice.row(n, 0, 2)
    ),
    "many": Generator(
        summary="the most cases", make=lambda dice, n: deal(dice.row(n, 0, _MOST), CASES)
    ),
}
