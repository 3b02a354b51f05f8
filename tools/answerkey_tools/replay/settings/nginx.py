"""Writes nginx's limit_req settings."""

from math import ceil

from answerkey_tools.replay.settings.nginx_scope import NginxScope
from answerkey_tools.replay.settings.product import ProductSettings, no_match
from answerkey_tools.replay.simulate import Model
from answerkey_tools.replay.traces import Trace
from answerkey_tools.replay.units import SECOND, Rate

SECTIONS = ("http", "location")
_CLIENTS_IN_A_MEGABYTE = 8000  # This is a zone's capacity on a 64-bit machine.


def settings(rate: Rate, model: Model, trace: Trace, longest_wait: int) -> ProductSettings:
    assert model.burst
    per_second, per_minute = rate.per_second, rate.per_second * 60
    if per_minute.denominator > 1:
        next_rate = ceil(per_minute / 3) * 3
        reason = f"it takes only whole r/s or r/m, and the next exact rate above is {next_rate}r/m"
        return no_match(SECTIONS, reason)
    scope = NginxScope(trace, model.key)
    if scope.faults:
        return no_match(SECTIONS, scope.faults[0])
    notes = scope.notes
    warnings = []
    if per_minute % 3:
        rounded = per_second * 1000 // 1 * 60 / 1000
        notes.append(f"Not exact: nginx rounds this rate down to {rounded:.2f} a minute.")
    if per_second > 1000:
        warnings.append(
            f"nginx counts time in milliseconds, so it is not exact at {rate.text}, and passes "
            "no more than its burst in each"
        )
    # nginx does not count the request that it is serving, and refuses burst=0 and delay=0.
    at_once = model.burst - 1
    nginx_burst = at_once + ceil(per_second * longest_wait / SECOND)
    words = ["limit_req zone=replay"]
    if nginx_burst:
        words.append(f"burst={nginx_burst}")
    if at_once:
        words.append("nodelay" if model.reject else f"delay={at_once}")
    if not model.reject:
        notes.append("This burst is sized for the trace's longest queue, and more is rejected.")
    clients = len(trace.keys[model.key].names) if model.key is not None else 0
    megabytes = max(10, clients // _CLIENTS_IN_A_MEGABYTE + 2)
    nginx_rate = f"{per_second}r/s" if per_second.denominator == 1 else f"{per_minute}r/m"
    zone = f"limit_req_zone {scope.key} zone=replay:{megabytes}m rate={nginx_rate};"
    location = [
        *scope.before_rewrite,
        " ".join(words) + ";",
        "limit_req_status 429;",
        "# limit_req_dry_run on;  # to log, and hit nobody",
    ]
    sections = {"http": [*scope.directives, zone], "location": location}
    return ProductSettings(sections, notes, warnings)
