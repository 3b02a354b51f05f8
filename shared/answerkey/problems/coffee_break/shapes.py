"""Generators of Coffee Break inputs."""

from answerkey.problems.coffee_break.format import CASES, FORMAT
from answerkey.problems.shapes import Shape, deal, one_case

_MOST = FORMAT.value.high

SHAPES = {
    "uniform": one_case(
        "any counts; too many moves to simulate", lambda dice, n: dice.row(n, 0, _MOST)
    ),
    "small": one_case(
        "counts of 0 to 2, so many rooms end empty", lambda dice, n: dice.row(n, 0, 2)
    ),
    "many": Shape(
        summary="the most cases", make=lambda dice, n: deal(dice.row(n, 0, _MOST), CASES)
    ),
}
