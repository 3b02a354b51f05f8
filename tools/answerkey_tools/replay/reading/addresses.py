"""Finds the client's address in a line of a log."""

import re
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv6Address

# The common log format, perhaps after a virtual host; then Envoy's. Of a list, the first counts.
_PLACED = re.compile(
    r'(?:[^\s,]++ )??"?([^\s,"]++)(?:, ?[^\s,]++)*+"? - \S++ \['
    r'|\[[^\]]*+\] "[^"]*+" \d++ [^"]*+(?:"-" (?:\d++ |- ){4})?"([^",]*+)[^"]*+"(?: "[^"]*+"){4}'
)
_LABEL = re.compile(r"\bclient:? |haproxy\[\d+\]: |\" for |: (?=\S++ - \S++ \[)")
# After a slash, four numbers are a version, as in Chrome/120.0.0.0, or part of a URL.
_ADDRESS = re.compile(
    r"(?<![\w./])(?P<four>\d{1,3}(?:\.\d{1,3}){3})(?!\.?\w)"
    r"|(?<![\w./:])[\da-fA-F]{0,4}:[\da-fA-F]{0,4}:[\da-fA-F:.]{1,45}(?!\w)"
)


def placed_client(line: str) -> str | None:
    """The client, if the line's format has a place for it. It may be a host's name."""
    found = _PLACED.match(line)
    return (found[1] or found[2]) if found else None


def client_in(line: str) -> str | None:
    if placed := placed_client(line):
        return placed
    label = _LABEL.search(line)
    for start in [label.end(), 0] if label else [0]:
        for found in _ADDRESS.finditer(line, start):
            if address := found["four"] or _without_port(found[0]):
                return address
    return None


@lru_cache(4096)
def _without_port(text: str) -> str | None:
    """An IPv6 address, where load balancers add the port with no brackets."""
    for address in (text, text.rpartition(":")[0]) if "::" in text or text.count(":") > 6 else ():
        with suppress(ValueError):
            return str(IPv6Address(address))
    return None
