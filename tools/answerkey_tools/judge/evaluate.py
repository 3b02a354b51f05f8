"""The one loop over a task's tests. A program loses points only for a failure of its own."""

from collections.abc import Iterator, Sequence
from concurrent.futures import as_completed
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from itertools import islice

from answerkey.operations.verdict import Verdict
from answerkey_tools import display
from answerkey_tools.judge.blame import unless_in_doubt
from answerkey_tools.judge.build import CompileError
from answerkey_tools.judge.evaluation import NEAR, Evaluation, Run
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program, too_busy
from answerkey_tools.judge.self_test import require_working, self_test_of
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task, Test
from answerkey_tools.judge.tools import NotGradedError


class Stop(Enum):
    NEVER = auto()
    AT_FIRST_FAILURE = auto()
    IN_EACH_GROUP = auto()  # a test is run only while it can change the points


def evaluate_all(
    pool: Pool, sources: Sequence[Source], task: Task, stop: Stop
) -> Iterator[tuple[Source, Evaluation]]:
    """Each one as it is finished. The programs are built while the tests are being made."""
    if not sources:
        return
    pool.builder.expect(sources)
    self_tests = map(self_test_of, dict.fromkeys(source.language for source in sources))
    for source in (*sources, *filter(None, self_tests)):
        pool.start(partial(pool.program, source, task))  # `evaluate` meets any error again
    with display.progress("Making the tests", None):
        task.tests()
    started = {pool.start(partial(evaluate, pool, one, task, stop)): one for one in sources}
    with display.progress(f"Grading {task.name}", len(started)) as advance:
        for done in as_completed(started):
            yield started[done], done.result()
            advance(1)


def evaluate(pool: Pool, source: Source, task: Task, stop: Stop) -> Evaluation:
    if source.fault:
        return Evaluation(task, not_graded=source.fault)
    try:
        found = Evaluation(task, _runs(pool, source, task, stop))
    except CompileError as error:
        found = Evaluation(task, compile_error=str(error))
    except NotGradedError as error:
        return Evaluation(task, not_graded=str(error), is_machines_fault=True)
    return unless_in_doubt(source, found, is_sandboxed=bool(pool.sandbox))


def _built(pool: Pool, source: Source, task: Task) -> Program:
    """A compile error counts only if it comes again after the compiler was seen to work."""
    try:
        return pool.program(source, task)
    except CompileError:
        require_working(pool, source.language, task, builds_anew=True)
        pool.builder.forget(source)
        return pool.program(source, task)


def _runs(pool: Pool, source: Source, task: Task, stop: Stop) -> list[Run]:
    """Spare cores run ahead. What they find is dropped if one core would not have run it."""
    program, results, lost = _built(pool, source, task), dict[Test, Result](), _Losses()

    def count_failure(test: Test) -> None:
        if lost.can_grow_by(test):  # a language may stop working at any time
            require_working(pool, source.language, task)
            lost.add(test)

    def is_needed(test: Test) -> bool:
        if stop is Stop.AT_FIRST_FAILURE:
            return not lost.has_failed
        return stop is Stop.NEVER or lost.can_grow_by(test)

    waiting = filter(is_needed, task.tests())
    while batch := list(islice(waiting, pool.cores_each)):
        work = [partial(_run, pool, program, task, one, lost.can_grow_by(one)) for one in batch]
        for test, result in zip(batch, pool.at_once(work), strict=True):
            if is_needed(test):
                results[test] = result
                if not (result.passed or result.just_late):
                    count_failure(test)
    # Other work can slow a program's computing, though not by NEAR times.
    for test in [test for test in results if results[test].just_late]:
        if lost.can_grow_by(test):
            result = results[test] = _run(pool, program, task, test, is_patient=True, alone=True)
            if result.just_late and result.waited > result.seconds / 2:
                raise NotGradedError(too_busy(result))
            if not result.passed:
                count_failure(test)
    return list(results.items())


@dataclass
class _Losses:
    has_failed: bool = False
    groups: frozenset[int] = frozenset()

    def add(self, test: Test) -> None:
        self.has_failed, self.groups = True, self.groups | test.groups

    def can_grow_by(self, test: Test) -> bool:
        """Whether failing the test would change the verdict or the points."""
        return not (self.has_failed and test.groups <= self.groups)


def _run(
    pool: Pool, program: Program, task: Task, test: Test, is_patient: bool, alone: bool = False
) -> Result:
    """A patient run may take NEAR times the limit, which tells a near miss from a hopeless one."""
    limits = replace(task.limits, seconds=NEAR * task.seconds) if is_patient else task.limits
    result = pool.judge(program, limits, *test.read(), task.checker, alone=alone)
    return _within_limit(result, task)


def _within_limit(result: Result, task: Task) -> Result:
    if result.seconds <= task.seconds:
        return result
    return Result(
        Verdict.TIME_LIMIT,
        f"more than {task.seconds:g} s of processor time",
        result.seconds,
        result.memory_mib,
        result.waited,
        output=result.output,
        advice=result.advice if result.verdict is Verdict.TIME_LIMIT else None,
        just_late=result.passed,
    )
