"""Resolves a name in --key or --where to a field, with its values normalised as nginx would."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from answerkey_tools.replay.reading import requests
from answerkey_tools.replay.reading.addresses import NO_KEY, find_client, parse_address
from answerkey_tools.replay.reading.fields import Field, Fields, bare_name, column, is_name_for
from answerkey_tools.replay.reading.options import Options

# A server's address keeps its port, which tells servers apart. A client's port means nothing.
SERVER_FIELD = re.compile(r"upstream|server|backend|target|dest|local|^(?:http)?host|authority")


@dataclass
class FieldUse:
    """The settings need these facts about a name in --key or --where, over all the files."""

    fields: tuple[str, ...] = ()  # The files have these names for it.
    sample: tuple[str, ...] = ()
    is_address: bool = False
    is_forwarded: bool = False  # nginx would find this address in a proxy's header.

    def add_file(self, field: Field, fields: Fields, options: Options) -> None:
        self.fields = tuple(dict.fromkeys([*self.fields, field.name]))
        self.sample = tuple(fields.sample_values(field))
        values = list(map(field.normalise, fields.sample_texts(field)))
        present = set(values) - {"", NO_KEY}
        if SERVER_FIELD.search(bare_name(field.name)) or not all(map(parse_address, present)):
            return
        if not (present or is_name_for(field.name, "ip")):
            return
        self.is_address = True
        peer = find_peer(fields)
        is_peer = peer and values == list(map(parse_address, fields.sample_texts(peer)))
        is_header = is_name_for(field.name, "forwarded")
        if fields.records.is_proxy or (is_header and options.proxies) or (present and not is_peer):
            self.is_forwarded = True


def resolve_field(name: str, fields: Fields, options: Options, optional: bool = False) -> Field:
    """`ip` looks through trusted proxies. An `optional` field need not be in the sample."""
    header = fields.find("forwarded") if name.casefold() == "ip" and options.trusted else None
    field = header or fields.find(name)
    if not field:
        field = column(name) if optional else fields.require(name)
    if is_name_for(field.name, "forwarded") and field in fields.listed:
        peer = (fields.find("ip") if header else None) or find_peer(fields)
        if peer:
            field = Field(field.name, field.sources + peer.sources, _with_peer)
    if SERVER_FIELD.search(bare_name(name)):
        return field
    if name.casefold() == "path":
        return replace(field, normalise=lru_cache(1 << 14)(requests.normalise_path))
    if is_name_for(name, "agent"):
        return replace(field, normalise=lru_cache(1 << 14)(requests.unescape))
    return replace(field, normalise=lru_cache(1 << 14)(partial(find_client, options.trusted)))


def find_peer(fields: Fields) -> Field | None:
    """Finds the field of the connecting address, which may be a proxy's."""
    return fields.find("peer") or fields.find("ip")


def _with_peer(forwarded: str | None, peer: str | None) -> str | None:
    """Lists every address that a request passed through, from the first."""
    if not forwarded or forwarded == NO_KEY:
        return peer or forwarded
    return f"{forwarded}, {peer}" if peer else forwarded
