"""What the user says about a trace."""

import re
import warnings
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from ipaddress import ip_network

from answerkey.errors import quote
from answerkey_tools.errors import CallError
from answerkey_tools.replay.reading.addresses import Network

_CONDITION = re.compile(r"(.+?)(!?)([=~])(.*)", re.DOTALL)


@dataclass(frozen=True)
class Condition:
    """The field is one of `values`, or else has a match of `pattern`; or, if negated, is not."""

    field: str
    values: tuple[str, ...] = ()
    pattern: re.Pattern[str] | None = None
    negated: bool = False

    @cached_property
    def networks(self) -> tuple[Network, ...]:
        """Those of the values that are written like 192.0.2.0/24."""
        found = []
        for value in self.values:
            with suppress(ValueError):
                found += [ip_network(value, strict=False)] * ("/" in value)
        return tuple(found)

    def rules_out(self, line: str, holds_request: bool) -> bool:
        """Whether a line whose fields are unknown plainly lacks what is wanted."""
        if self.negated:
            return False
        if self.pattern or self.networks:  # these need the field: a whole line tells nothing
            return not holds_request
        return not any(value in line for value in self.values)

    def __str__(self) -> str:
        sign = "!" * self.negated + ("~" if self.pattern else "=")
        return (
            self.field + sign + (self.pattern.pattern if self.pattern else " or ".join(self.values))
        )


@dataclass(frozen=True)
class Options:
    format: str | None = None
    column: str | None = None
    unit: int = 0  # the nanoseconds in one; 0 if none was given
    duration: str | None = None
    keys: tuple[str, ...] = ()
    where: tuple[Condition, ...] = ()
    proxies: tuple[Network, ...] = ()
    skip_bad_lines: bool = False
    profile: bool = False  # also count paths and, with no key, addresses

    @property
    def sample(self) -> int:
        """How many lines show the format. The rows that `where` keeps may come late."""
        return 2000 if self.where else 200

    def naming(self, names: Container[str]) -> "Options":
        """Takes a comma, `!` or `~` as part of a name, where the trace has a field so named."""
        keys = (",".join(self.keys),) if ",".join(self.keys) in names else self.keys
        where = []
        for condition in self.where:
            field, _, value = str(condition).partition("=")
            is_name = field != condition.field and field in names
            where.append(Condition(field, condition.values or (value,)) if is_name else condition)
        return replace(self, keys=keys, where=tuple(where))


def parse_where(texts: list[str]) -> tuple[Condition, ...]:
    """Several `=` on one field become one condition, since they could never all hold."""
    values: dict[tuple[str, bool], list[str]] = {}
    searches = []
    for text in texts:
        if not (found := _CONDITION.fullmatch(text)):
            raise CallError(f"{quote(text)} is not like metric_name=http_reqs or 'path~^/api/'")
        field, negated, sign, value = found.groups()
        if sign == "=":
            values.setdefault((field, bool(negated)), []).append(value)
            continue
        try:
            with warnings.catch_warnings(action="error"):  # as for [[:alpha:]], which re misreads
                searches.append(Condition(field, (), re.compile(value), bool(negated)))
        except (re.error, OverflowError, Warning) as error:
            raise CallError(f"{quote(value)} is not a regular expression: {error}") from None
    equal = (Condition(field, tuple(some), None, no) for (field, no), some in values.items())
    return (*equal, *searches)
