"""The one loop over a task's tests. A program loses points only for a failure of its own."""

from collections.abc import Iterator, Sequence
from concurrent.futures import as_completed
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from itertools import islice

from answerkey.messages import _
from answerkey.operations.verdict import Verdict
from answerkey_tools import display
from answerkey_tools.judge.build import CompileError
from answerkey_tools.judge.evaluation import NEAR, Evaluation, Run
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program, too_busy
from answerkey_tools.judge.self_test import self_test
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task, Test
from answerkey_tools.judge.tools import NotGradedError

_PAST_A_LIMIT = {Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT}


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
    for source in sources:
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
        language_fault = self_test(pool, source.language, task)
        try:
            found = Evaluation(task, _runs(pool, pool.program(source, task), task, stop))
        except CompileError as error:
            found = Evaluation(task, compile_error=str(error))
        if (fault := language_fault.result()) and found.verdict is not Verdict.ACCEPTED:
            raise NotGradedError(fault)
    except NotGradedError as error:
        return Evaluation(task, not_graded=str(error), is_machines_fault=True)
    return _unless_in_doubt(source, found)


def _runs(pool: Pool, program: Program, task: Task, stop: Stop) -> list[Run]:
    """Spare cores run ahead. What they find is dropped if one core would not have run it."""
    results: dict[Test, Result] = {}
    lost = _Losses()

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
                    lost.add(test)
    # Other work can slow a program's computing, though not by NEAR times.
    for test in [test for test in results if results[test].just_late]:
        if lost.can_grow_by(test):
            result = results[test] = _run(pool, program, task, test, is_patient=True, alone=True)
            if result.just_late and result.waited > result.seconds / 2:
                raise NotGradedError(too_busy(result))
            if not result.passed:
                lost.add(test)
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


def _unless_in_doubt(source: Source, found: Evaluation) -> Evaluation:
    """Where no right program is known, only passing the first test shows that a program can run."""
    language, task = source.language, found.task
    if language and source.is_guessed and found.compile_error:
        cause = _(
            "it looks like {language}, but does not compile: {error}",
            language=language.name,
            error=found.detail,
        )
        return Evaluation(task, not_graded=cause)
    if found.passes_first_test or (language and language.self_test):
        return found
    if language:
        cause = _(
            "it fails from the start ({error}), and the entry for {language} has no `self_test` "
            "to show that the language works here",
            language=language.name,
            error=found.detail,
        )
        return Evaluation(task, not_graded=cause, is_machines_fault=True)
    if found.verdict in _PAST_A_LIMIT:
        return found
    cause = _(
        "it is a script or a compiled program, and fails the first test here ({error})",
        error=found.detail,
    )
    return Evaluation(task, not_graded=found.compile_error or cause)
