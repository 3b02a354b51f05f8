"""The parts from which a problem's test plan is built."""

from collections.abc import Callable

from answerkey.problems.generators import Dice, Draft

LARGE = 10_000  # values


class PlannedTest:
    """One valid test, and why a setter wants it. Its name is also its seed.

    A test of more than LARGE values says so, and then it can be left out without being made.
    """

    def __init__(
        self, name: str, reason: str, make: Callable[[Dice], Draft], *, large: bool = False
    ) -> None:
        self.name, self.reason, self.make, self.large = name, reason, make, large
