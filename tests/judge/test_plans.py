"""Each problem's plan is valid, reaches every bound, and marks every solution as it deserves."""

import re
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

from answerkey import problems
from answerkey.operations.plan import plan_of, write_test
from answerkey.operations.validate import validate
from answerkey.operations.verdict import Verdict
from answerkey.problems.plan import LARGE
from answerkey.problems.subtask import Subtask
from answerkey_tools.answers.validate import validate_set
from answerkey_tools.judge.evaluate import Stop, evaluate_all
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.probe import proved_sandbox
from answerkey_tools.judge.results import Result
from answerkey_tools.packages.library import STEPS, solutions_of
from answerkey_tools.tasks import stress
from answerkey_tools.tasks.built_in import make_built_in_task
from answerkey_tools.tasks.built_in_tests import write_planned_tests
from scripts.earnings import earnings
from tests.support.marks import AT_FULL_SIZE


@pytest.fixture(scope="module", params=AT_FULL_SIZE)
def planned(request, tmp_path_factory):
    problem = problems.load(request.param)
    return problem, list(write_planned_tests(problem, tmp_path_factory.mktemp("plan")))


def test_the_plan_is_valid_and_reaches_every_bound(planned):
    problem, tests = planned
    report = validate_set(problem, tests[0].input.parent)
    assert (report.valid, report.unreached, len(report.tests)) == (True, [], len(tests))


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
    solutions = [
        solution
        for solution in solutions_of(problem)
        if solution.label not in (STEPS, Verdict.TIME_LIMIT)
    ]
    assert verdicts_of(solutions, problem, tests) == {s.source.name: s.label for s in solutions}
    wrong = Counter(s.source.suffix for s in solutions if not s.is_right)
    assert (wrong.total() >= 15, set(wrong)) == (True, {".cpp", ".py"})


def test_a_slow_solution_is_right_on_the_samples(planned):
    problem, tests = planned
    slow = [solution for solution in solutions_of(problem) if solution.label == Verdict.TIME_LIMIT]
    assert set(verdicts_of(slow, problem, tests[: len(problem.samples)]).values()) == {"accepted"}


def test_each_subtask_has_tests_of_its_own_that_reach_its_limits(planned):
    problem, tests = planned
    assert 4 <= len(problem.subtasks) <= 6
    for number, subtask in enumerate(problem.subtasks[:-1], 1):
        subtask_tests = [test for test in tests if number in test.groups]
        assert {test for test in tests if test.name.startswith(f"subtask-{number}")} <= set(
            subtask_tests
        )
        assert sum(min(test.groups) == number for test in subtask_tests) >= 5
        # `validate` is the strict reader, and shares no code with the one that sorts the tests.
        within = replace(
            problem, format=subtask.narrow(problem.format), samples=(), subtasks=[Subtask(100)]
        )
        small = [test for test in tests if test.input.stat().st_size < 10**5]
        reports = {
            test: validate(within, test.input.read_bytes()) for test in {*subtask_tests, *small}
        }
        assert {test for test in reports if reports[test].valid} == set(subtask_tests)
        reached = {(b.limit.name, b.most) for test in subtask_tests for b in reports[test].bounds}
        assert reached >= subtask.at_most.items()


@pytest.mark.slow
def test_each_step_has_a_solution_that_earns_exactly_that_step(planned):
    problem, tests = planned
    steps = [
        solution
        for solution in solutions_of(problem)
        if solution.label == STEPS or solution.is_right
    ]
    assert sorted(len(solution.subtasks) for solution in steps) == [
        *range(1, len(problem.subtasks) + 1)
    ]
    assert earnings_of(steps, problem, tests) == {
        solution.source.name: solution.subtasks for solution in steps
    }


@pytest.mark.slow
def test_a_wrong_solution_earns_only_the_listed_subtasks(planned):
    problem, tests = planned
    labels = (Verdict.WRONG_ANSWER, Verdict.CRASH)
    wrong = [solution for solution in solutions_of(problem) if solution.label in labels]
    assert earnings_of(wrong, problem, tests) == {
        solution.source.name: solution.subtasks for solution in wrong
    }


def earnings_of(solutions, problem, tests):
    """Returns the subtasks that each solution earns.

    A solution's listed subtasks are run with no real time limit. The others get 1 s, where a slow
    solution would need over 10.
    """
    every = set(range(1, len(problem.subtasks) + 1))
    with closing(Pool(proved_sandbox())) as pool:
        untimed = replace(make_built_in_task(problem, pool.folder, 300), tests=lambda: tests)
        kept = earnings(
            pool, untimed, {solution.source: solution.subtasks for solution in solutions}
        )
        others = {solution.source: every - solution.subtasks for solution in solutions}
        gained = earnings(pool, replace(untimed, seconds=1), others)
    return {source.name: kept[source] | gained[source] for source in kept}


def verdicts_of(solutions, problem, tests):
    with closing(Pool(proved_sandbox())) as pool:
        task = replace(make_built_in_task(problem, pool.folder, 300), tests=lambda: tests)
        sources = [solution.source for solution in solutions]
        evaluations = evaluate_all(pool, sources, task, Stop.AT_FIRST_FAILURE)
        return {source.name: evaluation.verdict for source, evaluation in evaluations}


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
        stress.StressTester,
        "_trial",
        lambda _, origin, draft: (
            tried.append(draft[0]) or stress.Trial(origin, b"", Result(Verdict.ACCEPTED))
        ),
    )
    search = stress.StressTester(problem, None, None, None, None).search(2, 1, max_size)
    assert tried[-len(fitting) :] == fitting
    assert search.left_out == [name for name in inputs if name not in fitting]
