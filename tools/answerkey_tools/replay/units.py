"""Parses and shows rates, durations and shares."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction

from answerkey.buffers import LARGEST
from answerkey.quoting import quote
from answerkey_tools.errors import CallError

SECOND = 10**9
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
_UNIT_NAMES = {
    DAY: "d day days",
    HOUR: "h hr hrs hour hours",
    MINUTE: "min m mins minute minutes",
    SECOND: "s sec secs second seconds",
    10**6: "ms millisecond milliseconds",
    10**3: "us µs μs microsecond microseconds",
    1: "ns nanosecond nanoseconds",
}
UNITS = {word: size for size, words in _UNIT_NAMES.items() for word in words.split()}
_DURATION = re.compile(r"(?:([0-9]{1,20})(?:\.([0-9]{1,20}))?)?\s*([^\W\d]+)")
_RATE = re.compile(r"([0-9]{1,18})\s*(?:r|reqs?|requests?)?\s*(?:/|per\b)\s*(.+)")
_SHARE = re.compile(r"([0-9]{0,3}[.]?[0-9]{1,20})\s*(%?)")


@dataclass(frozen=True)
class Rate:
    """A rate allows `requests` in any `window` nanoseconds. The texts are as the user wrote."""

    requests: int
    window: int
    text: str
    window_text: str

    def with_requests(self, requests: int) -> "Rate":
        return Rate(requests, self.window, f"{requests}/{self.window_text}", self.window_text)

    @property
    def per_second(self) -> Fraction:
        return Fraction(self.requests * SECOND, self.window)


def is_rate(text: str) -> bool:
    """Tells a rate from a file's name, such as `2026/access.log`."""
    match = _RATE.fullmatch(text.strip().lower())
    return bool(match and _nanoseconds(match[2]))


def parse_rate(text: str) -> Rate:
    match = _RATE.fullmatch(text.strip().lower())
    window = _nanoseconds(match[2]) if match else None
    if not (match and window and int(match[1])):
        raise CallError(
            f"{quote(text)} is not a rate: write it like 100/min, 5/2s or '10 per second'"
        )
    return Rate(int(match[1]), window, text, match[2])


def parse_duration(text: str) -> int:
    nanoseconds = 0 if text == "0" else _nanoseconds(text.strip().lower())
    if nanoseconds is None:
        raise CallError(f"{quote(text)} is not a duration: write it like 2s, 1.5min or 500ms")
    return nanoseconds


def parse_share(text: str) -> Fraction:
    """A bare 1 is refused, since it could mean all or one in a hundred."""
    if match := _SHARE.fullmatch(text.strip()):
        share = Fraction(match[1]) / (100 if match[2] else 1)
        if share < 1 or (share == 1 and match[2]):
            return share
    raise CallError(f"{quote(text)} is not a share: write it like 0.1% or 0.001")


def parse_clients(text: str) -> int | Fraction:
    """Parses a number of clients, or a share of them."""
    if re.fullmatch(r"[0-9]{1,15}", text.strip()):
        return int(text)
    try:
        return parse_share(text)
    except CallError:
        raise CallError(f"{quote(text)} is not a number of clients, or a share like 1%") from None


def _nanoseconds(text: str) -> int | None:
    match = _DURATION.fullmatch(text)
    if not match or match[3] not in UNITS:
        return None
    whole, fraction = match[1] or "1", match[2] or ""
    nanoseconds, rest = divmod(int(whole + fraction) * UNITS[match[3]], 10 ** len(fraction))
    return None if rest or nanoseconds > LARGEST else int(nanoseconds)


def unit_for(nanoseconds: int) -> tuple[str, int]:
    """Returns the name and size of the largest unit that is no longer than this duration."""
    size = next((size for size in _UNIT_NAMES if size <= nanoseconds), SECOND)
    return _UNIT_NAMES[size].split()[0], size


def show_duration(nanoseconds: int) -> str:
    name, size = unit_for(nanoseconds)
    return f"{round(nanoseconds / size, 2):g} {name}" if nanoseconds else "0"


def show_step(nanoseconds: int) -> str:
    return "whole seconds" if nanoseconds == SECOND else f"steps of {show_duration(nanoseconds)}"


def show_share(part: int, whole: int) -> str:
    """Never rounds a share to 0% or to 100%."""
    percent = f"{100 * part / whole:.3g}"
    if percent == "100" and part < whole:
        return ">99.9%"
    return "<0.001%" if 0 < part * 100_000 < whole else f"{percent}%"


def show_time(nanoseconds: int) -> str:
    seconds, rest = divmod(nanoseconds, SECOND)
    fraction = f".{rest:09}".rstrip("0").rstrip(".")
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%S}{fraction}Z"
