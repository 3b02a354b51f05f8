"""The judge's format and limits, and the subtasks. The editorial has each one's idea."""

from answerkey.problems.subtask import Subtask
from answerkey.text.format import Format, Limit

CASES = 10**4
FORMAT = Format.of_cases(cases=CASES, total=10**6, value=Limit(name="a", low=0, high=10**9))

SUBTASKS = (
    Subtask(10, {"n": 4, "sum of n": 1000, "a": 4}),
    Subtask(15, {"n": 10, "sum of n": 1000, "a": 100}),
    Subtask(20, {"sum of n": 3000, "a": 2}),
    Subtask(30, {"sum of n": 2 * 10**5, "a": 10**4}),  # so that the sum of a case fits in 31 bits
    Subtask(25),
)
