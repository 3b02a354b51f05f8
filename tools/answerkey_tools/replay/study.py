"""Tries each limit on a trace, and gathers all that the report says."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from answerkey.amounts import counted
from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools import display
from answerkey_tools.errors import CallError
from answerkey_tools.replay import simulate, units
from answerkey_tools.replay.advice import settings_for
from answerkey_tools.replay.settings.product import ProductSettings
from answerkey_tools.replay.simulate import Arrivals, Goal, Model, Summary
from answerkey_tools.replay.traces import Trace
from answerkey_tools.replay.units import SECOND, Rate, show_step

_FEW_STEPS = 10  # a limiter that remembers only so many of the times' steps feels their fractions
CLIENTS_ON_PAGE = 20  # of the clients that a limit hits, unless a search has bounded them


@dataclass(frozen=True)
class SearchTarget:
    """What the lowest limit must keep to. A fraction is a share of the requests or the clients."""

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

    After a search, `lowest` is the lowest limit like this one, or None if no rate is enough.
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
        """The limits and then the lowest, each once."""
        every = self.limits + [limit.lowest for limit in self.limits if limit.lowest]
        return list({(limit.rate.text, limit.model): limit for limit in every}.values())


def parse_search(
    reject: bool, max_wait: str | None, max_rejected: str | None, max_clients: str | None
) -> SearchTarget | None:
    if max_wait is not None and reject:
        raise CallError("nothing waits under --reject: use --max-rejected in place of --max-wait")
    if max_rejected is not None and not reject:
        raise CallError("a queue rejects nothing: add --reject, or use --max-wait")
    clients = max_clients and (
        counted(int(max_clients), "client")
        if max_clients.isdecimal()
        else f"{max_clients} of the clients"
    )
    search = SearchTarget(
        " and ".join(filter(None, [max_wait, max_rejected, clients])),
        None if max_wait is None else units.parse_duration(max_wait),
        None if max_rejected is None else units.parse_share(max_rejected),
        None if max_clients is None else units.parse_clients(max_clients),
    )
    return search if search.text else None


def study(
    trace: Trace, rates: list[Rate], models: list[Model], search: SearchTarget | None
) -> Study:
    """With a search but no rate, the limits are the lowest in requests a second."""
    arrivals: dict[str | None, Arrivals] = {
        name: simulate.group_by_client(trace.times, key.indexes, key.names)
        for name, key in trace.keys.items()
    }
    if not arrivals or (models[0].key is None and (rates or search)):
        arrivals[None] = simulate.group_by_client(trace.times, None, [])
    limits, lowest = [], dict[tuple[Model, str], LimitResult | None]()
    pairs = list(product(models, rates or [units.parse_rate("1/s")])) if rates or search else []
    with display.progress("Replaying", len(pairs)) as advance:
        for model, rate in pairs:
            mine = arrivals[model.key]
            if search and (model, rate.window_text) not in lowest:
                lowest[model, rate.window_text] = _lowest(
                    trace, mine, rate, model, search.goal(mine)
                )
            best = lowest.get((model, rate.window_text))
            limit = best if best and not rates else _limit(trace, mine, rate, model)
            # With no rate given and none found, 1/s is only shown, and is no advice.
            settings = limit.settings if rates or best else {}
            limits.append(replace(limit, settings=settings, lowest=best))
            advance(1)
    _refuse_if_too_coarse(trace, limits)
    found = Study(trace, arrivals, models, search, limits, list(trace.warnings))
    found.warnings.extend(_coarse(trace, found.tried) + _nginx_spelling(limits))
    of_settings = (w for limit in found.tried for s in limit.settings.values() for w in s.warnings)
    found.warnings.extend(dict.fromkeys(of_settings))
    return found


def _lowest(
    trace: Trace, arrivals: Arrivals, rate: Rate, model: Model, goal: Goal
) -> LimitResult | None:
    found = simulate.find_lowest_rate(arrivals, rate, model, goal)
    return _limit(trace, arrivals, found, model, goal) if found else None


def _limit(
    trace: Trace, arrivals: Arrivals, rate: Rate, model: Model, goal: Goal | None = None
) -> LimitResult:
    summary = simulate.summarise(arrivals, rate, model, (goal and goal.clients) or CLIENTS_ON_PAGE)
    return LimitResult(
        rate, model, summary, settings_for(trace, arrivals, rate, model, summary, goal)
    )


def _memory(limit: LimitResult) -> Fraction:
    """A window remembers for its length, and a bucket for as long as it takes to fill."""
    rate = limit.rate
    return Fraction(rate.window * (limit.model.burst or rate.requests), rate.requests)


def _refuse_if_too_coarse(trace: Trace, limits: list[LimitResult]) -> None:
    """Such a limiter would hit requests only because their times were rounded to one moment."""
    if trace.resolution < SECOND or trace.options.as_logged:
        return
    for limit in limits:
        if _memory(limit) < trace.resolution and (limit.summary.delayed or limit.summary.rejected):
            raise InputError(
                f"the times are {show_step(trace.resolution)}, which is too coarse for "
                f"{quote(limit.rate.text)}: log finer ones (in nginx, $msec), give a longer window "
                "or a larger --burst, or give --as-logged to take them as exact"
            )


def _coarse(trace: Trace, limits: list[LimitResult]) -> list[str]:
    is_felt = any(_memory(limit) <= _FEW_STEPS * trace.resolution for limit in limits)
    if trace.resolution < SECOND or not is_felt:
        return []
    return [
        f"the times are {show_step(trace.resolution)}, and the figures are for those times: "
        "for finer ones, log fractions of a second (in nginx, $msec)"
    ]


def _nginx_spelling(limits: list[LimitResult]) -> list[str]:
    windows = (limit.rate.text for limit in limits if not limit.model.burst)
    return [
        f"{quote(text)} is a sliding window here, but nginx's own is a token bucket: "
        "for that, add --reject and --burst N, where N is nginx's burst + 1"
        for text in windows
        if re.fullmatch(r"\d+r/[sm]", text.strip().lower())
    ][:1]
