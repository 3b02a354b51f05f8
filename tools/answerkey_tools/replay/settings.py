"""The nginx and API Gateway settings that match a token bucket."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import ceil

from answerkey.errors import quote
from answerkey_tools.replay.simulate import Model
from answerkey_tools.replay.units import SECOND, Rate

_ADDRESSES = {"ip", "c-ip", "client_ip", "clientip", "remote_ip", "remote_addr", "sourceip"}
_CLIENTS_IN_A_MEGABYTE = 8000  # of an nginx zone, on a 64-bit machine


@dataclass(frozen=True)
class Settings:
    """`lines` is empty if nothing matches. `notes` say why, or what else the user must know."""

    lines: list[str]
    notes: list[str]


def nginx(rate: Rate, model: Model, clients: int, longest_wait: int) -> Settings:
    assert model.burst
    a_second, notes = Fraction(rate.requests * SECOND, rate.window), []
    a_minute = a_second * 60
    if a_minute.denominator > 1:
        nearest = max(1, round(a_minute))
        return _no_match(f"it takes only whole r/s or r/m, and the nearest is {nearest}r/m")
    if a_minute % 3:
        real = a_second * 1000 // 1 * 60 / 1000
        notes.append(f"Not exact: nginx rounds this rate down to {real:.2f} a minute.")
    key = "all" if model.key is None else "$binary_remote_addr" if _by_address(model) else "$client"
    if key == "$client":
        notes.append(f"Replace $client with the variable that holds {quote(model.key or '')}.")
    # nginx does not count the request that it is serving, and refuses burst=0 and delay=0.
    at_once = model.burst - 1
    room = at_once + ceil(a_second * longest_wait / SECOND)
    words = ["limit_req zone=replay"] + [f"burst={room}"] * (room > 0)
    if at_once:
        words.append("nodelay" if model.reject else f"delay={at_once}")
    if not model.reject:
        notes.append("This burst is sized for the trace's longest queue, and more is rejected.")
    size = max(10, clients // _CLIENTS_IN_A_MEGABYTE + 2)
    speed = f"{a_second}r/s" if a_second.denominator == 1 else f"{a_minute}r/m"
    zone = f"limit_req_zone {key} zone=replay:{size}m rate={speed};"
    return Settings([zone, " ".join(words) + ";"], notes)


def api_gateway(rate: Rate, model: Model) -> Settings:
    if _by_address(model):
        return _no_match("it limits a client by API key, and not by IP address")
    if not model.reject:
        return _no_match("it never queues, so add --reject")
    a_second = Decimal(f"{rate.requests * SECOND / rate.window:.12g}")
    prefix, notes = "Throttling", []
    if a_second != Fraction(rate.requests * SECOND, rate.window):
        notes.append("Not exact: the rate is rounded.")
    if model.key is not None:
        prefix = ""
        notes.append("These go in a usage plan's Throttle, with an API key for each client.")
    return Settings(
        [f"{prefix}RateLimit: {a_second:f}", f"{prefix}BurstLimit: {model.burst}"], notes
    )


def _by_address(model: Model) -> bool:
    return (model.key or "").lower().rpartition(".")[2] in _ADDRESSES


def _no_match(reason: str) -> Settings:
    return Settings([], [f"No exact match: {reason}."])
