"""Runs and times a package's own solutions, which must pass here before anyone is graded."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial
from shutil import which

from answerkey.errors import InputError
from answerkey.operations.verdict import Verdict
from answerkey.quoting import quote
from answerkey_tools import display
from answerkey_tools.judge.evaluate import Stop, evaluate
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.tasks.checker_verification import verify_checker
from answerkey_tools.tasks.package import Package, PackageContext


@dataclass
class Measurements:
    """Each mapping is keyed by a solution's name. The fields' names are those of the cache file."""

    seconds: dict[str, float] = field(default_factory=dict)  # Each value is the slowest test's.
    # If a solution's `seconds` were measured with PyPy, this has its time with CPython.
    on_cpython: dict[str, float] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    accepts_anything: bool = False  # The checker passes nonsense on every test.


class SolutionMeasurer:
    """The solutions run under `task`'s time limit, while idle cores compile the `submissions`."""

    def __init__(
        self, package: Package, context: PackageContext, task: Task, submissions: Sequence[Source]
    ) -> None:
        self.package = package
        self.task = task
        self.submissions = submissions
        self.pool = context.pool
        self.languages = context.languages
        self.accepted_names = {source.name for source in package.accepted}
        self.measured = Measurements()
        # The results are keyed by a source's digest and a test's key, so grading can reuse them.
        self.results: dict[str, dict[tuple[str, ...], Result]] = {}

    def measure(self, solutions: Sequence[Source], *, may_use_pypy: bool) -> Measurements:
        self.pool.builder.expect([*solutions, *self.submissions])
        checker_build = self.pool.start(self.task.checker)
        futures = self._start(self.pool.builder.in_building_order(solutions))
        for source in self.pool.builder.in_building_order(self.submissions):
            self.pool.start(partial(self.pool.build, source, self.task))
        checker_build.result()
        evaluations = self._wait_for(futures)
        for source, evaluation in evaluations.items():
            self._record(source.name, evaluation)
        if may_use_pypy:
            self._retry_with_pypy(evaluations)
        self._require_passing_solution()
        self.measured.accepts_anything = verify_checker(self.package, self.pool)
        return self.measured

    def _start(self, sources: Sequence[Source]) -> dict[Source, Future[Evaluation]]:
        futures = {}
        for source in sources:
            is_accepted = source.name in self.accepted_names
            stop = Stop.IN_EACH_GROUP if is_accepted else Stop.AT_FIRST_TIMEOUT
            futures[source] = self.pool.start(partial(evaluate, self.pool, source, self.task, stop))
        return futures

    def _wait_for(self, futures: dict[Source, Future[Evaluation]]) -> dict[Source, Evaluation]:
        evaluations = {}
        with display.progress(f"Trying {self.task.name}'s own solutions", len(futures)) as advance:
            for source, future in futures.items():
                evaluations[source] = future.result()
                self.results[source.digest] = {
                    test.key: result
                    for test, result in evaluations[source].runs
                    if result.verdict is not Verdict.TIME_LIMIT
                }
                advance(1)
        return evaluations

    def _record(self, name: str, evaluation: Evaluation) -> None:
        if name not in self.accepted_names:
            if all(result.verdict is not Verdict.TIME_LIMIT for _test, result in evaluation.runs):
                self.measured.seconds[name] = evaluation.seconds
        elif evaluation.verdict is Verdict.ACCEPTED and evaluation.points:
            self.measured.seconds[name] = evaluation.seconds
            self.measured.failures.pop(name, None)
        elif name not in self.measured.seconds:
            self.measured.failures.setdefault(name, _describe_failure(evaluation))

    def _retry_with_pypy(self, evaluations: dict[Source, Evaluation]) -> None:
        """Reruns with PyPy the Python solutions that would raise the time limit.

        A limit that suits CPython would let slow programs in other languages pass.
        """
        python = self.languages.by_key["python"]
        pypy = self.languages.by_key["pypy"]
        seconds = self.measured.seconds
        limit_for = self.package.time_rule.limit_for
        others = [source for source in evaluations if source.language is not python]
        limit = limit_for(max((seconds.get(source.name, 0) for source in others), default=0))
        slow = [
            replace(source, language=pypy)
            for source, evaluation in evaluations.items()
            if source.language is python and limit_for(evaluation.seconds) > limit
        ]
        futures = self._start(slow if which(pypy.tool) else ())
        for source, evaluation in self._wait_for(futures).items():
            cpython_seconds = seconds.get(source.name)
            is_faster = cpython_seconds is None or evaluation.seconds < cpython_seconds
            if evaluation.runs and is_faster:
                self._record(source.name, evaluation)
                self.measured.on_cpython[source.name] = cpython_seconds or 0

    def _require_passing_solution(self) -> None:
        """One solution that passes shows that the tests and the checker work on this machine."""
        names = [source.name for source in self.package.runnable_accepted]
        if names and not self.measured.seconds.keys() & names:
            raise InputError(
                f"its own solution {quote(names[0], 200)} does not pass here, so nobody was "
                f"marked: {self.measured.failures[names[0]]}"
            )


def _describe_failure(evaluation: Evaluation) -> str:
    if evaluation.not_graded:
        return evaluation.not_graded
    if not (evaluation.failures or evaluation.compile_error):
        return "it earns no points"
    description = evaluation.verdict.words
    if evaluation.failures:
        test, _result = evaluation.failures[0]
        description += f" on the test {quote(test.name, 200)}"
    if evaluation.detail:
        description += f" ({evaluation.detail})"
    return description
