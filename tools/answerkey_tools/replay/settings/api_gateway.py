"""Writes API Gateway's throttle settings, for a stage or a usage plan."""

from decimal import Decimal

from answerkey_tools.replay.settings.product import ProductSettings, no_match
from answerkey_tools.replay.simulate import Model
from answerkey_tools.replay.traces import Trace
from answerkey_tools.replay.units import Rate

SECTIONS = ("lines",)
# These are an account's default rate and burst, over all its APIs.
_QUOTAS = {"in every region": (10_000, 5_000), "in some regions": (2_500, 1_250)}


def settings(rate: Rate, model: Model, trace: Trace) -> ProductSettings:
    if model.key is not None and trace.field_uses[model.key].is_address:
        return no_match(SECTIONS, "it limits a client by API key, and not by IP address")
    if not model.reject:
        return no_match(SECTIONS, "it never queues, so add --reject")
    per_second = Decimal(f"{float(rate.per_second):.12g}")
    prefix = "Throttling"
    notes = []
    if per_second != rate.per_second:
        notes.append("Not exact: the rate is rounded.")
    if model.key is not None:
        prefix = ""
        notes.append("These go in a usage plan's Throttle, with an API key for each client.")
    if trace.options.where:
        notes.append("Set them on the routes that --where chose: a stage's would count all.")
    lines = [f"{prefix}RateLimit: {per_second:f}", f"{prefix}BurstLimit: {model.burst}"]
    return ProductSettings({"lines": lines}, notes, _quota_warnings(rate, model))


def _quota_warnings(rate: Rate, model: Model) -> list[str]:
    return [
        f"API Gateway's default quota {where} is {max_rate:,} a second with a burst of {burst:,}, "
        f"which is below {rate.text} with a burst of {model.burst}: ask AWS for more first"
        for where, (max_rate, burst) in _QUOTAS.items()
        if rate.per_second > max_rate or (model.burst or 0) > burst
    ][:1]
