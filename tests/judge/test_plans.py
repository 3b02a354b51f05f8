"""Each problem's plan is valid, reaches every bound, and gives every solution its label."""

import re
from collections import Counter
from contextlib import closing

import pytest

from answerkey import problems
from answerkey.operations.generate import plan_of, write_test
from answerkey.operations.verdict import Verdict
from answerkey.problems.plan import LARGE
from answerkey_tools.judge import stress
from answerkey_tools.judge.grade import Grader
from answerkey_tools.judge.tests import planned_tests
from answerkey_tools.judge.validate import validate_set
from answerkey_tools.packages.library import solutions_of
from tests.support.files import PROBLEMS


@pytest.fixture(scope="module", params=PROBLEMS)
def planned(request, tmp_path_factory):
    problem = problems.load(request.param)
    return problem, list(planned_tests(problem, tmp_path_factory.mktemp("plan")))


def test_the_plan_is_valid_and_reaches_every_bound(planned):
    problem, tests = planned
    found = validate_set(problem, tests[0].path.parent)
    assert (found.valid, found.unreached, len(found.tests)) == (True, [], len(tests))


def test_each_test_has_a_name_a_reason_and_fixed_bytes(planned):
    problem, tests = planned
    assert len({test.name for test in tests}) == len(tests) >= 35
    for declared, test in zip(plan_of(problem), tests, strict=True):
        data = test.read()[0]
        assert (bool(re.fullmatch("[a-z0-9-]+", test.name)), bool(test.reason)) == (True, True)
        assert declared.large == (sum(map(int, data.splitlines()[1::2])) > LARGE), test.name
        assert declared.large or write_test(problem, declared) == data


def test_every_solution_gets_its_label(planned):
    problem, tests = planned
    solutions = solutions_of(problem)
    with closing(Grader(problem.time_limit, problem.memory_limit)) as grader:
        results = grader.first_failures([solution.source for solution in solutions], tests)
        verdicts = [(found.name, found.verdict) for found, _ in results]
    assert verdicts == [(solution.source.name, solution.verdict) for solution in solutions]
    wrong = Counter(s.source.suffix for s in solutions if s.verdict is not Verdict.ACCEPTED)
    assert (wrong.total() >= 15, set(wrong)) == (True, {".cpp", ".py"})


@pytest.mark.parametrize("name", PROBLEMS)
def test_stress_ends_with_the_whole_plan(name):
    problem = problems.load(name)
    inputs = list(stress._inputs(problem, 200, 1, problem.format.count.high))[200:]
    assert [origin.split("`")[1] for origin, _ in inputs] == [
        test.name for test in plan_of(problem)
    ]
