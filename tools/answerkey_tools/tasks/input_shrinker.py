"""Makes a failing input as small as it can be while it stays valid and still fails."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from answerkey.operations.generate import obey_rules
from answerkey.problems.generators import Draft
from answerkey.text.format import Format

T = TypeVar("T")


class Shrinker:
    """The shrinker offers `fails` smaller inputs, and continues from each input that fails."""

    def __init__(self, form: Format, failing: Draft, fails: Callable[[Draft], bool]) -> None:
        self.form = form
        self.parameters, self.rows = failing  # These hold the smallest failing input so far.
        self.fails = fails
        self.passing_hashes: set[int] = set()

    def shrink(self, *guesses: Draft) -> None:
        """Tries the guesses, and then shrinks until no single step makes the input smaller."""
        for guess in guesses:
            if self._try(guess):
                break
        previous = None
        while previous != (self.parameters, self.rows):
            previous = self.parameters, self.rows
            _delete_runs(lambda: self.rows, lambda rows: self._try((self.parameters, rows)))
            for case in range(len(self.rows)):
                self._shrink_row(case)
            for index in range(len(self.form.parameters)):
                self._shrink_parameter(index)

    def _shrink_row(self, case: int) -> None:
        low = self.form.value.low

        def row() -> list[int]:
            return self.rows[case]

        def try_row(values: list[int]) -> bool:
            return self._try((self.parameters, [*self.rows[:case], values, *self.rows[case + 1 :]]))

        def try_value(index: int, value: int) -> bool:
            return try_row([*row()[:index], max(value, low), *row()[index + 1 :]])

        _delete_runs(row, try_row)
        # Values often matter only by their differences, so they are first lowered together.
        for step in _halving_steps(max(row()) - low):
            try_row([value - step if value - step >= low else value for value in row()])
        for index in range(len(row())):
            for step in _halving_steps(row()[index] - low):
                try_value(index, row()[index] - step)
            for value in _boundary_numbers(row()[index]):
                if try_value(index, value):
                    break

    def _shrink_parameter(self, index: int) -> None:
        low = self.form.parameters[index].low

        def try_value(value: int) -> bool:
            [row] = self.rows
            lowered = (*self.parameters[:index], max(value, low), *self.parameters[index + 1 :])
            # A parameter may count values, so `step` values are also dropped from either end.
            step = self.parameters[index] - value
            candidates = (row, row[step:], row[:-step])
            return any(self._try((lowered, [values])) for values in candidates if values)

        for step in _halving_steps(self.parameters[index] - low):
            try_value(self.parameters[index] - step)
        for value in _boundary_numbers(self.parameters[index]):
            if try_value(value):
                break

    def _try(self, draft: Draft) -> bool:
        """Makes the draft valid, and adopts it if it is smaller and still fails."""
        draft = obey_rules(self.form, draft)
        key = hash((draft[0], *map(tuple, draft[1])))
        if key in self.passing_hashes or _weight(draft) >= _weight((self.parameters, self.rows)):
            return False
        if self.fails(draft):
            self.parameters, self.rows = draft
            return True
        self.passing_hashes.add(key)
        return False


def count_values(draft: Draft) -> int:
    return sum(map(len, draft[1]))


def _weight(draft: Draft) -> tuple[int, int]:
    parameters, rows = draft
    return count_values(draft), sum(parameters) + sum(map(sum, rows))


def _delete_runs(items: Callable[[], list[T]], try_items: Callable[[list[T]], bool]) -> None:
    """Tries to delete runs of items, from half of them down to one at a time."""
    for length in _halving_steps(len(items()) // 2):
        start = 0
        while start < len(items()):
            remaining = items()[:start] + items()[start + length :]
            if not (remaining and try_items(remaining)):
                start += length


def _boundary_numbers(below: int) -> list[int]:
    """Parsers break at a power of ten and number types past a power of two. Halving misses both."""
    tens = (10**digits for digits in range(1, len(str(below))))
    twos = (2**bits + 1 for bits in range(15, below.bit_length()))
    return sorted(number for number in (*tens, *twos) if number < below)


def _halving_steps(number: int) -> Iterator[int]:
    """Yields the number, its half rounded up, and so on down to 1."""
    while number:
        yield number
        number = number - number // 2 if number > 1 else 0
