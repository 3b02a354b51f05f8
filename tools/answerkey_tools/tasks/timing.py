"""Takes a package's time limit from its own solutions' runs on this machine, and keeps it."""

import platform
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial

from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools.digests import digest_of, digest_of_our_code
from answerkey_tools.errors import CallError
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.toolchain import Toolchain, toolchain_of
from answerkey_tools.tasks.disk_cache import kept
from answerkey_tools.tasks.package import Context, Package
from answerkey_tools.tasks.solution_measurement import Measured, SolutionTrial

# What a package's own solution may take on one test, with no limit stated and with one.
_MOST_SECONDS, _MOST_TIMES_STATED = 30, 10


def with_time_limit(
    package: Package, context: Context, given: float | None, upcoming: Sequence[Source]
) -> Task:
    """`given` is the user's own limit. `upcoming` are the programs that will be graded."""
    timing, own = package.timing, [one for one in package.accepted if one.language]
    if not (own or given or timing.stated):
        raise CallError(
            f"{context.name} states no time limit, and has no accepted solution in a language "
            "that answerkey runs: give --time-limit"
        )
    most = given or (_MOST_TIMES_STATED * timing.stated if timing.stated else _MOST_SECONDS)
    trial = SolutionTrial(package, context, replace(package.task, seconds=most), upcoming)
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
    measured = Measured(**kept(context.folder / "timing", key, lambda: asdict(measure())))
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


def _tool(language: Language | None) -> Toolchain | None:
    with suppress(NotGradedError):
        return toolchain_of(language) if language else None
    return None


def _on_failures(package: Package, measured: Measured) -> Iterator[str]:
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
    package: Package, measured: Measured, limit: float, on_cpython: float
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
