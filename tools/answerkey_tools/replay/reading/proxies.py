"""Stops where a key may be a proxy's address, and names the option that finds the client."""

from answerkey.errors import InputError
from answerkey.quoting import printable, quote
from answerkey_tools.replay.reading import addresses
from answerkey_tools.replay.reading.addresses import is_in_networks, is_public, parse_address
from answerkey_tools.replay.reading.fields import Field, Fields, bare_name, is_name_for
from answerkey_tools.replay.reading.keys import SERVER_FIELD, find_peer, resolve_field
from answerkey_tools.replay.reading.options import Options

_FREE_TEXT = ("path", "agent", "referer", "message")


def ask_if_key_is_a_proxy(fields: Fields, name: str, key: Field, options: Options) -> None:
    """Asks where the key is a proxy's address, and the log has the client's."""
    clients = [parse_address(key.normalise(text)) for text in fields.sample_texts(key)[:200]]
    if not options.trusted or not any(clients) or SERVER_FIELD.search(bare_name(key.name)):
        return
    if options.proxies is None and fields.find("forwarded"):
        _ask_if_proxy_is_public(fields, options)
    for field in fields.listed:
        is_text = any(is_name_for(field.name, standard) for standard in _FREE_TEXT)
        if field.name in key.sources or is_text or SERVER_FIELD.search(bare_name(field.name)):
            continue
        pairs = list(zip(clients, fields.sample_texts(field), strict=False))
        if name.casefold() in {"ip", "forwarded"} and is_name_for(field.name, "forwarded"):
            named = [(ip, addresses.find_client(options.trusted, text)) for ip, text in pairs]
            others = [other for ip, other in named if other != ip and is_public(other)]
            if 10 * len(others) >= len(clients):
                both = f"{quote(key.name)} and {quote(field.name)} name different clients"
                raise InputError(f"{both}: give the one that your own proxy writes as --key")
        proxies = [ip for ip, text in pairs if ip and _hides_client(ip, field, text, options)]
        if 10 * len(proxies) >= len(clients):
            fault = f"{quote(key.name)} is a proxy's address, such as {proxies[0]}"
            option = f"--key {printable(field.name)}"
            raise InputError(f"{fault}: for the clients behind it give {option}, or --proxy none")


def ask_if_no_client_is_left(name: str, clients: list[str], options: Options) -> None:
    """Asks where, in the whole trace, the key is always empty or always one of --proxy."""
    if clients == [addresses.NO_KEY] and name.casefold() in {"ip", "forwarded"}:
        raise InputError(f"no line has a client in {quote(name)}: give another --key")
    proxies = options.proxies if options.proxies != addresses.PRIVATE_NETWORKS else None
    if proxies and all(parse_address(key) and is_in_networks(key, proxies) for key in clients):
        fault = f"each {quote(name)} is a proxy's address"
        raise InputError(f"{fault}: name the forwarded one with --key, or give --proxy none")


def _hides_client(peer: str, field: Field, text: str, options: Options) -> bool:
    """Says whether `peer` is a trusted proxy, and the field's text names a client behind it."""
    if not is_in_networks(peer, options.trusted):
        return False
    others = {hop for chain in addresses.find_address_lists(text) for hop in chain.split(", ")}
    others.discard(peer)
    if is_name_for(field.name, "forwarded"):
        return bool(others)
    return any(not is_in_networks(address, options.trusted) for address in others)


def _ask_if_proxy_is_public(fields: Fields, options: Options) -> None:
    """A client or two may forge a header. Many addresses, or nearly all requests, mean a proxy."""
    field = resolve_field("ip", fields, options)
    pairs = [(field.normalise(text), text) for text in fields.sample_values(field)]
    public = [(client, text) for client, text in pairs if is_public(client)]
    relays = [  # These public addresses have forwarded for another public address.
        client
        for client, text in public
        if any(hop != client and is_public(hop) for hop in addresses.parse_forwarded_list(text))
    ]
    peer = find_peer(fields)
    peers = set(map(parse_address, fields.sample_texts(peer))) if peer else set()
    relaying_peers = peers.intersection(relays)
    share = len(relays) / max(len(public), 1)
    # A single relay behind a private proxy looks just like one client that forges the header.
    is_peer_or_several = relaying_peers or len(set(relays)) > 1
    if (share >= 0.9 and is_peer_or_several) or (share >= 0.1 and len(relaying_peers) > 2):
        raise InputError(
            f"the requests were forwarded by public addresses, such as {relays[0]}: give your "
            "proxies' networks as --proxy, or --proxy private if these are the clients"
        )
