"""A problem whose answers are its values, so that a solution is one line long."""

from dataclasses import replace

from answerkey import problems
from answerkey.problems.plan import cases_test
from answerkey.problems.subtask import Subtask
from answerkey.text.format import Format, Limit

SOLUTION = "rows = [[*map(int, line.split())] for line in open(0)][2::2]\nfor row in rows: {}\n"
# Subtasks 1 and 2 overlap, and 3 holds 1 but not 2.
SCORED = replace(
    problems.load("coffee-break"),
    name="echo",
    format=Format.of_cases(cases=5, total=20, value=Limit(name="a", low=0, high=99)),
    samples=(("1\n2\n1 2\n", "1 2\n"),),
    answer=lambda given: given.values,
    statements={},
    shapes={},
    time_limit=300,
    subtasks=[Subtask(10, {"n": 2}), Subtask(20, {"a": 9}), Subtask(30, {"n": 5}), Subtask(40)],
    plan=lambda: [cases_test("long", "a <long> row", lambda _: [[50] * 20])],
)
