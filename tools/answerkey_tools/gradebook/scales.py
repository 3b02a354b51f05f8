"""A scale of labels, such as 2 to 5, and the share of the points that earns each."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from answerkey.quoting import quote
from answerkey_tools.errors import CallError
from answerkey_tools.gradebook.tables import number_in


@dataclass(frozen=True)
class Scale:
    least: dict[str, Fraction]  # the share for each label
    is_even: bool = False

    @staticmethod
    def even(labels: Sequence[str]) -> "Scale":
        """`labels` start with the lowest. Only full points earn the last."""
        least = {label: Fraction(step, len(labels) - 1) for step, label in enumerate(labels)}
        return Scale(least, is_even=True)

    @staticmethod
    def parse(text: str) -> "Scale":
        least: dict[str, Fraction] = {}
        for item in filter(str.strip, text.split(",")):
            label, _sign, percent = map(str.strip, item.rpartition("="))
            number = number_in(percent.removesuffix("%"))
            if not label or number is None or number > 100:
                raise CallError(
                    f"--scale has {quote(item)}, where it needs LABEL=PERCENT, as in "
                    "2=0,3=40,4=60,5=85"
                )
            if label in least or Fraction(number) / 100 in least.values():
                raise CallError(f"--scale repeats the label or the percentage of {quote(item)}")
            least[label] = Fraction(number) / 100
        if 0 not in least.values():
            raise CallError("--scale needs a label for 0 percent")
        if 0 < 100 * max(least.values()) <= 1:
            raise CallError("--scale takes percentages, such as 40, and not shares, such as 0.4")
        return Scale(least)

    def require_numbers_up_to(self, most: Decimal) -> None:
        numbers = [number for label in self.least if (number := number_in(label)) is not None]
        if len(numbers) < len(self.least) or max(numbers) != most:
            raise CallError(
                f"the scale is {quote(str(self), 200)}, and the worksheet takes numbers up to "
                f"{most}: give a --scale that ends there, or --scale '' for none"
            )

    def label_of(self, share: Fraction) -> str:
        earned = (label for label, least in self.least.items() if least <= share)
        return max(earned, key=self.least.__getitem__)

    def __str__(self) -> str:
        return ",".join(f"{label}={float(100 * least):.4g}" for label, least in self.least.items())
