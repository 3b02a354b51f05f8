"""The subtasks that solutions earn, for the checks of the plans and of the shipped labels."""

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
    """Of the subtasks that each solution is tried on, those that it earns."""
    pool.builder.expect(tried)
    runs = {
        source: pool.start(partial(evaluate, pool, source, _only(task, groups), Stop.IN_EACH_GROUP))
        for source, groups in tried.items()
    }
    return {
        source: {score.group.number for score in graded(run.result()).scores if score.points}
        for source, run in runs.items()
    }


def graded(found: Evaluation) -> Evaluation:
    """A check must not take the machine's fault for a failure that it expects."""
    if found.not_graded:
        raise NotGradedError(found.not_graded)
    return found


def _only(task: Task, numbers: Set[int]) -> Task:
    tests = [replace(t, groups=t.groups & numbers) for t in task.tests() if t.groups & numbers]
    groups = [group for group in task.groups if group.number in numbers]
    return replace(task, groups=groups, tests=lambda: tests)
