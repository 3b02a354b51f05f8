"""Which tests are run, and what a timeout means. No program runs: each run's time is given."""

from contextlib import closing

import pytest

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.evaluate import Stop, evaluate
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.scoring import Group
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.testcase import Test as JudgeTest  # pytest would collect `Test`

GROUPS = {"a": {1, 2, 4}, "b": {2, 4}, "c": {3, 4}}


@pytest.fixture
def evaluate_with(tmp_path, monkeypatch):
    def run(durations, stop, cores=1, waited=0):
        """`durations` has the seconds that each run of a test would take, under a limit of 10."""

        def judge(_, program, limits, test, checker, alone=False):
            seconds = durations[test.name].pop(0)
            verdict = Verdict.TIME_LIMIT if seconds > limits.seconds else Verdict.ACCEPTED
            return Result(verdict, seconds=min(seconds, limits.seconds + 0.01), waited=waited)

        monkeypatch.setattr(Pool, "judge", judge)
        tests = [
            JudgeTest(name, "", tmp_path / name, tmp_path / name, frozenset(groups))
            for name, groups in GROUPS.items()
        ]
        groups = [Group(number, 10 * number) for number in (1, 2, 3, 4)]
        task = Task(name="any", seconds=10, megabytes=64, groups=groups, tests=lambda: tests)
        with closing(Pool(None, cores=cores)) as pool:
            return evaluate(pool, Source("script", b"#!/bin/sh", None), task, stop)

    return run


def earned_and_near(evaluation):
    return (
        [score.group.number for score in evaluation.scores if score.points],
        [score.group.number for score in evaluation.scores if score.near_limit],
    )


@pytest.mark.parametrize(
    ("durations", "earned", "near"),
    [
        ({"a": [1], "b": [1], "c": [1]}, [1, 2, 3, 4], []),
        ({"a": [99], "c": [1]}, [3], []),
        ({"a": [1], "b": [99], "c": [6]}, [1, 3], [3]),
        ({"a": [1], "b": [11, 9], "c": [1]}, [1, 2, 3, 4], [2, 4]),
        ({"a": [1], "b": [1], "c": [15, 15]}, [1, 2], [3, 4]),
        ({"a": [1], "b": [15, 15], "c": [99]}, [1], [2]),
        ({"a": [15, 15], "b": [15], "c": [1]}, [3], [1, 2, 4]),
    ],
)
def test_a_group_stops_at_its_first_failure_and_a_near_miss_is_run_again(
    evaluate_with, durations, earned, near
):
    assert earned_and_near(evaluate_with(durations, Stop.IN_EACH_GROUP)) == (earned, near)
    assert not any(durations.values())


@pytest.mark.parametrize("cores", [1, 3])
@pytest.mark.parametrize(
    ("stop", "ran", "earned"),
    [(Stop.NEVER, "abc", [3]), (Stop.IN_EACH_GROUP, "ac", [3]), (Stop.AT_FIRST_FAILURE, "a", [])],
)
def test_it_stops_when_told_on_any_number_of_cores(evaluate_with, stop, ran, earned, cores):
    evaluation = evaluate_with({"a": [99], "b": [1], "c": [1]}, stop, cores)
    assert "".join(test.name for test, _ in evaluation.runs) == ran
    assert (evaluation.verdict, earned_and_near(evaluation)[0]) == ("time_limit", earned)


@pytest.mark.parametrize(("seconds", "verdict"), [(11, "not_graded"), (99, "time_limit")])
def test_only_a_near_miss_is_put_down_to_a_busy_machine(evaluate_with, seconds, verdict):
    evaluation = evaluate_with({"a": [1], "b": [1], "c": [seconds] * 2}, Stop.NEVER, waited=50)
    assert (evaluation.verdict, "too busy" in evaluation.detail) == (
        verdict,
        verdict == "not_graded",
    )
