"""The directives that give nginx the same requests and the same clients as replay had."""

import re
from collections.abc import Iterator
from ipaddress import ip_network

from answerkey.quoting import quote
from answerkey_tools.replay.reading.addresses import NO_KEY, parse_address
from answerkey_tools.replay.reading.conditions import Condition
from answerkey_tools.replay.reading.fields import bare_name, is_name_for
from answerkey_tools.replay.reading.requests import normalise_path, unescape
from answerkey_tools.replay.traces import Trace

_OWN_NAME = re.compile(r"(?:http|arg|cookie)_\w+|request|args|scheme|host|remote_user", re.ASCII)
_NEVER_EMPTY = {"$uri", "$request_uri", "$remote_addr", "$request_method"}
_HEADERS = {"cfconnectingip": "CF-Connecting-IP", "realip": "X-Real-IP"}
_HEADERS |= {"proxyprotocoladdr": "proxy_protocol"}
# What PCRE, which nginx gives bytes, reads otherwise than Python does.
_PYTHONS_OWN = re.compile(r"[^\0-\x7f]|\(\?(?![:=!]|<[=!]|i\))|\{,|\\[uUNvxZ]")
_ONE_LETTER = re.compile(r"\\[wWdDbB]|(?<!\\)\.(?![*+]|$)")


class NginxScope:
    """The zone's `key`, which is empty for a request that --where left out: nginx passes those.

    `directives` go in the http block, and `early` ones before any rewrite. `faults` say why nginx
    cannot count the same requests, if it cannot.
    """

    def __init__(self, trace: Trace, key: str | None) -> None:
        self._trace, self.notes, self.faults = trace, list[str](), list[str]()
        self._format, self._forwarded = trace.formats[0].format, list[str]()
        carried = [condition for condition in trace.options.where if self._can_carry(condition)]
        names = [name for name in [key, *(one.field for one in carried)] if name is not None]
        self._forwarded = [name for name in names if trace.field_uses[name].is_forwarded]
        self.directives = list(self._realip()) if self._forwarded else []
        self.key = "all" if key is None else self._key(key)
        for number, condition in enumerate(carried, 1):
            self._narrow(condition, f"$replay_{number}")
        self.early = []
        if "$uri" in map(self._variable, names):
            if not carried:  # a map keeps the value that it first had
                self.directives.append(f"map $uri $replay_path {{ default {self.key}; }}")
                self.key = "$replay_path"
            self.early = [f"set $replay_key {self.key};  # above any rewrite, which changes $uri"]

    def _can_carry(self, condition: Condition) -> bool:
        name, has_query = condition.field, any("?" in value for value in condition.values)
        if self._variable(name) in {None, "$uri" if has_query else None}:
            if is_name_for(name, "status") or is_name_for(name, "path"):
                self.faults.append(f"it cannot choose requests by {quote(name)}, as --where does")
            else:  # it may only tell requests from other lines
                self.notes.append(f"Limit only the requests that --where chose by {quote(name)}.")
            return False
        pattern, sample = condition.pattern, self._trace.field_uses[name].sample
        is_foreign = not all(normalise_path(unescape(value)).isascii() for value in sample)
        if pattern and (
            odd := _PYTHONS_OWN.search(pattern) or (is_foreign and _ONE_LETTER.search(pattern))
        ):
            self.faults.append(
                f"it matches bytes, with PCRE, and may refuse or misread {quote(odd[0])} in "
                f"{quote(pattern)}: keep to plain ASCII and [^/], or use ="
            )
        return True

    def _narrow(self, condition: Condition, result: str) -> None:
        inside, outside = ('""', self.key) if condition.negated else (self.key, '""')
        variable, self.key = self._variable(condition.field), result
        use = self._trace.field_uses[condition.field]
        if condition.networks and use.is_address:
            given = (
                ip_network(v, strict=False) if "/" in v else parse_address(v)
                for v in condition.values
            )
            listed = " ".join(f"{network} 1;" for network in given if network)
            self.directives.append(f"geo {variable} {result}_in {{ {listed} }}")
            variable, cases = f"{result}_in", [f"1 {inside};"]
        else:
            cases = [f"{_quoted(f'~{one}')} {inside};" for one in _patterns(condition, variable)]
        has_dashes = NO_KEY in use.sample or "json" not in self._format
        if condition.pattern and has_dashes and variable not in _NEVER_EMPTY:
            # The log has `-` where nginx has nothing.
            cases.append(f'"" {inside if condition.search(NO_KEY) else outside};')
        self.directives.append(
            f"map {variable} {result} {{ {' '.join(cases)} default {outside}; }}"
        )

    def _key(self, name: str) -> str:
        variable = self._variable(name)
        if variable == "$remote_addr":
            if not self._forwarded and self._trace.options.proxies is None:
                self.notes.append("If a proxy stands before nginx, name it with --proxy.")
            return "$binary_remote_addr"
        if not variable:
            self.notes.append(f"Replace $client with the variable that holds {quote(name)}.")
        if NO_KEY not in self._trace.keys[name].names:
            return variable or "$client"
        self.notes.append(
            "nginx does not limit an empty key, so `-` makes those requests one client, as in "
            f"the figures. To let them pass, add --where {quote(name + '!=-')}."
        )
        return NO_KEY + (variable or "$client")

    def _variable(self, name: str) -> str | None:
        use, lower = self._trace.field_uses[name], name.casefold()
        if use.is_address:
            is_peer = self._forwarded and name not in self._forwarded
            return "$realip_remote_addr" if is_peer else "$remote_addr"
        if lower == "path":
            return "$uri"
        if is_name_for(name, "path") and any(value[0] == "/" for value in use.sample):
            is_raw = re.search("url|requesturi", bare_name(name)) or "?" in "".join(use.sample)
            return "$request_uri" if is_raw else "$uri"
        if is_name_for(name, "method") or is_name_for(name, "agent"):
            return "$request_method" if is_name_for(name, "method") else "$http_user_agent"
        lower = use.fields[0].casefold()
        is_other = is_name_for(name, "status") or (is_name_for(name, "path") and lower != "request")
        return f"${lower}" if _OWN_NAME.fullmatch(lower) and not is_other else None

    def _realip(self) -> Iterator[str]:
        yield from (f"set_real_ip_from {one};" for one in self._trace.options.trusted)
        field = self._trace.field_uses[self._forwarded[0]].fields[0]
        if not (header := _header_of(field)):
            self.faults.append(f"it cannot be told to find the client in {quote(field)}")
        self.notes.append(
            f"This takes your proxy to send {header}. If nginx already has a real_ip_header, "
            "keep your own realip lines."
        )
        yield from (f"real_ip_header {header};", "real_ip_recursive on;")


