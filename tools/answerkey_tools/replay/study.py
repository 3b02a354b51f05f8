"""Tries each limit on a trace, and gathers all that the report says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from answerkey import buffers
from answerkey.amounts import counted
from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools import display
from answerkey_tools.errors import CallError
from answerkey_tools.replay import arrays, simulate, units
from answerkey_tools.replay.advice import settings_for
from answerkey_tools.replay.settings.product import ProductSettings
from answerkey_tools.replay.simulate import Arrivals, Goal, Model, Summary
from answerkey_tools.replay.traces import Trace
from answerkey_tools.replay.units import SECOND, Rate, show_step

_FEW_STEPS = 10  # Rounded times skew a limiter that remembers at most this many of their steps.
CLIENTS_ON_PAGE = 20  # A limit lists this many of the clients it hits, or else --max-clients.


@dataclass(frozen=True)
class SearchTarget:
    """The goal as the user gave it. A fraction is a share of the requests or of the clients."""

    text: str
    wait: int | None
    rejected: Fraction | None
    clients: int | Fraction | None

    def goal(self, arrivals: Arrivals) -> Goal:
        rejected = None if self.rejected is None else int(self.rejected * len(arrivals.times))
        if isinstance(self.clients, Fraction):
            return Goal(self.wait, rejected, int(self.clients * len(arrivals.names)))
        return Goal(self.wait, rejected, self.clients)


@dataclass(frozen=True)
class LimitResult:
    """`settings` is by product, and is empty for a sliding window.

    After a search, `lowest` has the lowest rate for this model and window, if any rate is enough.
    """

    rate: Rate
    model: Model
    summary: Summary
    settings: dict[str, ProductSettings]
    lowest: "LimitResult | None" = None


@dataclass(frozen=True)
class Study:
    trace: Trace
    arrivals: dict[str | None, Arrivals]  # by key
    models: list[Model]
    search: SearchTarget | None
    limits: list[LimitResult]
    warnings: list[str]

    @property
    def times(self) -> memoryview:
        return self.trace.times

    @property
    def tried(self) -> list[LimitResult]:
        """Returns the limits and then the search's results, without duplicates."""
        every = self.limits + [limit.lowest for limit in self.limits if limit.lowest]
        return list({(limit.rate.text, limit.model): limit for limit in every}.values())

    def count_clients(self, key: str | None) -> int:
        return len(self.arrivals[key].names)

    def bin_hits(self, limit: LimitResult, first: int, width: int, count: int) -> memoryview:
        """Counts the requests that the limit hits, in `count` bins from the time `first`."""
        arrivals, bins = self.arrivals[limit.model.key], buffers.int64s(count)
        released = simulate.release_times(arrivals, limit.rate, limit.model)
        arrays.bin_hits(arrivals.grouped, released, first, width, bins)
        return bins


def parse_search(
    reject: bool, max_wait: str | None, max_rejected: str | None, max_clients: str | None
) -> SearchTarget | None:
    if max_wait is not None and reject:
        raise CallError("nothing waits under --reject: use --max-rejected in place of --max-wait")
    if max_rejected is not None and not reject:
        raise CallError("a queue rejects nothing: add --reject, or use --max-wait")
    clients = max_clients
    if max_clients and max_clients.isdecimal():
        clients = counted(int(max_clients), "client")
    elif max_clients:
        clients = f"{max_clients} of the clients"
    search = SearchTarget(
        " and ".join(filter(None, [max_wait, max_rejected, clients])),
        None if max_wait is None else units.parse_duration(max_wait),
        None if max_rejected is None else units.parse_share(max_rejected),
        None if max_clients is None else units.parse_clients(max_clients),
    )
    return search if search.text else None


def run_study(
    trace: Trace, rates: list[Rate], models: list[Model], search: SearchTarget | None
) -> Study:
    """With a search but no rate, the limits are the lowest rates per second."""
    pairs = list(product(models, rates or [units.parse_rate("1/s")])) if rates or search else []
    by_key: dict[str | None, Arrivals] = {}
    for name, key in trace.keys.items():
        by_key[name] = simulate.group_by_client(trace.times, key.indexes, key.names)
    if not by_key or (pairs and models[0].key is None):
        by_key[None] = simulate.group_by_client(trace.times, None, [])
    limits = []
    searched: dict[tuple[Model, str], LimitResult | None] = {}
    with display.progress("Replaying", len(pairs)) as advance:
        for model, rate in pairs:
            arrivals, variant = by_key[model.key], (model, rate.window_text)
            if search and variant not in searched:
                searched[variant] = _search(trace, arrivals, rate, model, search.goal(arrivals))
            lowest = searched.get(variant)
            limit = lowest if lowest and not rates else _try_limit(trace, arrivals, rate, model)
            # If no rate was given or found, 1/s is only a placeholder, and gets no settings.
            settings = limit.settings if rates or lowest else {}
            limits.append(replace(limit, settings=settings, lowest=lowest))
            advance(1)
    _refuse_if_too_coarse(trace, limits)
    study = Study(trace, by_key, models, search, limits, list(trace.warnings))
    study.warnings.extend(dict.fromkeys(_limit_warnings(study)))
    return study


def _search(
    trace: Trace, arrivals: Arrivals, rate: Rate, model: Model, goal: Goal
) -> LimitResult | None:
    lowest = simulate.find_lowest_rate(arrivals, rate, model, goal)
    return _try_limit(trace, arrivals, lowest, model, goal) if lowest else None


def _try_limit(
    trace: Trace, arrivals: Arrivals, rate: Rate, model: Model, goal: Goal | None = None
) -> LimitResult:
    max_listed = goal.clients if goal and goal.clients else CLIENTS_ON_PAGE
    summary = simulate.summarise(arrivals, rate, model, max_listed)
    settings = settings_for(trace, arrivals, rate, model, summary, goal)
    return LimitResult(rate, model, summary, settings)


def _memory(limit: LimitResult) -> Fraction:
    """Returns how long a limiter remembers: a window's length, or a bucket's time to fill."""
    rate = limit.rate
    return Fraction(rate.window * (limit.model.burst or rate.requests), rate.requests)


def _refuse_if_too_coarse(trace: Trace, limits: list[LimitResult]) -> None:
    """Refuses a limit that may hit requests only because their times were rounded together."""
    if trace.resolution < SECOND or trace.options.as_logged:
        return
    for limit in limits:
        if _memory(limit) < trace.resolution and (limit.summary.delayed or limit.summary.rejected):
            raise InputError(
                f"the times are {show_step(trace.resolution)}, which is too coarse for "
                f"{quote(limit.rate.text)}: log finer ones (in nginx, $msec), give a longer window "
                "or a larger --burst, or give --as-logged to take them as exact"
            )


def _limit_warnings(study: Study) -> Iterator[str]:
    step = study.trace.resolution
    if step >= SECOND and any(_memory(limit) <= _FEW_STEPS * step for limit in study.tried):
        yield (
            f"the times are {show_step(step)}, and the figures are for those times: "
            "for finer ones, log fractions of a second (in nginx, $msec)"
        )
    for limit in study.limits:
        if not limit.model.burst and re.fullmatch(r"\d+r/[sm]", limit.rate.text.strip().lower()):
            yield (
                f"{quote(limit.rate.text)} is a sliding window here, but nginx's own is a token "
                "bucket: for that, add --reject and --burst N, where N is nginx's burst + 1"
            )
            break
    for limit in study.tried:
        for settings in limit.settings.values():
            yield from settings.warnings
