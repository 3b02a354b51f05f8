"""The largest inputs for a student to try. The lower rungs come from the shapes."""

from answerkey.problems.coffee_break.format import FORMAT
from answerkey.problems.coffee_break.generators import MAX_COUNT
from answerkey.problems.generators import Dice, Draft
from answerkey.problems.ladder import Ladder, Rung


def _crowded(dice: Dice) -> Draft:
    """Makes enough crowded rooms for a sum of count × room number to pass 64 bits."""
    return (), [dice.row(200_000, MAX_COUNT - 9, MAX_COUNT)]


def _longest(dice: Dice) -> Draft:
    """Makes the most rooms, with small counts for a short text, and a crowd that spreads far."""
    row = dice.row(FORMAT.count.high, 0, 1)
    row[len(row) // 2] = 100_000
    return (), [row]


LADDER: Ladder = {Rung.LARGE: [_crowded, _longest]}
