"""Rates, durations and shares, as people write them and as they are shown."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction

from answerkey.buffers import LARGEST
from answerkey.quoting import quote
from answerkey_tools.errors import CallError

SECOND = 10**9
_SPELLINGS = {
    86_400 * SECOND: "d day days",
    3_600 * SECOND: "h hr hrs hour hours",
    60 * SECOND: "min m mins minute minutes",
    SECOND: "s sec secs second seconds",
    10**6: "ms millisecond milliseconds",
    10**3: "us µs μs microsecond microseconds",
    1: "ns nanosecond nanoseconds",
}
UNITS = {word: size for size, words in _SPELLINGS.items() for word in words.split()}
_DURATION = re.compile(r"(?:([0-9]{1,20})(?:\.([0-9]{1,20}))?)?\s*([^\W\d]+)")
_RATE = re.compile(r"([0-9]{1,18})\s*(?:r|reqs?|requests?)?\s*(?:/|per\b)\s*(.+)")
_SHARE = re.compile(r"([0-9]{0,3}[.]?[0-9]{1,20})\s*(%?)")


@dataclass(frozen=True)
class Rate:
    """At most `requests` in any `window` nanoseconds. `per` is the window as it was written."""

    requests: int
    window: int
    text: str
    window_text: str

    def with_requests(self, requests: int) -> "Rate":
        """Another rate over the same window."""
        return Rate(requests, self.window, f"{requests}/{self.window_text}", self.window_text)

    @property
    def per_second(self) -> Fraction:
        return Fraction(self.requests * SECOND, self.window)


def is_rate(text: str) -> bool:
    """Whether it has a rate's form, which a file's name such as `2026/access.log` has not."""
    found = _RATE.fullmatch(text.strip().lower())
    return bool(found and _nanoseconds(found[2]))


def parse_rate(text: str) -> Rate:
    found = _RATE.fullmatch(text.strip().lower())
    window = _nanoseconds(found[2]) if found else None
    if not (found and window and int(found[1])):
        raise CallError(
            f"{quote(text)} is not a rate: write it like 100/min, 5/2s or '10 per second'"
        )
    return Rate(int(found[1]), window, text, found[2])


def parse_duration(text: str) -> int:
    nanoseconds = 0 if text == "0" else _nanoseconds(text.strip().lower())
    if nanoseconds is None:
        raise CallError(f"{quote(text)} is not a duration: write it like 2s, 1.5min or 500ms")
    return nanoseconds


def parse_share(text: str) -> Fraction:
    """A bare 1 is refused, since it could mean all or one in a hundred."""
    if found := _SHARE.fullmatch(text.strip()):
        share = Fraction(found[1]) / (100 if found[2] else 1)
        if share < 1 or (share == 1 and found[2]):
            return share
    raise CallError(f"{quote(text)} is not a share: write it like 0.1% or 0.001")


def parse_clients(text: str) -> int | Fraction:
    """A number of clients, or a share of them."""
    if re.fullmatch(r"[0-9]{1,15}", text.strip()):
        return int(text)
    try:
        return parse_share(text)
    except CallError:
        raise CallError(f"{quote(text)} is not a number of clients, or a share like 1%") from None


def _nanoseconds(text: str) -> int | None:
    if not (found := _DURATION.fullmatch(text)) or found[3] not in UNITS:
        return None
    whole, fraction = found[1] or "1", found[2] or ""
    nanoseconds, rest = divmod(int(whole + fraction) * UNITS[found[3]], 10 ** len(fraction))
    return None if rest or nanoseconds > LARGEST else int(nanoseconds)


def unit_for(nanoseconds: int) -> tuple[str, int]:
    """The largest unit that is no longer than this."""
    size = next((size for size in _SPELLINGS if size <= nanoseconds), SECOND)
    return _SPELLINGS[size].split()[0], size


def show_duration(nanoseconds: int) -> str:
    name, size = unit_for(nanoseconds)
    return f"{round(nanoseconds / size, 2):g} {name}" if nanoseconds else "0"


def show_step(nanoseconds: int) -> str:
    return "whole seconds" if nanoseconds == SECOND else f"steps of {show_duration(nanoseconds)}"


def show_share(part: int, whole: int) -> str:
    """Only none is 0%, and only all is 100%."""
    percent = f"{100 * part / whole:.3g}"
    if percent == "100" and part < whole:
        return ">99.9%"
    return "<0.001%" if 0 < part * 100_000 < whole else f"{percent}%"


def show_time(nanoseconds: int) -> str:
    seconds, rest = divmod(nanoseconds, SECOND)
    fraction = f".{rest:09}".rstrip("0").rstrip(".")
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%S}{fraction}Z"
