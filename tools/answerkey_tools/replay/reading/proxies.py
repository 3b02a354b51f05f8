"""Stops where a key may be a proxy's address, and names the option that finds the client."""

from functools import partial

from answerkey.errors import InputError
from answerkey.quoting import printable, quote
from answerkey_tools.replay.reading import addresses
from answerkey_tools.replay.reading.fields import Field, Fields, bare_name, is_name_for
from answerkey_tools.replay.reading.keys import SERVER_FIELD, find_peer, resolve_field
from answerkey_tools.replay.reading.options import Options

_FREE_TEXT = ("path", "agent", "referer", "message")


def ask_if_key_is_a_proxy(fields: Fields, name: str, key: Field, options: Options) -> None:
    """Asks where the key is a proxy's address, and the log has the client's."""
    clients = [addresses.parse_address(key.trim(cell or "")) for cell in fields.sample(key)[:200]]
    if not options.trusted or not any(clients) or SERVER_FIELD.search(bare_name(key.name)):
        return
    if options.proxies is None and fields.find("forwarded"):
        _ask_if_proxy_is_public(fields, options)
    for field in fields.listed:
        is_text = any(is_name_for(field.name, usual) for usual in _FREE_TEXT)
        if field.name in key.sources or is_text or SERVER_FIELD.search(bare_name(field.name)):
            continue
        if name.casefold() in {"ip", "forwarded"} and is_name_for(field.name, "forwarded"):
            sent = map(partial(addresses.find_client, options.trusted), _texts(fields, field))
            others = [one for one, own in zip(sent, clients, strict=False) if one != own]
            if 10 * sum(map(addresses.is_public, others)) >= len(clients):
                both = f"{quote(key.name)} and {quote(field.name)} name different clients"
                raise InputError(f"{both}: give the one that your own proxy writes as --key")
        proxies = [
            client
            for client, cell in zip(clients, fields.sample(field), strict=False)
            if client and cell and _hides_a_client(client, field, cell, options)
        ]
        if 10 * len(proxies) >= len(clients):
            fault = f"{quote(key.name)} is a proxy's address, such as {proxies[0]}"
            option = f"--key {printable(field.name)}"
            raise InputError(f"{fault}: for the clients behind it give {option}, or --proxy none")


def _texts(fields: Fields, field: Field) -> list[str]:
    return [cell or "" for cell in fields.sample(field)]


def _hides_a_client(peer: str, field: Field, cell: str, options: Options) -> bool:
    if not addresses.is_in_networks(peer, options.trusted):
        return False
    others = {one for chain in addresses.find_address_lists(cell) for one in chain.split(", ")} - {
        peer
    }
    if is_name_for(field.name, "forwarded"):
        return bool(others)
    return any(not addresses.is_in_networks(one, options.trusted) for one in others)


def _ask_if_proxy_is_public(fields: Fields, options: Options) -> None:
    """A client or two may forge a header. Many addresses, or nearly all requests, mean a proxy."""
    client, peer = resolve_field("ip", fields, options, may_come_later=False), find_peer(fields)
    pairs = [(client.trim(cell), cell) for cell in filter(None, fields.sample(client))]
    public = [(one, cell) for one, cell in pairs if addresses.is_public(one)]
    chains = ((one, set(addresses.parse_forwarded_list(cell)) - {one}) for one, cell in public)
    relays = [one for one, others in chains if any(map(addresses.is_public, others))]
    peers = {addresses.parse_address(cell or "") for cell in fields.sample(peer)} if peer else set()
    share, different = len(relays) / max(len(public), 1), set(relays)
    # One such address behind a private proxy looks just like one client that forges the header.
    is_proxy_or_several = len(different) > 1 or bool(different & peers)
    if (share >= 0.9 and is_proxy_or_several) or (share >= 0.1 and len(different & peers) > 2):
        raise InputError(
            f"the requests were forwarded by public addresses, such as {relays[0]}: give your "
            "proxies' networks as --proxy, or --proxy private if these are the clients"
        )
