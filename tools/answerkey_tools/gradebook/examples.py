"""Finds a failing input that a student can trace by hand."""

from dataclasses import dataclass

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.shrinking import Effort, Failure, shrink
from answerkey_tools.judge.source import Source

MOST_SHOWN = 40  # values
# A search ends at any of these, so a fault that needs a large input costs little.
_MOST_RUNS, _MOST_VALUES, _MOST_TIME_LIMITS = 300, 500_000, 10
# An input of a few values is short enough, and lowering one large value can take a hundred runs.
_FEW_VALUES, _MOST_RUNS_ON_FEW = 5, 100
_NOT_SHRUNK = {Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT}


@dataclass(frozen=True)
class Example:
    input: str
    answer: str
    result: Result


def example_of(pool: Pool, source: Source, found: Evaluation) -> Example | None:
    task = found.task
    if not task.inputs:
        return None

    def may_go_on(spent: Effort) -> bool:
        return (
            spent.runs <= _MOST_RUNS
            and (spent.size > _FEW_VALUES or spent.runs_at_this_size <= _MOST_RUNS_ON_FEW)
            and spent.values <= _MOST_VALUES
            and spent.seconds <= _MOST_TIME_LIMITS * task.seconds
        )

    test, result = min(found.failures, key=lambda run: run[1].verdict in _NOT_SHRUNK)
    best = Failure(test.input.read_bytes(), result)
    # A named cause needs no smaller input, and a limit is costly to pass again and again.
    if not (result.advice or result.verdict in _NOT_SHRUNK):
        best, _ = shrink(pool, pool.program(source, task), task, task.limits, best, may_go_on)
    if task.inputs.size(best.data) > MOST_SHOWN:
        return None
    return Example(best.data.decode(), task.inputs.answer(best.data).decode(), best.result)
