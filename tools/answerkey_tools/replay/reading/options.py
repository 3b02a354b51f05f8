"""Holds the command's options for reading a trace."""

from dataclasses import dataclass
from datetime import tzinfo

from answerkey_tools.replay.reading.addresses import PRIVATE_NETWORKS, Network
from answerkey_tools.replay.reading.conditions import Condition


@dataclass(frozen=True)
class Options:
    format: str | None = None
    log_formats: tuple[str, ...] = ()
    column: str | None = None
    unit: int = 0  # in nanoseconds, or 0 if none was given
    zone: tzinfo | None = None
    duration: str | None = None
    count: str | None = None
    request_id: str | None = None
    repeats: str | None = None  # "drop" or "keep"
    keys: tuple[str, ...] = ()
    where: tuple[Condition, ...] = ()
    proxies: tuple[Network, ...] | None = None  # empty for `--proxy none`
    each_line: bool = False
    as_logged: bool = False
    skip_bad_lines: bool = False
    profile: bool = False  # A profile also counts paths and, with no key, addresses.

    @property
    def has_format(self) -> bool:
        return bool(self.format or self.log_formats)

    @property
    def trusted(self) -> tuple[Network, ...]:
        """Returns the networks whose forwarded header is believed."""
        if self.proxies == ():
            return ()
        return tuple(dict.fromkeys([*PRIVATE_NETWORKS, *(self.proxies or ())]))
