"""The rows from which the plan is built. A *gap* is a room that is empty once it settles."""

from collections.abc import Iterable

from answerkey.problems.coffee_break.generators import MAX_COUNT
from answerkey.problems.generators import Dice


def both_ways(rows: Iterable[list[int]]) -> list[list[int]]:
    """Returns each row and its mirror image, since a fault may be in one side's pass only."""
    return [way for row in rows for way in (row, row[::-1])]


def stretches(dice: Dice, size: int, longest: int, max_count: int = MAX_COUNT) -> list[int]:
    row: list[int] = []
    while len(row) < size:
        length = dice.between(1, longest)
        row += [dice.pick(0, 0, 1)] * length + [dice.between(0, min(length**2 // 8, max_count))]
    return row[:size]


def exact_fills(lengths: Iterable[int]) -> list[list[int]]:
    """Returns crowds that just fill k empty rooms, which takes 1 + 2 + ... + k, and one off."""
    return both_ways(
        [0] * rooms + [(rooms + 1) * (rooms + 2) // 2 + extra, 0]
        for rooms in lengths
        for extra in (-1, 0, 1)
    )
