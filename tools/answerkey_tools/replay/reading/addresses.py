"""Finds and normalises IP addresses, and picks the client from a forwarded list."""

import re
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

Network = IPv4Network | IPv6Network
_PRIVATE = "127.0.0.0/8 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 ::1 fc00::/7"
PRIVATE_NETWORKS = tuple(map(ip_network, _PRIVATE.split()))
NO_KEY = "-"
_IPV4 = r"\d{1,3}(?:\.\d{1,3}){3}"
_IPV6 = r"[\da-fA-F]{0,4}:[\da-fA-F]{0,4}:[\da-fA-F:.]{1,45}"
PLAIN_IPV4 = re.compile(r"(?:(?:0|[1-9][0-9]{0,2})\.){3}(?:0|[1-9][0-9]{0,2})")  # already normal
_LONE_ADDRESS = re.compile(
    rf"[/(\['\"]*+(?:({_IPV4})|({_IPV6})(?:%\w++)?)\]?(?::\d++|/32|/128)?[)\]'\";]*+", re.ASCII
)
_LIST_NOISE = re.compile(r'(?i)^.*\bfor=|;.*|%20|[+ "]')  # The Forwarded header writes `for=`.
# After a slash, four numbers are a version, as in Chrome/120.0.0.0, or part of a URL.
_ADDRESS_IN_TEXT = re.compile(
    rf"(?=[0-9a-fA-F:])(?<![\w./])(?:{_IPV4}(?!\.?\w)|(?<!:){_IPV6}(?!\w))", re.ASCII
)


@lru_cache(1 << 12)
def parse_address(text: str) -> str | None:
    """Returns the address in its normal spelling, with no port, or None if this is no address."""
    match = _LONE_ADDRESS.fullmatch(text)
    if not match:
        return None
    if match[1]:
        numbers = [int(part) for part in match[1].split(".")]
        return ".".join(map(str, numbers)) if max(numbers) < 256 else None
    for part in (match[2], match[2].rpartition(":")[0]):  # Load balancers add a port, unbracketed.
        with suppress(ValueError):
            return str(IPv6Address(part).ipv4_mapped or IPv6Address(part))
    return None


def find_address_lists(text: str) -> list[str]:
    """Finds a text's addresses, and joins those that only a comma parts into a forwarded list."""
    lists: list[str] = []
    end = -1
    for match in _ADDRESS_IN_TEXT.finditer(text):
        if address := parse_address(match[0]):
            continues = lists and text[end : match.start()] in {",", ", "}
            lists.append(f"{lists.pop()}, {address}" if continues else address)
            end = match.end()
    return lists


def is_public(text: str) -> bool:
    return parse_address(text) == text and not is_in_networks(text, PRIVATE_NETWORKS)


@lru_cache(1 << 12)
def is_in_networks(text: str, networks: tuple[Network, ...]) -> bool:
    address = ip_address(text)
    return any(address in network for network in networks)


def parse_forwarded_list(text: str) -> list[str]:
    """Returns the list's addresses in order. A W3C log has `+` or `%20` for a space."""
    parts = (_LIST_NOISE.sub("", part) for part in text.split(","))
    return list(filter(None, map(parse_address, parts)))


def find_client(trusted: tuple[Network, ...], text: str) -> str:
    """Returns the last untrusted address of a list, as nginx does. Other text is left as it is.

    A client can write any address at the list's start, but each proxy adds the true one at its end.
    """
    if PLAIN_IPV4.fullmatch(text) or not (chain := parse_forwarded_list(text)):
        return text
    return next((hop for hop in reversed(chain) if not is_in_networks(hop, trusted)), chain[0])
