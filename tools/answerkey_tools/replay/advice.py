"""Advises each product's settings for a token bucket, allowing for coarse times.

A time in whole seconds is less than a second early. So a bucket's effect on the true times lies
between two effects on the logged times: with a second's tokens more, and with that many fewer.
"""

from dataclasses import replace
from math import ceil

from answerkey_tools.replay import simulate
from answerkey_tools.replay.settings import api_gateway, nginx
from answerkey_tools.replay.settings.product import ProductSettings
from answerkey_tools.replay.simulate import Arrivals, Goal, Model, Summary
from answerkey_tools.replay.traces import Trace
from answerkey_tools.replay.units import SECOND, Rate, show_step


def settings_for(
    trace: Trace, arrivals: Arrivals, rate: Rate, model: Model, summary: Summary, goal: Goal | None
) -> dict[str, ProductSettings]:
    """Returns settings by product. They meet any goal, whatever fractions the times have lost."""
    if not model.burst:
        return {}
    longest_wait = summary.waits["max"]
    if trace.resolution < SECOND:
        return _by_product(trace, rate, model, longest_wait)
    if not model.reject:
        longest_wait += trace.resolution
    margin = ceil(rate.per_second * trace.resolution / SECOND)  # in tokens
    if model.burst < margin:
        return _withhold(trace, rate, model, margin)
    loose = replace(model, burst=model.burst + margin)
    tight = replace(model, burst=model.burst - margin) if model.burst > margin else None
    if goal and not (tight and simulate.meets_goal(arrivals, rate, tight, goal)):
        products = _by_product(trace, rate, loose, longest_wait)
        note = f"To allow for that, the burst is {margin} more than tried."
    else:
        products = _by_product(trace, rate, model, longest_wait)
        note = _describe_bounds(arrivals, rate, loose, tight)
    for settings in products.values():
        if settings.has_lines:
            settings.notes.append(f"The times are {show_step(trace.resolution)}. {note}")
    return products


def _by_product(trace: Trace, rate: Rate, model: Model, wait: int) -> dict[str, ProductSettings]:
    return {
        "nginx": nginx.settings(rate, model, trace, wait),
        "api_gateway": api_gateway.settings(rate, model, trace),
    }


def _withhold(trace: Trace, rate: Rate, model: Model, min_burst: int) -> dict[str, ProductSettings]:
    """Returns empty settings that say why, and keeps each product's warnings."""
    note = (
        f"None: the times are {show_step(trace.resolution)}, and this bucket fills sooner. "
        f"Log their fractions (in nginx, $msec), or give a --burst of {min_burst} or more."
    )
    return {
        name: replace(settings, sections={key: [] for key in settings.sections}, notes=[note])
        for name, settings in _by_product(trace, rate, model, 0).items()
    }


def _describe_bounds(arrivals: Arrivals, rate: Rate, loose: Model, tight: Model | None) -> str:
    fewest = simulate.count_hit(arrivals, rate, loose)
    if tight:
        most = simulate.count_hit(arrivals, rate, tight)
        count = str(fewest) if most == fewest else f"from {fewest} to {most}"
    else:
        count = f"{fewest} or more"
    return f"Whatever their fractions, {count} would be {loose.verb}."
