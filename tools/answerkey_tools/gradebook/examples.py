"""Finds a failing input that a student can trace by hand."""

from dataclasses import dataclass

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.shrink_search import Effort, Failure, shrink
from answerkey_tools.judge.source import Source

MAX_SHOWN_VALUES = 40
# A search ends at any of these three limits, so a fault that needs a large input costs little.
_MAX_RUNS = 300
_MAX_TOTAL_VALUES = 500_000
_MAX_TIME_LIMITS = 10
# An input of a few values is short enough, and lowering one large value can take a hundred runs.
_FEW_VALUES = 5
_MAX_RUNS_ON_FEW_VALUES = 100
_NOT_SHRUNK = {Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT}


@dataclass(frozen=True)
class Example:
    input: str
    answer: str
    result: Result


def find_example(pool: Pool, source: Source, evaluation: Evaluation) -> Example | None:
    task = evaluation.task
    if not task.inputs:
        return None

    def may_go_on(spent: Effort) -> bool:
        return (
            spent.runs <= _MAX_RUNS
            and (spent.size > _FEW_VALUES or spent.runs_at_this_size <= _MAX_RUNS_ON_FEW_VALUES)
            and spent.values <= _MAX_TOTAL_VALUES
            and spent.seconds <= _MAX_TIME_LIMITS * task.seconds
        )

    test, result = min(evaluation.failures, key=lambda run: run[1].verdict in _NOT_SHRUNK)
    best = Failure(test.input.read_bytes(), result)
    # A named mistake needs no smaller input, and exceeding a limit again and again is costly.
    if not (result.advice or result.verdict in _NOT_SHRUNK):
        best, _ = shrink(pool, pool.program(source, task), task, task.limits, best, may_go_on)
    if task.inputs.size(best.data) > MAX_SHOWN_VALUES:
        return None
    return Example(best.data.decode(), task.inputs.answer(best.data).decode(), best.result)