def _header_of(field: str) -> str | None:
    """What nginx's real_ip_header must be, to find the address that this field has."""
    for ending, header in _HEADERS.items():
        if bare_name(field).endswith(ending):
            return header
    if bare_name(field) == "httpforwarded":  # nginx does not read its `for=`
        return None
    if is_name_for(field, "forwarded") or is_name_for(field, "ip"):
        return "X-Forwarded-For"
    found = re.fullmatch(r"http_(\w+)", field, re.ASCII)
    return found and found[1].replace("_", "-").title()


def _patterns(condition: Condition, variable: str | None) -> list[str]:
    """Always regular expressions, since a map ignores the case of a plain value."""
    if condition.pattern is not None:
        return [condition.pattern]
    spell = (
        normalise_path
        if variable == "$uri"
        else lambda value: parse_address(value) or unescape(value)
    )
    values = (
        "-?" if value in {"", NO_KEY} else re.escape(spell(value)) for value in condition.values
    )
    return [rf"^{value}\z" for value in values]


def _quoted(text: str) -> str:
    """nginx takes one backslash of each two. What is not printable goes as its bytes."""

    def spelt(char: str) -> str:
        given = char.encode(errors="surrogateescape")
        return char if char.isprintable() else "".join(f"\\x{byte:02x}" for byte in given)

    text = re.sub(
        r"\\(.)|.", lambda m: m[0] if m[0].isprintable() else spelt(m[0][-1]), text, flags=re.DOTALL
    )
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
