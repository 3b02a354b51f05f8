"""Clients' addresses: where they stand in a text, their one spelling, and the proxies between."""

import re
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

Network = IPv4Network | IPv6Network
_PRIVATE = "127.0.0.0/8 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 ::1 fc00::/7"
PRIVATE_NETWORKS = tuple(map(ip_network, _PRIVATE.split()))
NO_KEY = "-"
_FOUR = r"\d{1,3}(?:\.\d{1,3}){3}"
_SIX = r"[\da-fA-F]{0,4}:[\da-fA-F]{0,4}:[\da-fA-F:.]{1,45}"
PLAIN_IPV4 = re.compile(
    r"(?:(?:0|[1-9][0-9]{0,2})\.){3}(?:0|[1-9][0-9]{0,2})"
)  # needs no respelling
_WHOLE = re.compile(
    rf"[/(\['\"]*+(?:({_FOUR})|({_SIX})(?:%\w++)?)\]?(?::\d++|/32|/128)?[)\]'\";]*+", re.ASCII
)
_AROUND = re.compile(r'(?i)^.*\bfor=|;.*|%20|[+ "]')  # `for=` is the standard Forwarded header's
# After a slash, four numbers are a version, as in Chrome/120.0.0.0, or part of a URL.
_INSIDE = re.compile(
    rf"(?=[0-9a-fA-F:])(?<![\w./])(?:{_FOUR}(?!\.?\w)|(?<!:){_SIX}(?!\w))", re.ASCII
)


@lru_cache(1 << 12)
def parse_address(text: str) -> str | None:
    """The address with no port, as nginx would tell it from others; or None if it is not one."""
    if not (found := _WHOLE.fullmatch(text)):
        return None
    if found[1]:
        numbers = [int(part) for part in found[1].split(".")]
        return ".".join(map(str, numbers)) if max(numbers) < 256 else None
    for part in (found[2], found[2].rpartition(":")[0]):  # load balancers add a port, unbracketed
        with suppress(ValueError):
            return str(IPv6Address(part).ipv4_mapped or IPv6Address(part))
    return None


def find_address_lists(text: str) -> list[str]:
    """The text's addresses. Those with only a comma between them are one forwarded list."""
    lists, end = list[str](), -1
    for found in _INSIDE.finditer(text):
        if one := parse_address(found[0]):
            is_next = bool(lists) and text[end : found.start()] in {",", ", "}
            lists.append(f"{lists.pop()}, {one}" if is_next else one)
            end = found.end()
    return lists


def is_public(text: str) -> bool:
    return parse_address(text) == text and not is_in_networks(text, PRIVATE_NETWORKS)


@lru_cache(1 << 12)
def is_in_networks(text: str, networks: tuple[Network, ...]) -> bool:
    one = ip_address(text)
    return any(one in network for network in networks)


def parse_forwarded_list(text: str) -> list[str]:
    """The addresses of a forwarded list, from the first. A W3C log has `+` or `%20` for a space."""
    parts = (_AROUND.sub("", part) for part in text.split(","))
    return list(filter(None, map(parse_address, parts)))


def find_client(trusted: tuple[Network, ...], text: str) -> str:
    """The last address that is not a trusted proxy's, as nginx has it. Other text stays as it is.

    A client can write any address at the list's start, but each proxy adds the true one at its end.
    """
    if PLAIN_IPV4.fullmatch(text) or not (chain := parse_forwarded_list(text)):
        return text
    return next((one for one in reversed(chain) if not is_in_networks(one, trusted)), chain[0])
