import random
from itertools import accumulate, product

import pytest

import answerkey
from tests.support import oracles, references
from tests.support.files import cases, rows_of


def solve_all(rows):
    return rows_of(answerkey.solve("coffee-break", cases(*rows)))


@pytest.mark.parametrize(("rooms", "most"), [(1, 20), (2, 16), (3, 7), (4, 4), (5, 3), (7, 2)])
def test_every_small_case_against_the_oracle(rooms, most):
    rows = list(product(range(most + 1), repeat=rooms))
    assert solve_all(rows) == [oracles.coffee_break(row) for row in rows]


@pytest.mark.parametrize("pool", [(0, 1, 2), (0, 1, 1, 1, 40), (0, 0, 0, 10**9), range(10**4)])
def test_medium_cases_against_the_reference(pool):
    rng = random.Random(1)
    rows = [rng.choices(pool, k=rng.randint(1, 18)) for _ in range(12)]
    assert solve_all(rows) == [references.coffee_break(row) for row in rows]


def test_one_crowd_fills_a_long_run_of_empty_rooms():
    row = [0, 1] * 20 + [900] + [0] * 20
    assert answerkey.coffee_break(row) == references.coffee_break(row)


@pytest.mark.parametrize("bits", [12, 30, 42, 48, 53])
def test_crowds_against_a_formula(bits):
    """The larger the crowds, the more often the reciprocal's estimate is wrong."""

    def pushed(rooms):
        """A topple keeps the sum of the students' room numbers, and a crowd leaves one gap."""
        sums = accumulate(number * (count - 1) for number, count in enumerate(rooms, 1))
        return [0, *(-(-total // (number + 1)) for number, total in enumerate(sums, 1))]

    rng = random.Random(bits)
    row = [rng.randint(1, 2**bits) for _ in range(1000)]
    left, right = pushed(row), pushed(row[::-1])
    assert solve_all([row]) == [[count + left[i] + right[-2 - i] for i, count in enumerate(row)]]


def test_the_largest_sum_is_exact_and_the_next_is_refused():
    row = [2**62, 5, 0, 2**62 - 6]
    assert solve_all([row, row]) == [references.coffee_break(row)] * 2
    with pytest.raises(answerkey.InputError, match="sum past the limit") as raised:
        solve_all([row, [*row, 1]])
    assert (raised.value.line, raised.value.case) == (5, 2)
