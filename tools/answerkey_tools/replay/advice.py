"""Each product's settings for a token bucket, as far as the trace's times can vouch for them.

A time in whole seconds is less than a second early. So what a bucket does to the true times lies
between what two others do to the logged ones: one with a second's tokens more, and one with less.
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
    trace: Trace, arrivals: Arrivals, rate: Rate, model: Model, found: Summary, goal: Goal | None
) -> dict[str, ProductSettings]:
    """By product. With a goal, they meet it whatever the fractions of whole seconds were."""
    if not (burst := model.burst):
        return {}
    notes, step = [], trace.resolution
    if step >= SECOND:
        more = ceil(rate.per_second * step / SECOND)
        if burst < rate.per_second * step / SECOND:
            return _withheld(trace, rate, model, more)
        tight = replace(model, burst=burst - more) if burst > more else None
        times = f"The times are {show_step(step)}."
        if goal and not (tight and simulate.meets_goal(arrivals, rate, tight, goal)):
            model = replace(model, burst=burst + more)
            notes.append(f"{times} To allow for that, the burst is {more} more than tried.")
        else:
            loose = replace(model, burst=burst + more)
            notes.append(f"{times} {_bounds(arrivals, rate, loose, tight)}")
    both = _products(trace, rate, model, found.waits["max"])
    return {
        name: replace(one, notes=one.notes + notes) if one.has_lines else one
        for name, one in both.items()
    }


def _products(trace: Trace, rate: Rate, model: Model, wait: int) -> dict[str, ProductSettings]:
    if trace.resolution >= SECOND and not model.reject:
        wait += trace.resolution
    return {
        "nginx": nginx.settings(rate, model, trace, wait),
        "api_gateway": api_gateway.settings(rate, model, trace),
    }


def _withheld(trace: Trace, rate: Rate, model: Model, least: int) -> dict[str, ProductSettings]:
    note = (
        f"None: the times are {show_step(trace.resolution)}, and this bucket fills sooner. "
        f"Log their fractions (in nginx, $msec), or give a --burst of {least} or more."
    )
    return {
        name: ProductSettings({section: [] for section in one.sections}, [note], one.warnings)
        for name, one in _products(trace, rate, model, 0).items()
    }


def _bounds(arrivals: Arrivals, rate: Rate, loose: Model, tight: Model | None) -> str:
    fewest, *most = (simulate.count_hit(arrivals, rate, one) for one in (loose, tight) if one)
    hit = "rejected" if loose.reject else "delayed"
    between = f"from {fewest} to {most[0]}" if most else f"{fewest} or more"
    between = f"{fewest}" if most == [fewest] else between
    return f"Whatever their fractions, {between} would be {hit}."
