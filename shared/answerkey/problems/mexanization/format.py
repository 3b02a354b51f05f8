"""The judge's format and limits, and the subtasks. The editorial has each one's idea."""

from collections.abc import Sequence
from itertools import count, filterfalse

from answerkey.messages import N_
from answerkey.problems.subtask import Subtask
from answerkey.text.format import Format, Limit, Rule

CASES = 10**4
FORMAT = Format.of_cases(cases=CASES, total=2 * 10**5, value=Limit(name="a", low=0, high=2 * 10**5))


def _without_repeats(row: Sequence[int]) -> list[int]:
    """Replaces each repeat by the smallest value that is not in the row."""
    first = {value: index for index, value in reversed(list(enumerate(row)))}
    unused = filterfalse(first.__contains__, count())
    return [value if first[value] == index else next(unused) for index, value in enumerate(row)]


DISTINCT = Rule(
    name="distinct",
    text=N_("the elements of a case are all different"),
    fix=_without_repeats,
    translations={"c++": "std::set<long long>(v.begin(), v.end()).size() == v.size()"},
)
SUBTASKS = (
    Subtask(10, {"n": 4, "sum of n": 1000, "a": 4}),
    Subtask(20, {"n": 100, "sum of n": 1000}),
    Subtask(20, {"sum of n": 4000}),
    Subtask(15, rules=[DISTINCT]),
    Subtask(35),
)
