"""Runs a program on ever smaller inputs, for as long as it fails in the same way."""

from collections.abc import Callable
from dataclasses import dataclass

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


@dataclass
class Effort:
    """What a search has spent, counting the run that it is about to make."""

    size: int  # the values in its best input
    runs: int = 0
    runs_at_this_size: int = 0  # since a value was last taken out
    values: int = 0  # in all of its inputs
    seconds: float = 0  # of the program's processor time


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
    inputs, first, best = task.inputs, failure.result, failure
    assert inputs
    spent = Effort(inputs.size(failure.data))
    is_timeout = first.verdict is Verdict.TIME_LIMIT
    if is_timeout:
        limits = limits.slower(NEAR)

    def fails(data: bytes, size: int) -> bool:
        nonlocal best
        spent.runs += 1
        spent.runs_at_this_size += 1
        spent.values += size
        if not may_go_on(spent):
            raise TimeoutError
        result = pool.judge_data(program, limits, data, inputs.answer(data))
        spent.seconds += result.seconds
        if (result.verdict, result.cause) != (first.verdict, first.cause):
            return False
        if size < spent.size:
            spent.size, spent.runs_at_this_size = size, 0
        best = Failure(data, first if is_timeout else result)
        return True

    try:
        if not is_timeout or fails(failure.data, spent.size):
            inputs.shrink(failure.data, first.difference, fails)
    except TimeoutError:
        return best, False
    return best, True
