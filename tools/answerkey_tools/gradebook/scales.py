"""A scale has labels, such as 2 to 5, and the share of the points that earns each."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from answerkey.quoting import quote
from answerkey_tools.errors import CallError
from answerkey_tools.gradebook.tables import parse_number


@dataclass(frozen=True)
class Scale:
    thresholds: dict[str, Fraction]  # Each label needs at least this share of the points.
    is_evenly_spaced: bool = False

    @staticmethod
    def evenly_spaced(labels: Sequence[str]) -> "Scale":
        """`labels` start with the lowest. Only full points earn the last."""
        thresholds = {label: Fraction(step, len(labels) - 1) for step, label in enumerate(labels)}
        return Scale(thresholds, is_evenly_spaced=True)

    @staticmethod
    def parse(text: str) -> "Scale":
        thresholds: dict[str, Fraction] = {}
        for item in filter(str.strip, text.split(",")):
            label, _sign, percent = map(str.strip, item.rpartition("="))
            number = parse_number(percent.removesuffix("%"))
            if not label or number is None or number > 100:
                raise CallError(
                    f"--scale has {quote(item)}, where it needs LABEL=PERCENT, as in "
                    "2=0,3=40,4=60,5=85"
                )
            if label in thresholds or Fraction(number) / 100 in thresholds.values():
                raise CallError(f"--scale repeats the label or the percentage of {quote(item)}")
            thresholds[label] = Fraction(number) / 100
        if 0 not in thresholds.values():
            raise CallError("--scale needs a label for 0 percent")
        if 0 < 100 * max(thresholds.values()) <= 1:
            raise CallError("--scale takes percentages, such as 40, and not shares, such as 0.4")
        return Scale(thresholds)

    @property
    def is_numeric(self) -> bool:
        return None not in map(parse_number, self.thresholds)

    def require_numbers_up_to(self, maximum: Decimal) -> None:
        numbers = (number for number in map(parse_number, self.thresholds) if number is not None)
        if not self.is_numeric or max(numbers) != maximum:
            raise CallError(
                f"the scale is {quote(str(self), 200)}, and the worksheet takes numbers up to "
                f"{maximum}: give a --scale that ends there, or --scale '' for none"
            )

    def label_of(self, share: Fraction) -> str:
        earned = (label for label, threshold in self.thresholds.items() if threshold <= share)
        return max(earned, key=self.thresholds.__getitem__)

    def __str__(self) -> str:
        items = self.thresholds.items()
        return ",".join(f"{label}={float(100 * share):.4g}" for label, share in items)
