"""Runs every submission on every test, on all cores."""

import os
import queue
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey.testsets.files import open_files
from answerkey.testsets.pairing import find_tests
from answerkey_tools import display
from answerkey_tools.judge.languages import Build, CompileError, NotGradedError, Source
from answerkey_tools.judge.runner import Limits, Program, Result, Runner
from answerkey_tools.judge.sandbox import Sandbox
from answerkey_tools.judge.skipped import announce
from answerkey_tools.judge.tests import Test, planned_tests, tests_in

T = TypeVar("T")


@dataclass
class Submission:
    name: str
    program: Program | None = None
    compile_error: CompileError | NotGradedError | None = None
    results: list[Result] = field(default_factory=list)  # one for each test, if it compiled

    @property
    def first_failure(self) -> int | None:
        failed = (
            i for i, result in enumerate(self.results) if result.verdict is not Verdict.ACCEPTED
        )
        return next(failed, None)

    @property
    def verdict(self) -> Verdict:
        if self.compile_error:
            return Verdict.COMPILE_ERROR
        return self.results[self.first_failure or 0].verdict

    @property
    def passed(self) -> int:
        return sum(result.verdict is Verdict.ACCEPTED for result in self.results)

    @property
    def seconds(self) -> float:
        return max((result.seconds for result in self.results), default=0)

    @property
    def memory_mib(self) -> float:
        return max((result.memory_mib for result in self.results), default=0)

    @property
    def detail(self) -> str:
        """One line on what went wrong."""
        if self.compile_error:
            lines = str(self.compile_error).splitlines()
            return next((line for line in lines if re.search("[Ee]rror", line)), lines[0])[:300]
        return self.results[self.first_failure or 0].summary


@dataclass(frozen=True)
class Grades:
    problem: str
    time_limit: float
    memory_limit: float
    tests: list[Test]
    submissions: list[Submission]
    skipped: dict[str, str]  # of the submissions' files
    skipped_in_set: dict[str, str]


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
                self._confirm_timeout(one, tests)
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

    def _confirm_timeout(self, compiled: Future[Submission], tests: list[Test]) -> None:
        """Other runs can slow a program, so the timeout that decides is run again alone."""
        found, confirmed = compiled.result(), None
        while found.verdict is Verdict.TIME_LIMIT and (index := found.first_failure) != confirmed:
            assert index is not None
            again = self._start(partial(self._judge, compiled, tests[index])).result()
            found.results[index], confirmed = again or found.results[index], index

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
    return Grades(problem.name, seconds, megabytes, tests, submissions, skipped, left_out)
