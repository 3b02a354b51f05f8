"""The inputs of the page's "Find my mistake". The ladder is its list of steps, or rungs."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum

from answerkey.messages import N_
from answerkey.problems.generators import Dice, Draft


class Rung(Enum):
    """Each value is the rung's title, and the mistakes that passing it makes unlikely."""

    SMALL = N_("Small cases"), N_("a wrong idea, a slip by one, or a fault in reading or printing")
    STATE = N_("One case after another"), N_("state that is left over from an earlier case")
    VALUES = N_("Large values"), N_("an overflow, or a float that loses digits")
    LONG = N_("Longer cases"), N_("a fault that needs many steps to show")
    LARGE = N_("Large sizes"), N_("an array that is too short, or a method that is far too slow")


# The inputs of each rung. Each costs the student one run, so there should be few.
Ladder = Mapping[Rung, Sequence[Callable[[Dice], Draft]]]
