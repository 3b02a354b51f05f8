"""The values that --key and --where see: a path as nginx has it, and an address in one spelling."""

import re
from dataclasses import replace
from functools import lru_cache, partial

from answerkey_tools.replay.reading import requests
from answerkey_tools.replay.reading.addresses import NO_KEY, find_client, parse_address
from answerkey_tools.replay.reading.fields import Field, Fields, bare_name, is_name_for
from answerkey_tools.replay.reading.options import Options

# A server's port tells it from another, where a client's means nothing.
SERVER_FIELD = re.compile(r"upstream|server|backend|target|dest|local|^(?:http)?host|authority")


class FieldUse:
    """What the settings must know of a field that a key or a condition names, over all files."""

    def __init__(self) -> None:
        self.fields, self.sample = list[str](), list[str]()
        self.is_address = False
        self.is_forwarded = False  # nginx would find this address in a proxy's header

    def note(self, field: Field, fields: Fields, options: Options) -> None:
        self.fields = list(dict.fromkeys([*self.fields, field.name]))
        self.sample = list(filter(None, cells := fields.sample(field)))
        values = [field.trim(cell or "") for cell in cells]
        given = set(values) - {"", NO_KEY}
        if SERVER_FIELD.search(bare_name(field.name)) or not all(map(parse_address, given)):
            return
        if not (given or is_name_for(field.name, "ip")):
            return
        self.is_address = True
        peer = find_peer(fields)
        is_peer = peer is not None and values == [
            parse_address(c or "") for c in fields.sample(peer)
        ]
        is_header = is_name_for(field.name, "forwarded")
        if fields.records.is_proxy or (is_header and options.proxies) or (given and not is_peer):
            self.is_forwarded = True


def resolve_field(name: str, fields: Fields, options: Options, may_come_later: bool) -> Field:
    """`ip` looks through trusted proxies, wherever the log has their header."""
    meaning = name.casefold()
    header = fields.find("forwarded") if meaning == "ip" and options.trusted else None
    field = header or fields.named(name, may_come_later)
    if is_name_for(field.name, "forwarded") and field in fields.listed:
        peer = (fields.find("ip") if header else None) or find_peer(fields)
        if peer:
            field = Field(field.name, field.sources + peer.sources, _with_peer)
    if SERVER_FIELD.search(bare_name(name)):
        return field
    if meaning == "path":
        return replace(field, trim=lru_cache(1 << 14)(requests.normalise_path))
    if is_name_for(name, "agent"):
        return replace(field, trim=lru_cache(1 << 14)(requests.unescape))
    return replace(field, trim=lru_cache(1 << 14)(partial(find_client, options.trusted)))


def find_peer(fields: Fields) -> Field | None:
    """The address that the request came from, which may be a proxy's."""
    return fields.find("peer") or fields.find("ip")


def _with_peer(forwarded: str | None, peer: str | None) -> str | None:
    """Every address that a request passed, from the first."""
    if not forwarded or forwarded == NO_KEY:
        return peer or forwarded
    return f"{forwarded}, {peer}" if peer else forwarded
