"""The parts from which input generators are built."""

from collections.abc import Callable
from dataclasses import dataclass

from answerkey.text.format import Format, Parameters

# An input before it is written as text: its parameters, and a row of values for each case.
Draft = tuple[Parameters, list[list[int]]]


class Dice:
    """Seeded numbers that are the same on every platform and Python version.

    Python promises this only for `random()`, so no other method of `Random` is used.
    """

    def __init__(self, seed: int) -> None:
        from random import Random  # solving starts without it

        self._fraction = Random(seed).random

    def between(self, low: int, high: int) -> int:
        span = high - low + 1
        if span <= 2**40:
            return low + int(self._fraction() * span)
        return low + (int(self._fraction() * 2**53) << 53 | int(self._fraction() * 2**53)) % span

    def row(self, size: int, low: int, high: int) -> list[int]:
        fraction, span = self._fraction, high - low + 1
        if span <= 2**40:  # the same numbers as from `between`, in a third of the time
            return [low + int(fraction() * span) for _ in range(size)]
        return [self.between(low, high) for _ in range(size)]

    def pick(self, *choices: int) -> int:
        return choices[self.between(0, len(choices) - 1)]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Generator:
    """`make` gives `size` values in all. The size is the judge's largest unless stated."""

    summary: str
    make: Callable[[Dice, int], Draft]
    size: int | None = None


def row_generator(summary: str, row: Callable[[Dice, int], list[int]]) -> Generator:
    return Generator(summary=summary, make=lambda dice, size: ((), [row(dice, size)]))


def max_cases(form: Format) -> int:
    return form.cases.high if form.cases else 1


def deal(values: list[int], cases: int) -> Draft:
    """Divides the values among as many cases as they can fill."""
    cases = min(cases, len(values))
    return (), [values[case::cases] for case in range(cases)]
