"""Finds a failing input that a student can trace by hand."""

import time
from dataclasses import dataclass

from answerkey.operations.plan import make_test, plan_of
from answerkey.operations.solve import solve
from answerkey.operations.verdict import Verdict
from answerkey.problems.generators import Draft
from answerkey_tools.gradebook.outcomes import Outcome
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.rules import Rules
from answerkey_tools.judge.runner import Result
from answerkey_tools.judge.shrink import Shrinker
from answerkey_tools.judge.source import Source

MOST_SHOWN = 40  # values
# A search ends at any of these, so a fault that needs a large input costs little.
_MOST_RUNS, _MOST_VALUES, _MOST_TIME_LIMITS = 300, 1_000_000, 10
_NOT_SHRUNK = {Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT}


@dataclass(frozen=True)
class Example:
    input: str
    answer: str
    result: Result


def example_of(source: Source, rules: Rules, outcome: Outcome, pool: Pool) -> Example | None:
    test, failure = min(outcome.failures, key=lambda run: run[1].verdict in _NOT_SHRUNK)
    [planned] = (one for one in plan_of(rules.problem) if one.name == test.name)
    # A named cause needs no smaller input, and a limit is costly to pass again and again.
    is_kept = failure.advice or failure.verdict in _NOT_SHRUNK
    if is_kept and planned.large:
        return None
    parameters, rows = draft = make_test(rules.problem, planned)
    if is_kept:
        return _example(rules, draft, failure)
    search = _Search(source, rules, failure, pool)
    shrinker = Shrinker(rules.problem.format, draft, search.fails)
    if found := failure.difference:
        row = rows[found.case - 1]
        shrinker.shrink((parameters, [row[: found.position]]), (parameters, [row]))
    else:
        shrinker.shrink()
    return _example(rules, shrinker.best, search.last)


class _Search:
    def __init__(self, source: Source, rules: Rules, failure: Result, pool: Pool) -> None:
        self.rules, self.last, self.pool = rules, failure, pool
        self.program = pool.program(source, rules)
        self.runs = self.values = 0
        self.deadline = time.monotonic() + _MOST_TIME_LIMITS * rules.seconds

    def fails(self, draft: Draft) -> bool:
        self.runs, self.values = self.runs + 1, self.values + _size(draft)
        if self.runs > _MOST_RUNS or self.values > _MOST_VALUES or time.monotonic() > self.deadline:
            raise TimeoutError
        result = self.pool.judge(self.program, self.rules.limits, *_test(self.rules, draft))
        if is_same := (result.verdict, result.cause) == (self.last.verdict, self.last.cause):
            self.last = result
        return is_same


def _example(rules: Rules, draft: Draft, result: Result) -> Example | None:
    if _size(draft) > MOST_SHOWN:
        return None
    data, answer = _test(rules, draft)
    return Example(data.decode(), answer.decode(), result)


def _test(rules: Rules, draft: Draft) -> tuple[bytes, bytes]:
    data = rules.problem.format.write(*draft)
    return data, solve(rules.problem, data)


def _size(draft: Draft) -> int:
    return sum(map(len, draft[1]))
