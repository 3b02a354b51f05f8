import random
from itertools import product

import pytest

import answerkey
from answerkey.algorithms import mexanization
from answerkey.algorithms.mexanization import SMALL_ANSWER
from answerkey.problems.generators import Dice
from answerkey.problems.mexanization.generators import GENERATORS, terraces
from tests.support import oracles, references
from tests.support.files import cases, rows_of


def solve_all(rows):
    return rows_of(answerkey.solve("mexanization", cases(*rows)))


@pytest.mark.parametrize(("length", "most"), [(1, 3), (2, 4), (3, 5), (4, 5), (5, 5), (7, 3)])
def test_every_small_case_against_the_oracle(length, most):
    rows = list(product(range(most + 1), repeat=length))
    expected = [oracles.mexanization(row) for row in rows]
    assert solve_all(rows) == expected
    # Before a large value, the same rows go through the tree.
    padded = solve_all([(*row, 99) for row in rows])
    assert [answers[:length] for answers in padded] == expected


@pytest.mark.parametrize("size", range(8, 41))
def test_short_cases_against_the_reference(size):
    rng = random.Random(size)
    rows = [[rng.randrange(top) for _ in range(size)] for top in (4, 8, 10, 11, 12, 20, 40) * 4]
    rows += [list(range(size)), list(range(size, 0, -1)), [*range(size - 1), 10**18]]
    assert solve_all(rows) == [references.mexanization(row) for row in rows]


def random_row(rng):
    size = rng.randint(1, 500)
    spread = rng.choice([1, 2, 3, 5, 12])
    if rng.random() < 0.5:
        return [rng.randrange(size // spread + 1) for _ in range(size)]
    return [rng.randrange(index // spread + 1) for index in range(size)]


def disturbed_staircase(rng):
    """Makes many values short by one, for long walks, then adds values that break the memos."""
    top, row, need = rng.randint(10, 90), [], 1
    for value in range(top, 0, -1):
        short = rng.random() < 0.15
        row += [value] * (need - short)
        need += short
    row += [0] * (need * top // 2)
    fresh = iter(range(top + 1, 10**4))
    return row + [next(fresh) if rng.random() < 0.7 else rng.randrange(top) for _ in range(200)]


@pytest.mark.parametrize("make", [random_row, disturbed_staircase])
@pytest.mark.parametrize("seed", range(3))
def test_medium_cases_against_the_reference(make, seed):
    rng = random.Random(seed)
    rows = [make(rng) for _ in range(40)]
    assert solve_all(rows) == [references.mexanization(row) for row in rows]


@pytest.mark.skipif(answerkey.COMPILED, reason="a compiled module's constants are fixed")
@pytest.mark.parametrize(("width", "block_bits"), [(1, 1), (7, 1), (16, 2), (50, 3)])
def test_a_narrow_and_deep_tree(width, block_bits, monkeypatch):
    """With small widths and blocks, medium cases reach code that only large cases would."""
    monkeypatch.setattr(mexanization, "FIRST_WIDTH", width)
    monkeypatch.setattr(mexanization, "BLOCK_BITS", block_bits)
    rng = random.Random(width)
    rows = [make(rng) for make in (random_row, disturbed_staircase) * 10]
    assert solve_all(rows) == [references.mexanization(row) for row in rows]


@pytest.mark.parametrize("top", [1, 2, 6, 10])
def test_long_cases_of_small_values(top):
    rng = random.Random(top)
    rows = [[rng.randrange(top) for _ in range(size)] for size in (100, 700, 5000)]
    expected = [references.mexanization(row) for row in rows]
    assert solve_all(rows) == expected
    assert [answers[:-1] for answers in solve_all([[*row, 99] for row in rows])] == expected


def test_the_plain_walk_has_room_for_the_largest_answer():
    """Each number past 10 takes twice as many elements as the one before it."""
    answers = answerkey.mexanization([*range(10)] * 2**12)
    assert [answers.index(10 + past) + 1 for past in range(13)] == [10 << n for n in range(13)]
    assert 10 << (SMALL_ANSWER + 1 - 10) > 2**25


@pytest.mark.parametrize("top", [5000, 2**15 - 2, 2**15 - 1, 2**15, 2**15 + 1])
def test_answers_past_the_largest_value(top):
    """One of each value makes `top`, and each number after it takes twice as many."""
    answers = answerkey.mexanization([*range(top)] * 4)
    assert answers == [*range(1, top), *[top] * top, *[top + 1] * 2 * top, top + 2]


def test_no_case_sees_the_memo_of_the_last():
    rows = [[*range(top)] * copies for top in range(30, 68) for copies in (1, 3, 2, 5)]
    rows = [row for copied in rows for row in (copied, [*range(34)] * 2)]
    assert solve_all(rows) == [references.mexanization(row) for row in rows]


def test_values_far_past_the_length_cost_nothing():
    row = [2**63 - 1, 10**18, 2**32]
    assert answerkey.mexanization(row) == [2**63 - 1, 2, 2]
    assert answerkey.mexanization(row * 20) == references.mexanization(row * 20)


@pytest.mark.parametrize("name", GENERATORS)
def test_the_workloads_against_the_reference(name):
    _, rows = GENERATORS[name].make(Dice(1), 1500)
    assert solve_all(rows) == [references.mexanization(row) for row in rows]


def test_terraces_against_the_reference():
    settings = product([0.02, 0.05], [0.5, 0.8], [0, 4], [0.1], [2, 3], [0, 20])
    rows = [terraces(900, *chosen) for chosen in settings]
    assert solve_all(rows) == [references.mexanization(row) for row in rows]
