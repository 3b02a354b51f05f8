"""Makes a failing input as small as it can be while it stays valid and still fails."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from answerkey.operations.generate import obey_rules
from answerkey.problems.generators import Draft
from answerkey.text.format import Format

T = TypeVar("T")


class Shrinker:
    """It offers `fails` each smaller input, and goes on from the last one that failed."""

    def __init__(self, form: Format, failing: Draft, fails: Callable[[Draft], bool]) -> None:
        self.form, self.best, self.fails = form, failing, fails
        self.passed: set[int] = set()

    def shrink(self, *guesses: Draft) -> None:
        """It ends at an input that no single step makes smaller."""
        any(map(self._try, guesses))
        before = None
        while before != self.best:
            before = self.best
            self._drop(lambda: self.best[1], lambda rows: (self.best[0], rows))
            for case in range(len(self.best[1])):
                self._shrink_row(case)
            for index in range(len(self.form.parameters)):
                self._shrink_parameter(index)

    def _shrink_row(self, case: int) -> None:
        low = self.form.value.low

        def row() -> list[int]:
            return self.best[1][case]

        def draft(values: list[int]) -> Draft:
            parameters, rows = self.best
            return parameters, [*rows[:case], values, *rows[case + 1 :]]

        self._drop(row, draft)
        # Values often matter only by their differences, so they first come down together.
        for step in _halves(max(row()) - low):
            self._try(draft([value - step if value - step >= low else value for value in row()]))

        def lower(index: int, value: int) -> bool:
            return self._try(draft([*row()[:index], max(value, low), *row()[index + 1 :]]))

        for index in range(len(row())):
            for step in _halves(row()[index] - low):
                lower(index, row()[index] - step)
            any(lower(index, value) for value in _round_numbers(row()[index]))

    def _shrink_parameter(self, index: int) -> None:
        low = self.form.parameters[index].low

        def lower(value: int) -> bool:
            parameters, [row] = self.best
            lowered, step = (
                (*parameters[:index], max(value, low), *parameters[index + 1 :]),
                parameters[index] - value,
            )
            # A parameter may count values, so it is also tried with that many fewer.
            return any(
                self._try((lowered, [kept])) for kept in (row, row[step:], row[:-step]) if kept
            )

        for step in _halves(self.best[0][index] - low):
            lower(self.best[0][index] - step)
        any(map(lower, _round_numbers(self.best[0][index])))

    def _drop(self, items: Callable[[], list[T]], draft: Callable[[list[T]], Draft]) -> None:
        """Deletes runs of items, from half of them down to one at a time."""
        for length in _halves(len(items()) // 2):
            start = 0
            while start < len(items()):
                kept = items()[:start] + items()[start + length :]
                if not (kept and self._try(draft(kept))):
                    start += length

    def _try(self, draft: Draft) -> bool:
        draft = obey_rules(self.form, draft)
        key = hash((draft[0], *map(tuple, draft[1])))
        if key in self.passed or _weight(draft) >= _weight(self.best):
            return False
        if self.fails(draft):
            self.best = draft
            return True
        self.passed.add(key)
        return False


def _weight(draft: Draft) -> tuple[int, int]:
    parameters, rows = draft
    return sum(map(len, rows)), sum(parameters) + sum(map(sum, rows))


def _round_numbers(below: int) -> list[int]:
    """Parsers break at a power of ten and number types past a power of two. Halving misses both."""
    tens = (10**digits for digits in range(1, len(str(below))))
    twos = (2**bits + 1 for bits in range(15, below.bit_length()))
    return sorted(number for number in (*tens, *twos) if number < below)


def _halves(number: int) -> Iterator[int]:
    while number:
        yield number
        number = number - number // 2 if number > 1 else 0
