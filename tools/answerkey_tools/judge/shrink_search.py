"""Runs a program on ever smaller inputs, for as long as it fails in the same way."""

from collections.abc import Callable
from dataclasses import dataclass

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.evaluation import NEAR_FACTOR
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

    size: int  # the number of values in the smallest failing input
    runs: int = 0
    runs_at_this_size: int = 0  # the runs since the input last got smaller
    values: int = 0  # the number of values in all the inputs that were tried
    seconds: float = 0  # the program's processor time in all the runs


def shrink(
    pool: Pool,
    program: Program,
    task: Task,
    limits: Limits,
    failure: Failure,
    may_go_on: Callable[[Effort], bool],
) -> tuple[Failure, bool]:
    """Returns the smallest failure found, and whether the search ran to its end.

    A timeout counts only while it is far past the limit, so that it shows on any machine.
    """
    inputs = task.inputs
    assert inputs
    original = failure.result
    best = failure
    spent = Effort(inputs.size(failure.data))
    is_timeout = original.verdict is Verdict.TIME_LIMIT
    if is_timeout:
        limits = limits.slower(NEAR_FACTOR)

    def fails(data: bytes, size: int) -> bool:
        nonlocal best
        spent.runs += 1
        spent.runs_at_this_size += 1
        spent.values += size
        if not may_go_on(spent):
            raise TimeoutError
        result = pool.judge_data(program, limits, data, inputs.answer(data))
        spent.seconds += result.seconds
        if (result.verdict, result.cause) != (original.verdict, original.cause):
            return False
        if size < spent.size:
            spent.size = size
            spent.runs_at_this_size = 0
        best = Failure(data, original if is_timeout else result)
        return True

    try:
        if not is_timeout or fails(failure.data, spent.size):
            inputs.shrink(failure.data, original.difference, fails)
    except TimeoutError:
        return best, False
    return best, True
