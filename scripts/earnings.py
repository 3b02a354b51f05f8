"""Finds the subtasks that solutions earn, to check the test plans and the shipped labels."""

from collections.abc import Mapping, Set
from dataclasses import replace
from functools import partial

from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.evaluate import Stop, evaluate
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task


def earnings(pool: Pool, task: Task, tried: Mapping[Source, Set[int]]) -> dict[Source, set[int]]:
    """Runs each solution on the subtasks that `tried` lists, and returns the ones that it earns."""
    pool.builder.expect(tried)
    runs = {
        source: pool.start(
            partial(evaluate, pool, source, _restrict_to_groups(task, groups), Stop.IN_EACH_GROUP)
        )
        for source, groups in tried.items()
    }
    return {
        source: {
            score.group.number for score in require_graded(run.result()).scores if score.points
        }
        for source, run in runs.items()
    }


def require_graded(evaluation: Evaluation) -> Evaluation:
    """Raises if the judge failed, so that a check cannot mistake that for an expected failure."""
    if evaluation.not_graded:
        raise NotGradedError(evaluation.not_graded)
    return evaluation


def _restrict_to_groups(task: Task, numbers: Set[int]) -> Task:
    tests = [
        replace(test, groups=test.groups & numbers)
        for test in task.tests()
        if test.groups & numbers
    ]
    groups = [group for group in task.groups if group.number in numbers]
    return replace(task, groups=groups, tests=lambda: tests)
