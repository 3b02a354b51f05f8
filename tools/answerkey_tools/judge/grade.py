"""Runs every submission on every test, on all cores."""

import os
import queue
import tempfile
from collections.abc import Callable, Iterable, Iterator, Set
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey.testsets.files import open_files
from answerkey.testsets.pairing import find_tests
from answerkey_tools import display
from answerkey_tools.errors import CallError
from answerkey_tools.judge.grades import NEAR, Grades, Submission
from answerkey_tools.judge.languages import Build, CompileError, NotGradedError, Source
from answerkey_tools.judge.runner import Limits, Program, Result, Runner
from answerkey_tools.judge.sandbox import Sandbox
from answerkey_tools.judge.skipped import announce
from answerkey_tools.judge.tests import Test, planned_tests, tests_in

T = TypeVar("T")


class Grader:
    """One runner for each core, so that no run waits for the processor."""

    def __init__(self, seconds: float, megabytes: float, hidden: Iterable[Path] = ()) -> None:
        self.limits, self.megabytes, self.hidden = (
            Limits.of_judge(seconds, megabytes),
            megabytes,
            tuple(hidden),
        )
        cores = (
            len(os.sched_getaffinity(0))
            if hasattr(os, "sched_getaffinity")
            else os.cpu_count() or 1
        )
        self.idle = queue.SimpleQueue[Runner]()
        self.resources = ExitStack()
        self.folder = self.resources.enter_context(tempfile.TemporaryDirectory(prefix="answerkey-"))
        self.pool = ThreadPoolExecutor(cores)
        self.resources.callback(self.pool.shutdown, cancel_futures=True)
        for _ in range(cores):
            self.idle.put(self.resources.enter_context(closing(Runner())))

    def close(self) -> None:
        self.resources.close()

    def grade(
        self, sources: list[Source], made: Iterable[Test]
    ) -> tuple[list[Test], list[Submission]]:
        """The work starts while the later tests are still being made."""
        compiling = [self._start(partial(self._compile, source)) for source in sources]
        tests, runs = [], []
        with display.progress("Making the tests", None) as advance:
            for test in made:
                tests.append(test)
                runs += [(one, self._start(partial(self._judge, one, test))) for one in compiling]
                advance(1)
        with display.progress("Grading", len(runs) + len(compiling)) as advance:
            for one, run in runs:
                one.result().results += filter(None, [run.result()])
                advance(1)
            for one in compiling:
                self._confirm_timeouts(one.result(), tests)
                advance(1)
        return tests, [one.result() for one in compiling]

    def first_failures(
        self, sources: list[Source], tests: list[Test]
    ) -> Iterator[tuple[Submission, Test | None]]:
        """Like a contest's judge, it stops each submission at the first test that it fails."""

        def until_failure(source: Source, runner: Runner) -> tuple[Submission, Test | None]:
            found = self._compile(source, runner)
            for test in tests if found.program else ():
                assert found.program
                found.results.append(runner.judge(found.program, self.limits, *test.read()))
                if found.first_failure is not None:
                    return found, test
            return found, None

        return (run.result() for run in [self._start(partial(until_failure, s)) for s in sources])

    def subtasks_earned(
        self, source: Source, tests: list[Test], tried: Set[int]
    ) -> Future[set[int]]:
        """Those of the `tried` subtasks that it earns. Each stops at its first failure."""

        def earned(runner: Runner) -> set[int]:
            program = self._compile(source, runner).program
            if not program:
                raise CallError(f"{source.name} does not compile")
            left = set(tried)
            for test in filter(lambda test: left & test.subtasks, tests):
                if runner.judge(program, self.limits, *test.read()).verdict is not Verdict.ACCEPTED:
                    left -= test.subtasks
            return left

        return self._start(earned)

    def _confirm_timeouts(self, found: Submission, tests: list[Test]) -> None:
        """Other runs can slow a program, so a timeout that decides anything is run again alone."""
        if not found.program:
            return
        confirmed, results = set[int](), found.results
        for subtask in (None, *frozenset().union(*(test.subtasks for test in tests))):
            for index, test in enumerate(tests):
                if subtask and subtask not in test.subtasks:
                    continue
                if results[index].verdict is Verdict.TIME_LIMIT and index not in confirmed:
                    again = partial(self._run_again, found.program, test, results[index])
                    results[index] = self._start(again).result()
                    confirmed.add(index)
                if not (results[index].verdict is Verdict.ACCEPTED or results[index].just_late):
                    break

    def _run_again(self, program: Program, test: Test, timeout: Result, runner: Runner) -> Result:
        """It gets more time, which tells a program that is just too slow from a hopeless one."""
        longer = replace(self.limits, seconds=NEAR * self.limits.seconds)
        again = runner.judge(program, longer, *test.read())
        if again.seconds <= self.limits.seconds:
            return again
        if again.verdict is Verdict.ACCEPTED:
            return replace(timeout, seconds=again.seconds, just_late=True)
        return timeout

    def _start(self, work: Callable[[Runner], T]) -> Future[T]:
        def with_runner() -> T:
            runner = self.idle.get()
            try:
                return work(runner)
            finally:
                self.idle.put(runner)

        return self.pool.submit(with_runner)

    def _compile(self, source: Source, runner: Runner) -> Submission:
        sandbox = Sandbox(Path(tempfile.mkdtemp(dir=self.folder)), hidden=self.hidden)
        try:
            return Submission(source.name, Build(runner, sandbox, self.megabytes).program(source))
        except (CompileError, NotGradedError) as error:
            return Submission(source.name, compile_error=error)

    def _judge(self, compiled: Future[Submission], test: Test, runner: Runner) -> Result | None:
        program = compiled.result().program
        return runner.judge(program, self.limits, *test.read()) if program else None


def grade(
    problem: Problem,
    sources: list[Source],
    skipped: dict[str, str],
    test_set: Path | None,
    seconds: float,
    megabytes: float,
) -> Grades:
    with closing(Grader(seconds, megabytes, [test_set] if test_set else [])) as grader:
        folder = Path(tempfile.mkdtemp(dir=grader.folder))
        made, left_out = planned_tests(problem, folder), {}
        if test_set:
            files = grader.resources.enter_context(closing(open_files(test_set)))
            found = find_tests(problem, files)
            made, left_out = tests_in(problem, files, found, folder), found.skipped
            announce(left_out)
        tests, submissions = grader.grade(sources, made)
    subtasks = () if test_set else problem.subtasks
    return Grades(problem.name, seconds, megabytes, subtasks, tests, submissions, skipped, left_out)
