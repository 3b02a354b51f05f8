"""The text that explains a MEXanization answer to a person."""

import re

import pytest

from answerkey import problems
from answerkey.operations.explain import explain
from answerkey.problems.generators import Dice
from answerkey.problems.mexanization.plan import rows
from tests.support.files import cases


def explained(row):
    return explain(problems.load("mexanization"), cases(row), 1, len(row))


def test_a_whole_explanation():
    assert list(explained([9, 0, 1, 1, 3]).account()) == [
        "From the first 5 elements, 4 can be left.",
        "  at the start: {0 1 1 3 9}",
        "  replace {9} by its MEX, 0: {0 0 1 1 3}",
        "  replace {0 1} by its MEX, 2: {0 1 2 3}",
        "  replace {0 1 2 3} by its MEX, 4: {4}",
        "5 cannot be left. The last operation would take one each of 0 to 4, which is 5 elements.",
        "A missing copy of a value v must be made from one each of 0 to v - 1.",
        "That adds v - 1 elements to the total, and 1 to the need for every smaller value.",
        "  value 4: need 1, have 0, so make 1; the total is 5 + 1 × 3 = 8",
        "So 5 takes at least 8 elements, and you have only 5.",
    ]


def test_a_lone_element_needs_no_arithmetic():
    assert list(explained([7]).account())[1:] == [
        "  at the start: {7}",
        "8 cannot be left. The last operation would take one each of 0 to 7, which is 8 elements.",
        "So 8 takes at least 8 elements, and you have only 1.",
    ]


def test_repeats_are_counted():
    assert list(explained([0] * 64).account())[1:3] == [
        "  at the start: {0×64}",
        "  replace {0} by its MEX, 1, 32 times: {0×32 1×32}",
    ]


@pytest.mark.parametrize("row", [[0] * 100, [2] * 50, rows.stall(Dice(1), 2000, 50, 1)])
def test_the_sums_are_right_and_lead_from_the_next_number_to_its_cost(row):
    found = explained(row)
    total = int(found.facts["next"]["number"])
    sums = re.findall(r"total is (\d+) \+ (\d+)(?: × (\d+))? = (\d+)", "\n".join(found.account()))
    for before, copies, each, after in sums:
        assert int(before) == total
        total += int(copies) * int(each or 1)
        assert int(after) == total
    assert len(row) < total == int(found.facts["next"]["takes_at_least"])
