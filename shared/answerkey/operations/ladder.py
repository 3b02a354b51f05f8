"""Makes the inputs of a problem's ladder. Any problem gets default rungs from its shapes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product

from answerkey.operations.generate import generate, generators_of, obey_rules
from answerkey.problems import Problem
from answerkey.problems.generators import Dice, Draft, max_cases
from answerkey.problems.ladder import Ladder, Rung
from answerkey.problems.plan import WIDTHS, far_apart, max_values
from answerkey.text.format import Format

MAX_INPUT_VALUES = 200_000  # so that an input and its output fit in one request
_MAX_SAMPLED_ROWS = 300  # so that an input can still be copied by hand
_SMALL_VALUE = 30  # values up to this are easy to trace

Row = list[int]


def steps_of(problem: Problem) -> list[tuple[Rung, Callable[[Dice], Draft]]]:
    """Returns each input's rung and generator, from the lowest rung up."""
    ladder = _multi_case_ladder(problem) if problem.format.cases else _single_case_ladder(problem)
    if problem.ladder:
        ladder = {**ladder, **problem.ladder()}
    return [(rung, make) for rung in Rung for make in ladder.get(rung, ())]


def input_of(problem: Problem, step: int) -> Draft:
    _rung, make = steps_of(problem)[step]
    return obey_rules(problem.format, make(Dice(step)))


def row_weight(row: Row) -> tuple[int, int]:
    return len(row), sum(row)


def pack_rows(form: Format, rows: Iterable[Row]) -> Draft:
    """Returns an input with as many of the rows as it may hold, in their order."""
    kept: list[Row] = []
    room = min(max_values(form), MAX_INPUT_VALUES)
    for row in rows:
        fits = 0 < len(row) <= min(room, form.count.high) and max(row) <= form.value.high
        if fits and len(kept) < max_cases(form):
            kept.append(row)
            room -= len(row)
    return obey_rules(form, ((), kept))


def sample_rows(rows: Iterable[Row]) -> list[Row]:
    """Returns the distinct rows, the lightest first, evenly thinned out if there are too many."""
    ordered = sorted(map(list, dict.fromkeys(map(tuple, rows))), key=row_weight)
    return ordered[:: len(ordered) // _MAX_SAMPLED_ROWS + 1]


def _multi_case_ladder(problem: Problem) -> Ladder:
    form, low = problem.format, problem.format.value.low

    def generate_rows(sizes: Iterable[int], seeds: int) -> Iterator[Row]:
        for shape, size, seed in product(generators_of(problem), sizes, range(seeds)):
            yield from generate(problem, shape, seed, min(size, form.count.high))[1][:3]

    def short_rows(*, is_small: bool) -> list[Row]:
        rows = generate_rows(range(1, 13), 4)
        return sample_rows(row for row in rows if (max(row) <= low + _SMALL_VALUE) == is_small)

    def small_cases(_: Dice) -> Draft:
        all_tiny = (row for size in (1, 2, 3) for row in product(range(low, low + 4), repeat=size))
        rows = [*map(list, all_tiny), *short_rows(is_small=True)]
        return pack_rows(form, sorted(rows, key=row_weight))

    def leftover_state(_: Dice) -> Draft:
        """Follows each case that leaves much state behind with a case that it would spoil."""
        light = short_rows(is_small=True)
        pairs = zip(light[::-7], light[len(light) // 8 :: 3], strict=False)
        rows = [row for pair in pairs for row in pair]
        return pack_rows(form, rows + far_apart(light[-1], [low], light[-2]))

    def large_values(_: Dice) -> Draft:
        """Includes short rows whose sum is exactly where an integer type wraps."""
        high = form.value.high
        splits = (divmod(2**width, high) for width in WIDTHS)
        wraps = ([*[high] * full, max(rest, low)] for full, rest in splits if full < _SMALL_VALUE)
        rows = [[high], *short_rows(is_small=False), *wraps]
        return pack_rows(form, sorted(rows, key=row_weight))

    def large_size(dice: Dice) -> Draft:
        size = min(max_values(form), MAX_INPUT_VALUES, form.count.high)
        return pack_rows(form, [dice.row(size, low, form.value.high)])

    return {
        Rung.SMALL: [small_cases],
        Rung.STATE: [leftover_state],
        Rung.VALUES: [large_values],
        Rung.LONG: [
            lambda _: pack_rows(form, sample_rows(generate_rows((20, 40, 80, 300, 1200), 1)))
        ],
        Rung.LARGE: [large_size],
    }


def _single_case_ladder(problem: Problem) -> Ladder:
    def make(shape: str, size: int, dice: Dice) -> Draft:
        return generate(problem, shape, dice.between(0, 99), min(size, problem.format.count.high))

    return {
        Rung.SMALL: [partial(make, "tiny", 4), partial(make, "tiny", 9)],
        Rung.VALUES: [partial(make, "extreme", 6)],
        Rung.LONG: [partial(make, "random", 300)],
        Rung.LARGE: [partial(make, "largest", MAX_INPUT_VALUES)],
    }
