"""Parses and tests the conditions of --where."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from ipaddress import ip_network

from answerkey.quoting import quote
from answerkey_tools.errors import CallError
from answerkey_tools.replay.reading.addresses import NO_KEY, Network, is_in_networks, parse_address

_CONDITION = re.compile(r"(.+?)(!?)([=~])(.*)", re.DOTALL)
_SEARCH_SECONDS = 0.5  # One pattern may use this much processor time on one value.


@dataclass(frozen=True)
class Condition:
    """The field must be one of `values`, or contain a match of `pattern`, unless `negated`."""

    field: str
    values: tuple[str, ...] = ()
    pattern: str | None = None
    negated: bool = False

    @cached_property
    def networks(self) -> tuple[Network, ...]:
        """Returns the values that are written like 192.0.2.0/24."""
        networks = []
        for value in self.values:
            if "/" in value:
                with suppress(ValueError):
                    networks.append(ip_network(value, strict=False))
        return tuple(networks)

    @cached_property
    def search(self) -> Callable[[str], bool]:
        """Searches with `regex`, which unlike `re` can give up on a pattern that backtracks."""
        import regex

        pattern = self.pattern or ""
        try:
            compiled = regex.compile(pattern)
        except (regex.error, OverflowError, RecursionError) as error:
            raise CallError(f"{quote(pattern)} is not a regular expression: {error}") from None

        def search(text: str) -> bool:
            try:
                return bool(compiled.search(text, timeout=_SEARCH_SECONDS))
            except TimeoutError:
                cause = f"--where {quote(pattern)} takes too long on {quote(text)}"
                raise CallError(f"{cause}: avoid a repeat inside a repeat, like (a+)+") from None

        return search

    def make_test(self, normalise: Callable[[str], str]) -> Callable[[str | None], bool]:
        """A value matches as it is written, or in any other spelling unless it has a query."""
        normalised = {normalise(value) for value in self.values if "?" not in value}
        if self.negated and "" in normalised:
            normalised.add(NO_KEY)

        def matches(text: str) -> bool:
            value = normalise(text)
            if self.pattern is not None:
                return self.search(value)
            if self.networks and parse_address(value) and is_in_networks(value, self.networks):
                return True
            return text in self.values or (value or NO_KEY) in normalised

        return lru_cache(1 << 14)(lambda text: (text is not None and matches(text)) != self.negated)

    def rules_out(self, line: str, may_be_request: bool) -> bool:
        """Says whether a line that could not be parsed certainly fails this condition."""
        if self.field == "line" and self.pattern is not None:
            return self.search(line) == self.negated
        if self.negated:
            return False
        if self.pattern is not None or self.networks:
            return not may_be_request
        return not any(value in line for value in self.values)

    def __str__(self) -> str:
        start = f"{self.field}!" if self.negated else self.field
        if self.pattern is not None:
            return f"{start}~{self.pattern}"
        return f"{start}={' or '.join(self.values)}"


def parse_where(texts: list[str]) -> tuple[Condition, ...]:
    """Several `=` on one field become one condition, since they could never all hold."""
    values: dict[tuple[str, bool], list[str]] = {}
    searches = []
    for text in texts:
        match = _CONDITION.fullmatch(text)
        if not match:
            raise CallError(f"{quote(text)} is not like metric_name=http_reqs or 'path~^/api/'")
        field, negated, sign, value = match.groups()
        if sign == "=":
            values.setdefault((field, bool(negated)), []).append(value)
        else:
            searches.append(Condition(field, (), value, bool(negated)))
            searches[-1].search("")  # This refuses a faulty pattern before any file is read.
    equalities = (
        Condition(field, tuple(alternatives), None, is_negated)
        for (field, is_negated), alternatives in values.items()
    )
    return (*equalities, *searches)
