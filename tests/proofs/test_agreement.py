"""answerkey prints what the proved programs print."""

import random

import pytest

import answerkey
from answerkey import problems
from answerkey.operations.generate import generators_of
from answerkey.operations.plan import plan_of, write_test
from answerkey.text import digits
from tests.proofs.lean import FOLDERS, proved_answer
from tests.support.files import SAMPLES, cases, line

pytestmark = pytest.mark.lean
LOADED = [problems.load(name) for name in FOLDERS]
PLANNED = {
    f"{found.name} {test.name}": (found, test) for found in LOADED for test in plan_of(found)
}
SHAPES = [(found.name, shape) for found in LOADED for shape in generators_of(found)]
SIZES = [1, 2, 3, 5, 8, 13, 40, 150, 600, 2500, 10_000, 50_000]


def assert_agree(problem, given):
    """With the vector instructions and without. A diff of whole outputs would take minutes."""
    proved = proved_answer(problem, given)
    for vectors in (False, True):
        digits.use_vectors(vectors)
        same = answerkey.solve(problem, given) == proved
        assert same, (
            f"answerkey says of the proved answer: {answerkey.check(problem, given, proved)}"
        )


@pytest.mark.parametrize(("problem", "given", "answer"), SAMPLES, ids=range(len(SAMPLES)))
def test_the_judges_samples(problem, given, answer):
    assert proved_answer(problem, given) == answer


@pytest.mark.parametrize("name", PLANNED)
def test_every_test_of_each_plan(name):
    problem, test = PLANNED[name]
    assert_agree(problem.name, write_test(problem, test))


@pytest.mark.parametrize(("problem", "shape"), SHAPES)
def test_every_shape_at_many_sizes(problem, shape):
    for seed, size in enumerate(SIZES * 3):
        assert_agree(problem, answerkey.generate(problem, seed=seed, shape=shape, size=size))


@pytest.mark.parametrize("problem", ["coffee-break", "mexanization"])
@pytest.mark.parametrize("seed", range(10))
def test_values_past_the_judges_limits(problem, seed):
    rng = random.Random(seed)

    def row():
        size = rng.choice([2, 3, 10, 100, 5000])
        tops = rng.choices([1, 2, 3, 20, size, 2**40, 2**63 // size], k=3)
        return [rng.randrange(rng.choice(tops)) for _ in range(size)]

    assert_agree(problem, cases(*(row() for _ in range(100))))


@pytest.mark.parametrize("seed", range(10))
def test_shortfalls_below_a_large_answer(seed):
    """The kernel counts again once an answer passes 2^15, and must forget no shortfall."""
    rng = random.Random(seed)
    top = 2**15 + rng.choice([-3, 0, 3, 5000])
    row = [value for value in range(top) for _ in range(1 + (value < 2000))]
    for value in rng.sample(range(2, 2000), 3):
        row = [other for other in row if other != value]
    if seed % 2:
        rng.shuffle(row)
    row += [rng.choice([rng.randrange(2000), top + index // 9]) for index in range(60_000)]
    assert max(answerkey.mexanization(row)[1:]) > 2**15
    assert_agree("mexanization", cases(row))


def test_the_largest_answers_that_small_values_make():
    assert_agree("mexanization", cases([*range(10)] * 50_000))


def test_cases_that_end_near_one_another():
    """Each could be misled by a memo of the case before it."""
    rows = [[*range(top)] * copies for top in range(28, 70) for copies in (1, 2, 5)]
    assert_agree("mexanization", cases(*random.Random(1).choices(rows, k=1000)))


@pytest.mark.parametrize("seed", range(30))
def test_rates_past_the_judges_limits(seed):
    rng = random.Random(seed)
    requests, seconds = (rng.randint(1, 10 ** rng.randint(0, 5)) for _ in range(2))
    start, span = rng.randrange(2**62), 10 ** rng.randint(8, 17)
    times = sorted(start + rng.randrange(span) for _ in range(2000))
    assert_agree("rate-limiter", f"{requests} / {seconds}\n2000\n{line(times)}".encode())
