import hashlib

import pytest

from answerkey import problems
from answerkey.errors import ArgumentError
from answerkey.operations.generate import generate, generators_of
from answerkey.operations.validate import validate
from tests.support.files import PROBLEMS

GENERATORS = [(name, shape) for name in PROBLEMS for shape in generators_of(problems.load(name))]


def text(name, shape, seed, size=None):
    problem = problems.load(name)
    return problem.format.write(*generate(problem, shape, seed, size))


@pytest.mark.parametrize(("name", "shape"), GENERATORS)
def test_every_shape_is_valid_and_of_the_size_asked(name, shape):
    for seed, size in enumerate([1, 2, 3, 7, 50, 50, 50, 999]):
        data = text(name, shape, seed, size)
        assert validate(problems.load(name), data).violations == []
        assert sum(map(int, data.splitlines()[1::2])) == size


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_largest_reaches_the_judges_limits(name):
    problem = problems.load(name)
    report = validate(problem, text(name, "largest", 1)).to_json()
    reached = {bound["name"] for bound in report["bounds"] if bound["reaches_max"]}
    assert report["valid"]
    assert reached >= {problem.format.count.name, problem.format.value.name}


def test_a_seed_means_the_same_input_everywhere_and_for_good():
    inputs = b"".join(text(name, shape, 7, 300) for name, shape in GENERATORS)
    assert hashlib.sha256(inputs).hexdigest()[:16] == "d1710e17e44701ed"
    assert text("coffee-break", "random", 7) != text("coffee-break", "random", 8)


@pytest.mark.parametrize(("shape", "size"), [("round", 5), ("tiny", 0), ("tiny", 10**6 + 1)])
def test_a_wrong_call(shape, size):
    with pytest.raises(ArgumentError):
        text("coffee-break", shape, 1, size)
