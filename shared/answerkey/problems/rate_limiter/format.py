"""The judge's format and limits, and the subtasks. The editorial has each one's idea."""

from collections.abc import Sequence

from answerkey.messages import N_
from answerkey.problems.subtask import Subtask
from answerkey.text.format import Format, Limit, Rule

SECOND = 10**9

REQUESTS = Limit(name="X", low=1, high=10**4)
SECONDS = Limit(name="Y", low=1, high=10**4)


def _with_a_one(rate: Sequence[int]) -> list[int]:
    """Lowers the smaller of X and Y to 1, unless either is 1 already."""
    x, y = rate
    if 1 in rate:
        return [x, y]
    return [x, 1] if x >= y else [1, y]


FORMAT = Format(
    parameters=(REQUESTS, SECONDS),
    count=Limit(name="N", low=1, high=10**5),
    value=Limit(name=N_("time"), low=1, high=10**18),
    rules=(
        Rule(
            name="rate",
            text=N_("X or Y must be 1"),
            on_parameters=True,
            fix=_with_a_one,
            translations={"c++": "v[0] == 1 || v[1] == 1"},
        ),
        Rule(
            name="order",
            text=N_("times must not decrease"),
            fix=sorted,
            translations={"c++": "std::is_sorted(v.begin(), v.end())"},
        ),
    ),
)

_SMALL_TIMES = {"Y": 1, "time": 10**15}  # every answer is then below 2^53
SUBTASKS = (
    Subtask(10, {"X": 1, "N": 100, **_SMALL_TIMES}),
    Subtask(20, {"X": 10, "N": 100, **_SMALL_TIMES}),
    Subtask(30, {"X": 10, **_SMALL_TIMES}),
    Subtask(25, {"X": 10}),
    Subtask(15),  # few points, because O(N X) in C++ comes close to the judge's time limit here
)
