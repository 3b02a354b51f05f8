"""The one loop over a task's tests. A program loses points only for a failure of its own."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import as_completed
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from itertools import chain, count

from answerkey.operations.verdict import Verdict
from answerkey_tools import display
from answerkey_tools.judge.blame import withhold_if_doubtful
from answerkey_tools.judge.compiling import CompileError
from answerkey_tools.judge.errors import LanguageNotAllowedError, NotGradedError
from answerkey_tools.judge.evaluation import NEAR_FACTOR, Evaluation
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.results import Result, main_error_line
from answerkey_tools.judge.runner import Program, too_busy_message
from answerkey_tools.judge.scoring import Outcome, ScoringNode, Tally, by_subtasks, rounded
from answerkey_tools.judge.self_test import require_working
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.testcase import Test

# Only this many failures keep their output. No more are shown, and a class could have thousands.
_FAILURES_IN_FULL = 10
_NOT_RUN = Result(Verdict.WRONG_ANSWER)  # A test that was never reached earns nothing.


class Stop(Enum):
    NEVER = auto()
    AT_FIRST_FAILURE = auto()
    AT_FIRST_TIMEOUT = auto()
    IN_EACH_GROUP = auto()  # A test is run only while it can change the points.


def evaluate_all(
    pool: Pool, sources: Sequence[Source], task: Task, stop: Stop
) -> Iterator[tuple[Source, Evaluation]]:
    """Yields each evaluation as it finishes. The programs are built while the tests are made."""
    if not sources:
        return
    pool.builder.expect(sources)
    pool.start(task.checker)  # If this fails, `evaluate` gets the same error later.
    for source in pool.builder.in_building_order(sources):
        pool.start(partial(pool.build, source, task))
    with display.progress("Making the tests", None):
        task.tests()
    futures = {
        pool.start(partial(evaluate, pool, source, task, stop)): source for source in sources
    }
    with display.progress(f"Grading {task.name}", len(futures)) as advance:
        for future in as_completed(futures):
            yield futures[future], future.result()
            advance(1)


def evaluate(pool: Pool, source: Source, task: Task, stop: Stop) -> Evaluation:
    if source.fault:
        return Evaluation(task, not_graded=source.fault)
    try:
        evaluation = _Evaluator(pool, source, task).evaluation(stop)
    except CompileError as error:
        evaluation = Evaluation(task, compile_error=str(error))
    except NotGradedError as error:
        is_machines_fault = not isinstance(error, LanguageNotAllowedError)
        return Evaluation(task, not_graded=str(error), is_machines_fault=is_machines_fault)
    evaluation = replace(evaluation, language=source.language)
    return withhold_if_doubtful(source, evaluation, is_sandboxed=bool(pool.sandbox))


class _Evaluator:
    """Runs one program on the tests that it needs.

    Spare cores run tests ahead of need. Only the `requested` tests count, so the evaluation is the
    same on any number of cores.
    """

    def __init__(self, pool: Pool, source: Source, task: Task) -> None:
        self.pool = pool
        self.source = source
        self.task = task
        self.program = _build(pool, source, task)
        self.limits = task.limits_for(source.language)
        known = task.known_results.get(source.digest, {})
        self.results = {key: _check_time(self.limits, result) for key, result in known.items()}
        self.failure_counter = count()
        self.requested: set[Test] = set()
        self.confirmed: set[tuple[str, ...]] = set()  # the keys of the tests that surely failed

    def evaluation(self, stop: Stop) -> Evaluation:
        tests = self.task.tests()
        if stop is Stop.AT_FIRST_FAILURE:
            self._run_deciding_tests(by_subtasks((), tests))
        elif stop is not Stop.AT_FIRST_TIMEOUT:
            self._run_deciding_tests(self.task.tree)
        if stop in {Stop.NEVER, Stop.AT_FIRST_TIMEOUT}:
            for position, test in enumerate(tests):
                later = (tests[index] for index in range(position + 1, len(tests)))
                result = self._result_of(test, later, extra_time=False)
                if stop is Stop.AT_FIRST_TIMEOUT and result.verdict is Verdict.TIME_LIMIT:
                    break
        tally = Tally(lambda test, _later: self._scored_result(test))
        total = tally.outcome(self.task.tree)
        runs = [(test, self.results[test.key]) for test in tests if test in self.requested]
        return Evaluation(
            self.task,
            runs,
            earned=tally.earned,
            total=Outcome(total.verdict, rounded(total.points)),
        )

    def _run_deciding_tests(self, tree: ScoringNode) -> None:
        """Runs the tests that decide the points.

        Other work on the machine can slow a program, though not NEAR_FACTOR times. So a near miss
        counts as passed at first, and is run again alone if failing it would change the standing.
        """
        standing = self._standing(tree)
        tests_by_key = {test.key: test for test in self.task.tests() if test in self.requested}
        for test in tests_by_key.values():
            if self.results[test.key].just_late and self._standing(tree, test) != standing:
                result = self.results[test.key] = self._run(test, extra_time=True, alone=True)
                if result.just_late and result.waited > result.seconds / 2:
                    raise NotGradedError(too_busy_message(result))
                if not result.passed:
                    self._confirm_failure(test)
                standing = self._standing(tree)

    def _standing(self, tree: ScoringNode, failing: Test | None = None) -> object:
        """Returns the points, each group's points and whether any test failed, for comparing.

        Any test that the tree needs is run first. The near miss `failing` counts as failed.
        """

        def result_of(test: Test, later: Iterable[Test]) -> Result:
            result = self._result_of(test, later, extra_time=True)
            if not (result.passed or result.just_late):
                self._confirm_failure(test)
            return result if failing and test.key == failing.key else self._scored_result(test)

        tally = Tally(result_of)
        points = tally.outcome(tree).points
        return points, tally.earned, bool(failing or self.confirmed)

    def _scored_result(self, test: Test) -> Result:
        """Returns the result that is scored, in which an unconfirmed near miss is a pass."""
        if test not in self.requested:
            return _NOT_RUN
        result = self.results[test.key]
        if result.just_late and test.key not in self.confirmed:
            return replace(result, verdict=Verdict.ACCEPTED)
        return result

    def _confirm_failure(self, test: Test) -> None:
        """Records a failure after a self-test, since a language may stop working at any time."""
        if test.key not in self.confirmed:
            language = self.pool.builder.language_of(self.task.adapt(self.source))
            require_working(self.pool, language, self.task)
            self.confirmed.add(test.key)

    def _result_of(self, test: Test, later: Iterable[Test], *, extra_time: bool) -> Result:
        """Returns a test's result. If it must be run, spare cores run some `later` tests too."""
        self.requested.add(test)
        if test.key not in self.results:
            batch = {}
            for candidate in chain([test], later):
                if candidate.key not in self.results:
                    batch[candidate.key] = partial(self._run, candidate, extra_time=extra_time)
                if len(batch) >= self.pool.cores_each:
                    break
            self.results |= zip(batch, self.pool.run_in_parallel([*batch.values()]), strict=True)
        return self.results[test.key]

    def _run(self, test: Test, *, extra_time: bool, alone: bool = False) -> Result:
        """Runs a test. With `extra_time` it may pass the limit, so that a near miss shows."""
        limits = self.limits
        if extra_time:
            limits = replace(limits, seconds=NEAR_FACTOR * limits.seconds)
        result = self.pool.judge(self.program, limits, test, self.task.checker(), alone=alone)
        if (
            not (result.passed or test.sample_files)
            and next(self.failure_counter) >= _FAILURES_IN_FULL
        ):
            result = replace(result, output="", errors=main_error_line(result.errors))
        return _check_time(self.limits, result)


def _build(pool: Pool, source: Source, task: Task) -> Program:
    """Builds a program. A compile error counts only if it recurs after a self-test passes."""
    try:
        return pool.program(source, task)
    except CompileError:
        adapted = task.adapt(source)
        require_working(pool, pool.builder.language_of(adapted), task, builds_anew=True)
        pool.builder.forget(adapted)
        return pool.program(source, task)


def _check_time(limits: Limits, result: Result) -> Result:
    """Turns a result that took more than the time limit into a timeout."""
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
