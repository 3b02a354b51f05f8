"""The arrays from which the test plan is built.

To make k takes one each of 0 to k - 1. A *shortfall* is a value with fewer copies than are needed.
Each missing copy takes one more of every smaller value.
"""

from math import isqrt

from answerkey.problems.generators import Dice
from answerkey.problems.mexanization.format import FORMAT
from answerkey.problems.mexanization.generators import exact_fit, shuffled

TOP = FORMAT.value.high


def without(size: int, *holes: int) -> list[int]:
    """Returns 0 to size - 1, with a useless value in place of each hole."""
    return [TOP if value in holes else value for value in range(size)]


def leftovers(dice: Dice, sizes: list[int]) -> list[list[int]]:
    """Before each array with a hole comes a short case that holds the missing value."""
    rows = []
    for size in sizes:
        hole = dice.between(size // 2, size - 2)
        rows += [[hole] * dice.between(1, 3), without(size, hole)]
    return rows


def any_scale(dice: Dice, size: int) -> list[int]:
    """Returns values from a range that may be far smaller or far larger than the length."""
    return dice.row(size, 0, min(dice.pick(2, isqrt(size), size // 4, size, 3 * size, TOP), TOP))


def fits(dice: Dice, cases: int, shortest: int, longest: int) -> list[list[int]]:
    """Returns exact fits, whose targets run from the square root of the length to half of it."""
    return [
        exact_fit(dice, size, dice.between(isqrt(size), dice.pick(2 * isqrt(size), size // 2)))
        for size in dice.row(cases, shortest, longest)
    ]


def steps(count: int, gap: int = 1, need: int = 1, floor: int = 0) -> list[int]:
    """Returns the values above `floor`, from the top down, with every gap-th short by one copy."""
    row = []
    for height in range(count * gap, 0, -1):
        short = height % gap == 0
        row += [floor + height] * (need - short)
        need += short
    return row


def climb(size: int, count: int, gap: int) -> list[int]:
    """Follows the steps with elements that each raise the answer, past every shortfall."""
    row = [*steps(count, gap), *[0] * (count + 1)]
    return [*row, *range(count * gap + 1, size + 1)][:size]


def stall(dice: Dice, size: int, count: int, gap: int) -> list[int]:
    """The next number fails only at the 20 lowest values, after every shortfall above them."""
    row = [*range(21), *steps(count, gap, need=2, floor=20)]
    return row + dice.row(size - len(row), 0, 1)


def skewed(dice: Dice, size: int, top: int) -> list[int]:
    """Returns values of which the smaller are more common, as the need for them is."""
    return list(map(min, dice.row(size, 0, top), dice.row(size, 0, top)))


def local_shuffle(dice: Dice, size: int, block: int) -> list[int]:
    """Returns 0 to size - 1, shuffled within blocks, so the answer jumps at each block's end."""
    blocks = (range(start, min(start + block, size)) for start in range(0, size, block))
    return [value for values in blocks for value in shuffled(dice, values)]


def ragged(dice: Dice, size: int) -> list[int]:
    """Returns rising values, a few copies of each, where any copy may come late."""
    copies = dice.between(2, 4)
    delays = dice.row(size, 0, 8 * copies)
    late = [index + (delay or dice.between(0, index)) for index, delay in enumerate(delays)]
    return [index // copies for index in sorted(range(size), key=late.__getitem__)]


def useless(count: int) -> list[int]:
    """Returns different values that are too large to be of use except as zeros."""
    return list(range(TOP, TOP - count, -1))


def mended(size: int, hole: int) -> list[int]:
    """Returns 0 to size - 1 with `hole` last, at which the answer jumps to the length."""
    return [*range(hole), *range(hole + 1, size), hole]


def plateau(need: int, floor: int, *, short: bool) -> list[int]:
    """Returns just enough elements for a target that needs each value up to `floor` `need` times.

    Shortfalls above `floor` raise the need. With `short`, the count of `floor` is one too few.
    """
    counts = [need + short] * floor + [need - short]
    while need > 1:  # a value with no copy doubles the need, and one with one copy nearly does
        counts.append(need % 2)
        need = (need + 1) // 2
    return [value for value in reversed(range(len(counts))) for _ in range(counts[value])]
