"""Tries each limit on a trace, and gathers all that the report says."""

import re
from dataclasses import dataclass
from fractions import Fraction

from answerkey.errors import quote
from answerkey_tools import display
from answerkey_tools.errors import CallError
from answerkey_tools.replay import settings, simulate, units
from answerkey_tools.replay.settings import Settings
from answerkey_tools.replay.simulate import Arrivals, Model, Summary
from answerkey_tools.replay.traces import Trace
from answerkey_tools.replay.units import SECOND, Rate

_COARSE = 10 * SECOND  # a limiter that remembers no longer than this needs times within a second


@dataclass(frozen=True)
class Goal:
    """What the search must keep to: a wait in nanoseconds, or a share of rejected requests."""

    text: str
    wait: int = 0
    share: Fraction = Fraction(0)


@dataclass(frozen=True)
class Limit:
    """`settings` is by product, and is empty for a sliding window."""

    rate: Rate
    summary: Summary
    settings: dict[str, Settings]


@dataclass(frozen=True)
class Study:
    """`lowest` has an item for each limit if there is a goal: None where no rate meets it."""

    trace: Trace
    arrivals: Arrivals
    model: Model
    goal: Goal | None
    limits: list[Limit]
    lowest: list[Limit | None]
    warnings: list[str]


def parse_goal(model: Model, max_wait: str | None, max_rejected: str | None) -> Goal | None:
    if max_wait is not None and model.reject:
        raise CallError("nothing waits under --reject: use --max-rejected in place of --max-wait")
    if max_rejected is not None and not model.reject:
        raise CallError("a queue rejects nothing: add --reject, or use --max-wait")
    if max_rejected is not None:
        return Goal(max_rejected, share=units.parse_share(max_rejected))
    return None if max_wait is None else Goal(max_wait, wait=units.parse_duration(max_wait))


def study(trace: Trace, rates: list[Rate], model: Model, goal: Goal | None) -> Study:
    arrivals = simulate.arrange(trace.times, trace.keys, trace.key_names)
    limits, lowest = [], []
    by_window: dict[str, Limit | None] = {}
    with display.progress("Replaying", len(rates)) as advance:
        for rate in rates:
            limits.append(_limit(arrivals, rate, model))
            if goal:
                if rate.per not in by_window:
                    allowed = int(goal.share * len(trace.times)) if model.reject else goal.wait
                    found = simulate.lowest_rate(arrivals, rate, model, allowed)
                    by_window[rate.per] = _limit(arrivals, found, model) if found else None
                lowest.append(by_window[rate.per])
            advance(1)
    tried = rates + [limit.rate for limit in lowest if limit]
    warnings = trace.warnings + _too_coarse(trace, tried, model) + _nginx_spelling(rates, model)
    return Study(trace, arrivals, model, goal, limits, lowest, warnings)


def _limit(arrivals: Arrivals, rate: Rate, model: Model) -> Limit:
    summary = simulate.summarise(arrivals, rate, model)
    if not model.burst:
        return Limit(rate, summary, {})
    nginx = settings.nginx(rate, model, len(arrivals.names), summary.waits["max"])
    return Limit(rate, summary, {"nginx": nginx, "api_gateway": settings.api_gateway(rate, model)})


def _too_coarse(trace: Trace, rates: list[Rate], model: Model) -> list[str]:
    """A window remembers for its length, and a bucket for as long as it takes to fill."""
    brief = (r for r in rates if r.window * (model.burst or r.requests) <= _COARSE * r.requests)
    if trace.resolution < SECOND or not (rate := next(brief, None)):
        return []
    return [
        f"the times are whole seconds, which is too coarse for {quote(rate.text)}, so the figures "
        "may be far off: log fractions of a second (in nginx, $msec)"
    ]


def _nginx_spelling(rates: list[Rate], model: Model) -> list[str]:
    spelt = (rate for rate in rates if re.fullmatch(r"\d+r/[sm]", rate.text.strip().lower()))
    if model.burst or not (rate := next(spelt, None)):
        return []
    return [
        f"{quote(rate.text)} is a sliding window here, but nginx's own is a token bucket: "
        "for that, add --reject and --burst N, where N is nginx's burst + 1"
    ]
