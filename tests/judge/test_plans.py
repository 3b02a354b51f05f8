"""Each problem's plan is valid, reaches every bound, and catches every wrong solution."""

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
from answerkey_tools.judge.runner import Result
from answerkey_tools.judge.tests import planned_tests
from answerkey_tools.judge.validate import validate_set
from answerkey_tools.packages.library import solutions_of
from tests.support.marks import AT_FULL_SIZE


@pytest.fixture(scope="module", params=AT_FULL_SIZE)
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


def test_every_wrong_solution_is_caught_and_the_right_one_passes(planned):
    """No time limit applies. `make timeouts` measures the solutions against the judge's."""
    problem, tests = planned
    solutions = [one for one in solutions_of(problem) if one.verdict is not Verdict.TIME_LIMIT]
    assert verdicts_of(solutions, problem, tests) == {s.source.name: s.verdict for s in solutions}
    wrong = Counter(s.source.suffix for s in solutions if s.verdict is not Verdict.ACCEPTED)
    assert (wrong.total() >= 15, set(wrong)) == (True, {".cpp", ".py"})


def test_a_slow_solution_is_right_on_the_samples(planned):
    problem, tests = planned
    slow = [one for one in solutions_of(problem) if one.verdict is Verdict.TIME_LIMIT]
    assert set(verdicts_of(slow, problem, tests[: len(problem.samples)]).values()) == {"accepted"}


def verdicts_of(solutions, problem, tests):
    with closing(Grader(300, problem.memory_limit)) as grader:
        results = grader.first_failures([solution.source for solution in solutions], tests)
        return {found.name: found.verdict for found, _ in results}


@pytest.mark.parametrize("max_size", [None, 12, 20_000])
def test_stress_ends_with_the_plan_and_names_what_it_leaves_out(planned, max_size, monkeypatch):
    problem, tests = planned
    inputs = {test.name: test.read()[0] for test in tests}
    sizes = {name: sum(map(int, data.splitlines()[1::2])) for name, data in inputs.items()}
    fitting = [name for name in inputs if sizes[name] <= (max_size or sizes[name])]
    # The tests are made already, so a row of the right length stands in for each.
    monkeypatch.setattr(stress, "make_test", lambda _, test: (test.name, [range(sizes[test.name])]))
    tried = []
    monkeypatch.setattr(
        stress.Stress,
        "_judge",
        lambda _, draft, __: tried.append(draft[0]) or Result(Verdict.ACCEPTED),
    )
    found = stress.Stress(problem, None, None, None).search(2, 1, max_size)
    assert tried[-len(fitting) :] == fitting
    assert found.left_out == [name for name in inputs if name not in fitting]
