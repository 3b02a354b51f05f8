"""Runs a program on ever smaller inputs, for as long as it fails in the same way."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.evaluation import NEAR
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program
from answerkey_tools.judge.task import Task


@dataclass(frozen=True)
class Failure:
    data: bytes
    result: Result


@dataclass(frozen=True)
class Effort:
    """What a search has spent, or the most that it may."""

    runs: float = math.inf
    values: float = math.inf  # in all of its inputs
    seconds: float = math.inf  # of the program's processor time


def shrink(
    pool: Pool,
    program: Program,
    task: Task,
    limits: Limits,
    failure: Failure,
    may_go_on: Callable[[Effort], bool],
) -> tuple[Failure, bool]:
    """The smallest failure that was found, and whether the search came to its end.

    A timeout counts only while it is far past the limit, so that it shows on any machine.
    """
    inputs, first, best, spent = task.inputs, failure.result, failure, Effort(0, 0, 0)
    assert inputs
    is_timeout = first.verdict is Verdict.TIME_LIMIT
    if is_timeout:
        limits = limits.slower(NEAR)

    def fails(data: bytes, size: int) -> bool:
        nonlocal best, spent
        spent = replace(spent, runs=spent.runs + 1, values=spent.values + size)
        if not may_go_on(spent):
            raise TimeoutError
        result = pool.judge(program, limits, data, inputs.answer(data), task.checker)
        spent = replace(spent, seconds=spent.seconds + result.seconds)
        if is_same := (result.verdict, result.cause) == (first.verdict, first.cause):
            best = Failure(data, first if is_timeout else result)
        return is_same

    try:
        if not is_timeout or fails(failure.data, inputs.size(failure.data)):
            inputs.shrink(failure.data, first.difference, fails)
    except TimeoutError:
        return best, False
    return best, True
