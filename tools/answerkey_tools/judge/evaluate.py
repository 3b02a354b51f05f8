"""The one loop over a task's tests. A program loses points only for a failure of its own."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import as_completed
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from itertools import chain, count

from answerkey.operations.verdict import Verdict
from answerkey_tools import display
from answerkey_tools.judge.blame import unless_in_doubt
from answerkey_tools.judge.build import CompileError
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.errors import LanguageNotAllowedError, NotGradedError
from answerkey_tools.judge.evaluation import NEAR, Evaluation
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.results import Result, last_words
from answerkey_tools.judge.runner import Program, too_busy
from answerkey_tools.judge.scoring import Outcome, ScoringNode, Tally, by_subtasks, rounded
from answerkey_tools.judge.self_test import require_working
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task

_FAILURES_IN_FULL = 10  # later ones are never shown, and a class could fail thousands of tests
_NOT_RUN = Result(Verdict.WRONG_ANSWER)  # a test that was never reached earns nothing


class Stop(Enum):
    NEVER = auto()
    AT_FIRST_FAILURE = auto()
    AT_FIRST_TIMEOUT = auto()
    IN_EACH_GROUP = auto()  # a test is run only while it can change the points


def evaluate_all(
    pool: Pool, sources: Sequence[Source], task: Task, stop: Stop
) -> Iterator[tuple[Source, Evaluation]]:
    """Each one as it is finished. The programs are built while the tests are being made."""
    if not sources:
        return
    pool.builder.expect(sources)
    pool.start(task.checker)  # `evaluate` meets any error again
    for source in pool.builder.in_building_order(sources):
        pool.start(partial(pool.built, source, task))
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
        found = _Evaluator(pool, source, task).evaluation(stop)
    except CompileError as error:
        found = Evaluation(task, compile_error=str(error))
    except NotGradedError as error:
        is_machines_fault = not isinstance(error, LanguageNotAllowedError)
        return Evaluation(task, not_graded=str(error), is_machines_fault=is_machines_fault)
    found = replace(found, language=source.language)
    return unless_in_doubt(source, found, is_sandboxed=bool(pool.sandbox))


class _Evaluator:
    """Spare cores run ahead. What they find is dropped if one core would not have run it."""

    def __init__(self, pool: Pool, source: Source, task: Task) -> None:
        self.pool, self.source, self.task = pool, source, task
        self.program, self.limits = _built(pool, source, task), task.limits_for(source.language)
        known = task.known.get(source.digest, {})
        self.results = {key: _within(self.limits, result) for key, result in known.items()}
        self.failed = count()
        self.asked: set[Test] = set()
        self.confirmed: set[tuple[str, ...]] = set()  # the keys of the failures that are sure

    def evaluation(self, stop: Stop) -> Evaluation:
        tests = self.task.tests()
        if stop is Stop.AT_FIRST_FAILURE:
            self._settle(by_subtasks((), tests))
        elif stop is not Stop.AT_FIRST_TIMEOUT:
            self._settle(self.task.tree)
        for at, test in enumerate(tests if stop in {Stop.NEVER, Stop.AT_FIRST_TIMEOUT} else ()):
            later = (tests[index] for index in range(at + 1, len(tests)))
            result = self._result_of(test, later, is_patient=False)
            if stop is Stop.AT_FIRST_TIMEOUT and result.verdict is Verdict.TIME_LIMIT:
                break
        tally = Tally(lambda test, _later: self._counted(test) if test in self.asked else _NOT_RUN)
        whole = tally.outcome(self.task.tree)
        runs = [(test, self.results[test.key]) for test in tests if test in self.asked]
        return Evaluation(
            self.task,
            runs,
            earned=tally.earned,
            whole=Outcome(whole.verdict, rounded(whole.points)),
        )

    def _settle(self, tree: ScoringNode) -> None:
        """Runs the tests that decide. A near miss counts as passed until it is run again, alone.

        Other work can slow a program's computing, though not by NEAR times.
        """
        now = self._standing(tree)
        for test in {test.key: test for test in self.task.tests() if test in self.asked}.values():
            if self.results[test.key].just_late and self._standing(tree, test) != now:
                result = self.results[test.key] = self._run(test, is_patient=True, alone=True)
                if result.just_late and result.waited > result.seconds / 2:
                    raise NotGradedError(too_busy(result))
                if not result.passed:
                    self._confirm(test)
                now = self._standing(tree)

    def _standing(self, tree: ScoringNode, lost: Test | None = None) -> object:
        """All that a failure can change, if `lost` were failed too."""

        def result_of(test: Test, later: Iterable[Test]) -> Result:
            result = self._result_of(test, later, is_patient=True)
            if not (result.passed or result.just_late):
                self._confirm(test)
            return result if lost and test.key == lost.key else self._counted(test)

        tally = Tally(result_of)
        points = tally.outcome(tree).points
        return points, tally.earned, bool(lost or self.confirmed)

    def _counted(self, test: Test) -> Result:
        result = self.results[test.key]
        if result.just_late and test.key not in self.confirmed:
            return replace(result, verdict=Verdict.ACCEPTED)
        return result

    def _confirm(self, test: Test) -> None:
        if test.key not in self.confirmed:  # a language may stop working at any time
            language = self.pool.builder.language_of(self.task.adapt(self.source))
            require_working(self.pool, language, self.task)
            self.confirmed.add(test.key)

    def _result_of(self, test: Test, later: Iterable[Test], *, is_patient: bool) -> Result:
        self.asked.add(test)
        if test.key not in self.results:
            batch = {}
            for one in chain([test], later):
                if one.key not in self.results:
                    batch[one.key] = partial(self._run, one, is_patient=is_patient)
                if len(batch) >= self.pool.cores_each:
                    break
            self.results |= zip(batch, self.pool.at_once([*batch.values()]), strict=True)
        return self.results[test.key]

    def _run(self, test: Test, *, is_patient: bool, alone: bool = False) -> Result:
        """A patient run may take NEAR times the limit, to tell a near miss from a hopeless one."""
        limits = self.limits
        allowed = replace(limits, seconds=NEAR * limits.seconds) if is_patient else limits
        result = self.pool.judge(self.program, allowed, test, self.task.checker(), alone=alone)
        if not (result.passed or test.shown) and next(self.failed) >= _FAILURES_IN_FULL:
            result = replace(result, output="", errors=last_words(result.errors))
        return _within(limits, result)


def _built(pool: Pool, source: Source, task: Task) -> Program:
    """A compile error counts only if it comes again after the compiler was seen to work."""
    try:
        return pool.program(source, task)
    except CompileError:
        adapted = task.adapt(source)
        require_working(pool, pool.builder.language_of(adapted), task, builds_anew=True)
        pool.builder.forget(adapted)
        return pool.program(source, task)


def _within(limits: Limits, result: Result) -> Result:
    if result.seconds <= limits.seconds:
        return result
    return Result(
        Verdict.TIME_LIMIT,
        f"more than {limits.seconds:g} s of processor time",
        result.seconds,
        result.memory_mib,
        result.waited,
        output=result.output,
        advice=result.advice if result.verdict is Verdict.TIME_LIMIT else None,
        just_late=result.passed,
        score=result.score,
        is_share=result.is_share,
    )
