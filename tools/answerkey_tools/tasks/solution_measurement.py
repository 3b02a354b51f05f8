"""Runs a package's own solutions, which must pass on this machine before anyone is marked."""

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
from answerkey_tools.tasks.checker_verification import try_checker
from answerkey_tools.tasks.package import Context, Package


@dataclass
class Measured:
    """By a solution's name: the seconds of its slowest run, or why it does not count."""

    seconds: dict[str, float] = field(default_factory=dict)
    on_cpython: dict[str, float] = field(default_factory=dict)  # where PyPy's are in `seconds`
    failures: dict[str, str] = field(default_factory=dict)
    accepts_anything: bool = False  # of the checker


class SolutionTrial:
    """`task` has the most time that they may take. Idle cores build the `upcoming` programs."""

    def __init__(
        self, package: Package, context: Context, task: Task, upcoming: Sequence[Source]
    ) -> None:
        self.package, self.context, self.task, self.upcoming = package, context, task, upcoming
        self.pool, self.known = context.pool, dict[str, dict[tuple[str, ...], Result]]()
        self.accepted = {source.name for source in package.accepted}

    def measure(self, sources: Sequence[Source], *, may_use_pypy: bool) -> Measured:
        self.pool.builder.expect([*sources, *self.upcoming])
        checker = self.pool.start(self.task.checker)
        started = self._start(self.pool.builder.in_building_order(sources))
        for source in self.pool.builder.in_building_order(self.upcoming):
            self.pool.start(partial(self.pool.built, source, self.task))
        checker.result()
        measured, found = Measured(), self._finish(started)
        for source, one in found.items():
            self._note(measured, source, one)
        if may_use_pypy:
            self._try_pypy(measured, found)
        self._require_proof(measured)
        measured.accepts_anything = try_checker(self.package, self.pool)
        return measured

    def _start(self, sources: Sequence[Source]) -> dict[Source, Future[Evaluation]]:
        def stop(source: Source) -> Stop:
            return Stop.IN_EACH_GROUP if source.name in self.accepted else Stop.AT_FIRST_TIMEOUT

        work = {one: partial(evaluate, self.pool, one, self.task, stop(one)) for one in sources}
        return {source: self.pool.start(work[source]) for source in sources}

    def _finish(self, started: dict[Source, Future[Evaluation]]) -> dict[Source, Evaluation]:
        found = {}
        with display.progress(f"Trying {self.task.name}'s own solutions", len(started)) as advance:
            for source, future in started.items():
                found[source] = future.result()
                in_time = (
                    run for run in found[source].runs if run[1].verdict != Verdict.TIME_LIMIT
                )
                self.known[source.digest] = {test.key: result for test, result in in_time}
                advance(1)
        return found

    def _note(self, measured: Measured, source: Source, found: Evaluation) -> None:
        if source.name not in self.accepted:
            if all(result.verdict is not Verdict.TIME_LIMIT for _test, result in found.runs):
                measured.seconds[source.name] = found.seconds
        elif found.verdict is Verdict.ACCEPTED and found.points:
            measured.seconds[source.name] = found.seconds
            measured.failures.pop(source.name, None)
        elif source.name not in measured.seconds:
            measured.failures.setdefault(source.name, _failure_of(found))

    def _try_pypy(self, measured: Measured, found: dict[Source, Evaluation]) -> None:
        """A limit that suits CPython would let slow programs in other languages pass."""
        python, pypy = (self.context.languages.by_key[key] for key in ("python", "pypy"))
        limit_for = self.package.timing.limit_for
        others = (measured.seconds.get(one.name, 0) for one in found if one.language is not python)
        limit = limit_for(max(others, default=0))
        slow = [
            replace(source, language=pypy)
            for source, one in found.items()
            if source.language is python and limit_for(one.seconds) > limit
        ]
        for source, one in self._finish(self._start(slow if which(pypy.tool) else ())).items():
            before = measured.seconds.get(source.name)
            if one.runs and (before is None or one.seconds < before):
                self._note(measured, source, one)
                measured.on_cpython[source.name] = before or 0

    def _require_proof(self, measured: Measured) -> None:
        """One solution that passes shows that the tests and the checker work here."""
        own = [source.name for source in self.package.accepted if source.language]
        if not own or measured.seconds.keys() & own:
            return
        name = own[0]
        raise InputError(
            f"its own solution {quote(name, 200)} does not pass here, so nobody was marked: "
            f"{measured.failures[name]}"
        )


def _failure_of(found: Evaluation) -> str:
    if found.not_graded:
        return found.not_graded
    if not (found.failures or found.compile_error):
        return "it earns no points"
    where = "".join(f" on the test {quote(test.name, 200)}" for test, _result in found.failures[:1])
    detail = f" ({found.detail})" if found.detail else ""
    return f"{found.verdict.words}{where}{detail}"
