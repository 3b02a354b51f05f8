"""Runs submissions on tests, on all cores."""

import tempfile
from collections.abc import Iterable, Iterator, Set
from concurrent.futures import Future
from contextlib import closing
from functools import partial
from pathlib import Path

from answerkey.operations.verdict import Verdict
from answerkey.testsets.files import open_files
from answerkey.testsets.pairing import find_tests
from answerkey_tools import display
from answerkey_tools.errors import CallError
from answerkey_tools.judge.build import CompileError
from answerkey_tools.judge.grades import Grades, Submission
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.rules import Rules
from answerkey_tools.judge.runner import Result
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.tests import Test, planned_tests, tests_in
from answerkey_tools.judge.timeouts import run_patiently
from answerkey_tools.judge.tools import NotGradedError
from answerkey_tools.skipped import announce


class Grader:
    def __init__(self, rules: Rules, hidden: Iterable[Path] = ()) -> None:
        self.rules, self.limits, self.pool = rules, rules.limits, Pool(hidden)
        self.folder, self.close = self.pool.folder, self.pool.close

    def grade(
        self, sources: list[Source], made: Iterable[Test]
    ) -> tuple[list[Test], list[Submission]]:
        """Every test for each. The work starts while the later tests are still being made."""
        self.pool.builder.expect(sources)
        compiling = [self.pool.start(partial(self._compile, source)) for source in sources]
        tests, runs = [], []
        with display.progress("Making the tests", None) as advance:
            for test in made:
                tests.append(test)
                runs += [
                    (one, self.pool.start(partial(self._judge, one, test))) for one in compiling
                ]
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

        def until_failure(source: Source) -> tuple[Submission, Test | None]:
            found = self._compile(source)
            for test in tests if found.program else ():
                assert found.program
                found.results.append(self.pool.judge(found.program, self.limits, *test.read()))
                if found.first_failure is not None:
                    return found, test
            return found, None

        self.pool.builder.expect(sources)
        return (
            run.result() for run in [self.pool.start(partial(until_failure, s)) for s in sources]
        )

    def subtasks_earned(
        self, source: Source, tests: list[Test], tried: Set[int]
    ) -> Future[set[int]]:
        """Those of the `tried` subtasks that it earns. Each stops at its first failure."""

        def earned() -> set[int]:
            program = self._compile(source).program
            if not program:
                raise CallError(f"{source.name} does not compile")
            left = set(tried)
            for test in filter(lambda test: left & test.subtasks, tests):
                if (
                    self.pool.judge(program, self.limits, *test.read()).verdict
                    is not Verdict.ACCEPTED
                ):
                    left -= test.subtasks
            return left

        return self.pool.start(earned)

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
                    results[index] = run_patiently(
                        self.pool, found.program, self.limits, test, alone=True
                    )
                    confirmed.add(index)
                if not (results[index].verdict is Verdict.ACCEPTED or results[index].just_late):
                    break

    def _compile(self, source: Source) -> Submission:
        try:
            return Submission(source.name, self.pool.program(source, self.rules))
        except (CompileError, NotGradedError) as error:
            return Submission(source.name, compile_error=error)

    def _judge(self, compiled: Future[Submission], test: Test) -> Result | None:
        program = compiled.result().program
        return self.pool.judge(program, self.limits, *test.read()) if program else None


def grade(
    rules: Rules, sources: list[Source], skipped: dict[str, str], test_set: Path | None
) -> Grades:
    problem = rules.problem
    with closing(Grader(rules, [test_set] if test_set else [])) as grader:
        folder = Path(tempfile.mkdtemp(dir=grader.folder))
        made, left_out = planned_tests(problem, folder), {}
        if test_set:
            files = grader.pool.resources.enter_context(closing(open_files(test_set)))
            found = find_tests(problem, files)
            made, left_out = tests_in(problem, files, found, folder), found.skipped
            announce(left_out)
        tests, submissions = grader.grade(sources, made)
    subtasks = () if test_set else problem.subtasks
    return Grades(
        problem.name,
        rules.seconds,
        rules.megabytes,
        subtasks,
        tests,
        submissions,
        skipped,
        left_out,
    )
