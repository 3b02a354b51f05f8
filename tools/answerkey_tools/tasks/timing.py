"""Has a package's own solutions pass on this machine, and takes the time limit from them."""

import platform
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from shutil import which

from answerkey.errors import InputError, quote
from answerkey.messages import _
from answerkey.operations.verdict import Verdict
from answerkey_tools import display
from answerkey_tools.digests import digest_of, digest_of_our_code
from answerkey_tools.errors import CallError
from answerkey_tools.judge.evaluate import Stop, evaluate
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.tools import NotGradedError, Tool, tool_of
from answerkey_tools.tasks.checker_trial import try_checker
from answerkey_tools.tasks.kept import kept
from answerkey_tools.tasks.package import Context, Package

# What a package's own solution may take on one test, with no limit stated and with one.
_MOST_SECONDS, _MOST_TIMES_STATED = 30, 10


@dataclass
class _Measured:
    """By a solution's name: the seconds of its slowest run, or why it does not count."""

    seconds: dict[str, float] = field(default_factory=dict)
    on_cpython: dict[str, float] = field(default_factory=dict)  # where PyPy's are in `seconds`
    failures: dict[str, str] = field(default_factory=dict)
    accepts_anything: bool = False  # of the checker


def with_time_limit(
    package: Package, context: Context, given: float | None, upcoming: Sequence[Source]
) -> Task:
    """`given` is the user's own limit. Idle cores build the `upcoming` programs meanwhile."""
    timing, own = package.timing, [one for one in package.accepted if one.language]
    if not (own or given or timing.stated):
        raise CallError(
            f"{context.name} states no time limit, and has no accepted solution in a language "
            "that answerkey runs: give --time-limit"
        )
    most = given or (_MOST_TIMES_STATED * timing.stated if timing.stated else _MOST_SECONDS)
    trial = _Trial(package, context, replace(package.task, seconds=most), upcoming)
    sources = [*own, *(one for one in package.in_time if one.language and not given)]
    key = digest_of(
        [package.task.digest, trial.task.limits, context.pool.sandbox, platform.node()],
        [
            (one.digest, _tool(one.language), given and trial.task.limits_for(one.language))
            for one in sources
        ],
        digest_of_our_code(),
    )
    measure = partial(trial.measure, sources, may_use_pypy=timing.expects_pypy and not given)
    measured = _Measured(**kept(context.folder / "timing", key, lambda: asdict(measure())))
    seconds = given or timing.limit_for(max(measured.seconds.values(), default=0))
    factors, python = dict(package.task.time_factors), context.languages.by_key["python"]
    on_cpython = timing.limit_for(max(measured.on_cpython.values(), default=0))
    if measured.on_cpython and on_cpython > seconds * factors.get(python, 1):
        factors[python] = on_cpython / seconds
    else:
        measured.on_cpython.clear()
    notes = [*package.task.notes, *_on_failures(package, measured)]
    notes += [] if given else _on_limits(package, measured, seconds, on_cpython)
    return replace(
        package.task, seconds=seconds, time_factors=factors, notes=notes, known=trial.known
    )


class _Trial:
    def __init__(
        self, package: Package, context: Context, task: Task, upcoming: Sequence[Source]
    ) -> None:
        self.package, self.context, self.task, self.upcoming = package, context, task, upcoming
        self.pool, self.known = context.pool, dict[str, dict[tuple[str, ...], Result]]()
        self.accepted = {source.name for source in package.accepted}

    def measure(self, sources: Sequence[Source], *, may_use_pypy: bool) -> _Measured:
        self.pool.builder.expect([*sources, *self.upcoming])
        checker = self.pool.start(self.task.checker)
        started = self._start(self.pool.builder.in_building_order(sources))
        for source in self.pool.builder.in_building_order(self.upcoming):
            self.pool.start(partial(self.pool.built, source, self.task))
        checker.result()
        measured, found = _Measured(), self._finish(started)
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

    def _note(self, measured: _Measured, source: Source, found: Evaluation) -> None:
        if source.name not in self.accepted:
            if all(result.verdict is not Verdict.TIME_LIMIT for _test, result in found.runs):
                measured.seconds[source.name] = found.seconds
        elif found.verdict is Verdict.ACCEPTED and found.points:
            measured.seconds[source.name] = found.seconds
            measured.failures.pop(source.name, None)
        elif source.name not in measured.seconds:
            measured.failures.setdefault(source.name, _failure_of(found))

    def _try_pypy(self, measured: _Measured, found: dict[Source, Evaluation]) -> None:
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

    def _require_proof(self, measured: _Measured) -> None:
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
    return f"{found.verdict.words}{where}" + f" ({found.detail})" * bool(found.detail)


def _tool(language: Language | None) -> Tool | None:
    with suppress(NotGradedError):
        return tool_of(language) if language else None
    return None


def _on_failures(package: Package, measured: _Measured) -> Iterator[str]:
    for name, why in measured.failures.items():
        yield _(
            "Its own solution {name} does not pass here, though another does: {why}.",
            name=quote(name, 200),
            why=why.rstrip("."),
        )
    if measured.accepts_anything:
        yield _("Its checker accepts even nonsense, so every program that runs will pass.")
    if not any(source.language for source in package.accepted):
        yield _("It has no solution that could be run, so its answers are taken on trust.")


def _on_limits(
    package: Package, measured: _Measured, limit: float, on_cpython: float
) -> Iterator[str]:
    def slowest(seconds: dict[str, float]) -> dict[str, object]:
        name = max(seconds, key=seconds.__getitem__)
        return {"name": quote(name, 200), "seconds": seconds[name]}

    if not (stated := package.timing.stated):
        yield _(
            "It states no time limit. Its solution {name} takes {seconds:.2f} s here, which gives "
            "a limit of {limit:g} s.",
            limit=limit,
            **slowest(measured.seconds),
        )
    elif limit > stated:
        yield _(
            "Its solution {name} takes {seconds:.2f} s here, so the time limit was raised from "
            "{stated:g} s to {limit:g} s.",
            stated=stated,
            limit=limit,
            **slowest(measured.seconds),
        )
    if measured.on_cpython:
        yield _(
            "Without PyPy, its solution {name} takes {seconds:.2f} s, so Python gets {limit:g} s.",
            limit=on_cpython,
            **slowest(measured.on_cpython),
        )
