"""Derives a package's time limit from how long its own solutions take on this machine."""

import platform
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools.digests import digest_of, digest_of_our_code
from answerkey_tools.errors import CallError
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.toolchain import Toolchain, toolchain_of
from answerkey_tools.tasks.disk_cache import cached
from answerkey_tools.tasks.package import Package, PackageContext
from answerkey_tools.tasks.solution_measurement import Measurements, SolutionMeasurer

# While it is measured, a solution gets a multiple of the stated limit, or else a fixed time.
_STATED_LIMIT_MULTIPLE = 10
_SECONDS_IF_UNSTATED = 30


def with_time_limit(
    package: Package,
    context: PackageContext,
    user_limit: float | None,
    submissions: Sequence[Source],
) -> Task:
    """Returns the package's task with its time limit. `user_limit` overrides the package's rule."""
    rule = package.time_rule
    solutions = package.runnable_accepted
    if not (solutions or user_limit or rule.stated):
        raise CallError(
            f"{context.name} states no time limit, and has no accepted solution in a language "
            "that answerkey runs: give --time-limit"
        )
    if user_limit:
        allowed = user_limit
    else:
        allowed = _STATED_LIMIT_MULTIPLE * rule.stated if rule.stated else _SECONDS_IF_UNSTATED
        solutions += [source for source in package.wrong_in_time if source.language]
    task = replace(package.task, seconds=allowed)
    measurer = SolutionMeasurer(package, context, task, submissions)
    may_use_pypy = rule.expects_pypy and not user_limit
    saved = cached(
        context.cache_folder / "timing",
        _cache_key(context, task, solutions, is_users_limit=bool(user_limit)),
        lambda: asdict(measurer.measure(solutions, may_use_pypy=may_use_pypy)),
    )
    measured = Measurements(**saved)

    limit = user_limit or rule.limit_for(max(measured.seconds.values(), default=0))
    cpython_limit = rule.limit_for(max(measured.on_cpython.values(), default=0))
    factors = dict(task.time_factors)
    python = context.languages.by_key["python"]
    if measured.on_cpython and cpython_limit > limit * factors.get(python, 1):
        factors[python] = cpython_limit / limit
    else:
        measured.on_cpython.clear()  # CPython needs no more time, so it gets no note.
    notes = [*task.notes, *_warnings(package, measured)]
    if not user_limit:
        notes += _limit_notes(rule.stated, measured, limit, cpython_limit)
    return replace(
        task, seconds=limit, time_factors=factors, notes=notes, known_results=measurer.results
    )


def _cache_key(
    context: PackageContext, task: Task, solutions: Sequence[Source], *, is_users_limit: bool
) -> str:
    """Hashes all that the measurements depend on."""
    builds = []
    for source in solutions:
        limits = task.limits_for(source.language) if is_users_limit else None
        builds.append((source.digest, _installed_toolchain(source.language), limits))
    conditions = [task.digest, task.limits, context.pool.sandbox, platform.node()]
    return digest_of(conditions, builds, digest_of_our_code())


def _installed_toolchain(language: Language | None) -> Toolchain | None:
    try:
        return toolchain_of(language) if language else None
    except NotGradedError:
        return None


def _warnings(package: Package, measured: Measurements) -> Iterator[str]:
    for name, why in measured.failures.items():
        yield _(
            "Its own solution {name} does not pass here, though another does: {why}.",
            name=quote(name, 200),
            why=why.rstrip("."),
        )
    if measured.accepts_anything:
        yield _("Its checker accepts even nonsense, so every program that runs will pass.")
    if not package.runnable_accepted:
        yield _("It has no solution that could be run, so its answers are taken on trust.")


def _limit_notes(
    stated: float | None, measured: Measurements, limit: float, cpython_limit: float
) -> Iterator[str]:
    def slowest(seconds: dict[str, float]) -> dict[str, object]:
        name = max(seconds, key=seconds.__getitem__)
        return {"name": quote(name, 200), "seconds": seconds[name]}

    if not stated:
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
            limit=cpython_limit,
            **slowest(measured.on_cpython),
        )
