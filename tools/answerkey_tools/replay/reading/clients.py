"""The values that --key and --where see, and the numbering of clients."""

import re
from array import array
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import compress

from answerkey_tools.replay.reading import requests
from answerkey_tools.replay.reading.addresses import PLAIN, Proxies
from answerkey_tools.replay.reading.fields import Field, Fields, Record, letters, means
from answerkey_tools.replay.reading.options import Condition, Options

MAX_KEYS, MAX_KEY_TEXT = 1_000_000, 64 << 20
MAX_PATHS = 100_000
NO_KEY = "-"
_SERVERS = re.compile(r"upstream|server|backend|target|dest|local|^(?:http)?host|authority")


def resolved(fields: Fields, name: str, options: Options, proxies: Proxies) -> Field:
    """The named field, whose `trim` gives a path as nginx has it, and an address's one spelling."""
    may_be_late = name not in options.keys or bool(fields.word)
    field, peer = fields.named(name, may_be_late), peer_of(fields)
    if name.casefold() == "ip" and options.proxies:
        field = fields.find("forwarded") or field
    is_header = field in fields.listed and means(field.name, "forwarded")
    if is_header and peer:  # a request without the header comes from its client
        field = Field(field.name, _chain(field, peer))
    if name.casefold() == "path":
        return replace(field, trim=lru_cache(1 << 14)(requests.normalised))
    if is_servers(name):
        return field
    return replace(field, trim=lru_cache(1 << 14)(lambda text: proxies.client(field.trim(text))))


def peer_of(fields: Fields) -> Field | None:
    """The address that the request came from, which may be a proxy's."""
    return fields.find("peer") or fields.find("ip")


def is_servers(name: str) -> bool:
    """A server's port tells it from another, where a client's means nothing."""
    return bool(_SERVERS.search(letters(name)))


def _chain(forwarded: Field, peer: Field) -> Callable[[object], str]:
    return lambda record: f"{forwarded.get(record) or ''}, {peer.trim(peer.get(record) or '')}"


def test_of(condition: Condition, field: Field) -> Callable[[str | None], bool]:
    values = set(condition.values)
    if condition.field.casefold() in {"ip", "path"}:
        values |= {field.trim(value) for value in values if "?" not in value}

    @lru_cache(1 << 14)
    def holds(text: str | None) -> bool:
        if text is None:
            return condition.negated
        if condition.pattern:
            return bool(condition.pattern.search(field.trim(text))) != condition.negated
        return bool({text, field.trim(text) or NO_KEY} & values) != condition.negated

    return holds


def kept(sample: list[Record], fields: Fields, options: Options) -> list[Record]:
    """Those of the first records that --where keeps, or all of them if it keeps none."""
    some = sample
    for condition in (one for one in options.where if fields.find(one.field)):
        field = resolved(fields, condition.field, options, Proxies(options.proxies))
        some = list(compress(some, map(test_of(condition, field), field.of(some))))
    return some or sample


class TooManyKeysError(Exception):
    pass


class Clients(dict[str, int]):
    """Gives each client a number. Only a new or an odd spelling costs a call."""

    def __init__(self) -> None:
        self.of = array("i")  # each request's client
        self._trim, self._text = Field.trim, 0

    def add(self, field: Field, cells: list[str]) -> None:
        self._trim = field.trim
        self.of.fromlist(list(map(self.__getitem__, cells)))

    def __missing__(self, cell: str) -> int:
        name = cell if PLAIN.fullmatch(cell) else self._trim(cell) or NO_KEY
        if name not in self:
            self._text += len(name)
            if len(self) == MAX_KEYS or self._text > MAX_KEY_TEXT:
                raise TooManyKeysError(cell)
            self[name] = len(self)
        return self[name]


class Paths:
    """Counts paths in bounded memory. `lost` is the most that any count can fall short by."""

    def __init__(self) -> None:
        self.counts, self.lost = Counter[str](), 0

    def add(self, cells: list[str | None]) -> None:
        for cell, count in Counter(filter(None, cells)).items():
            self.counts[requests.normalised(cell)[:200]] += count
        if len(self.counts) > MAX_PATHS:
            kept = self.counts.most_common(MAX_PATHS // 2)
            self.counts, self.lost = Counter(dict(kept)), self.lost + kept[-1][1]
