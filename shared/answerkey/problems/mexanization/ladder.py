"""The largest inputs for a student to try. The lower rungs come from the shapes."""

from answerkey.problems.ladder import Ladder, Rung
from answerkey.problems.mexanization.plan import TESTS

_MAKERS = {test.name: test.make for test in TESTS}
_LARGEST = ("ascending", "longest-jump", "most-steps", "largest-count")

LADDER: Ladder = {Rung.LARGE: [_MAKERS[name] for name in _LARGEST]}
