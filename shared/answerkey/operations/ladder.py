"""A problem's ladder. Any problem gets one from its shapes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product

from answerkey.operations.generate import generate, generators_of, obey_rules
from answerkey.problems import Problem
from answerkey.problems.generators import Dice, Draft
from answerkey.problems.ladder import Ladder, Rung
from answerkey.problems.plan import WIDTHS, far_apart, room_in
from answerkey.text.format import Format

MOST_VALUES = 200_000  # in an input, so that it and its output fit in a call
_MOST_CASES = 300  # of a kind, so that an input can still be copied by hand
_SMALL = 30  # values up to this are easy to trace

Row = list[int]


def steps_of(problem: Problem) -> list[tuple[Rung, Callable[[Dice], Draft]]]:
    """Each input with its rung, from the lowest."""
    common = _of_cases(problem) if problem.format.cases else _of_one_case(problem)
    ladder = {**common, **(problem.ladder() if problem.ladder else {})}
    return [(rung, make) for rung in Rung for make in ladder.get(rung, ())]


def input_of(problem: Problem, step: int) -> Draft:
    return obey_rules(problem.format, steps_of(problem)[step][1](Dice(step)))


def weight_of(row: Row) -> tuple[int, int]:
    return len(row), sum(row)


def packed(form: Format, rows: Iterable[Row]) -> Draft:
    """As many of the rows as one input may hold, in their order."""
    kept, room = list[Row](), min(room_in(form), MOST_VALUES)
    for row in rows:
        fits = 0 < len(row) <= min(room, form.count.high) and max(row) <= form.value.high
        if fits and len(kept) < (form.cases.high if form.cases else 1):
            kept.append(row)
            room -= len(row)
    return obey_rules(form, ((), kept))


def lightest_first(rows: Iterable[Row]) -> list[Row]:
    """Each once, and evenly thinned out if there are too many."""
    ordered = sorted(map(list, dict.fromkeys(map(tuple, rows))), key=weight_of)
    return ordered[:: len(ordered) // _MOST_CASES + 1]


def _of_cases(problem: Problem) -> Ladder:
    form, low = problem.format, problem.format.value.low

    def rows(sizes: Iterable[int], seeds: int) -> Iterator[Row]:
        for shape, size, seed in product(generators_of(problem), sizes, range(seeds)):
            yield from generate(problem, shape, seed, min(size, form.count.high))[1][:3]

    def short(*, is_small: bool) -> list[Row]:
        return lightest_first(
            row for row in rows(range(1, 13), 4) if (max(row) <= low + _SMALL) == is_small
        )

    def small(_: Dice) -> Draft:
        every = (row for size in (1, 2, 3) for row in product(range(low, low + 4), repeat=size))
        return packed(form, sorted([*map(list, every), *short(is_small=True)], key=weight_of))

    def state(_: Dice) -> Draft:
        """A case that leaves much behind, and then one that it would spoil."""
        light = short(is_small=True)
        pairs = zip(light[::-7], light[len(light) // 8 :: 3], strict=False)
        return packed(
            form,
            [*(row for pair in pairs for row in pair), *far_apart(light[-1], [low], light[-2])],
        )

    def values(_: Dice) -> Draft:
        """Among them, short rows whose sum is where a type wraps."""
        high = form.value.high
        splits = (divmod(2**width, high) for width in WIDTHS)
        wraps = ([*[high] * full, max(rest, low)] for full, rest in splits if full < _SMALL)
        return packed(form, sorted([[high], *short(is_small=False), *wraps], key=weight_of))

    def large(dice: Dice) -> Draft:
        size = min(room_in(form), MOST_VALUES, form.count.high)
        return packed(form, [dice.row(size, low, form.value.high)])

    return {
        Rung.SMALL: [small],
        Rung.STATE: [state],
        Rung.VALUES: [values],
        Rung.LONG: [lambda _: packed(form, lightest_first(rows((20, 40, 80, 300, 1200), 1)))],
        Rung.LARGE: [large],
    }


def _of_one_case(problem: Problem) -> Ladder:
    def make(shape: str, size: int, dice: Dice) -> Draft:
        return generate(problem, shape, dice.between(0, 99), min(size, problem.format.count.high))

    return {
        Rung.SMALL: [partial(make, "tiny", 4), partial(make, "tiny", 9)],
        Rung.VALUES: [partial(make, "extreme", 6)],
        Rung.LONG: [partial(make, "random", 300)],
        Rung.LARGE: [partial(make, "largest", MOST_VALUES)],
    }
