"""Writes the directives that make nginx count the same requests and clients as replay did."""

import re
from collections.abc import Iterator
from ipaddress import ip_network

from answerkey.quoting import quote
from answerkey_tools.replay.reading.addresses import NO_KEY, parse_address
from answerkey_tools.replay.reading.conditions import Condition
from answerkey_tools.replay.reading.fields import bare_name, is_name_for
from answerkey_tools.replay.reading.requests import normalise_path, unescape
from answerkey_tools.replay.traces import Trace

_NGINX_NAME = re.compile(r"(?:http|arg|cookie)_\w+|request|args|scheme|host|remote_user", re.ASCII)
_NEVER_EMPTY = {"$uri", "$request_uri", "$remote_addr", "$request_method"}
_HEADERS = {"cfconnectingip": "CF-Connecting-IP", "realip": "X-Real-IP"}
_HEADERS |= {"proxyprotocoladdr": "proxy_protocol"}
# nginx runs PCRE on bytes, so these patterns may mean something else there than in Python.
_NOT_AS_IN_PCRE = re.compile(r"[^\0-\x7f]|\(\?(?![:=!]|<[=!]|i\))|\{,|\\[uUNvxZ]")
_ONE_CHARACTER = re.compile(r"\\[wWdDbB]|(?<!\\)\.(?![*+]|$)")


class NginxScope:
    """`key` is the zone's key. It is empty for a request that --where left out, which nginx passes.

    `directives` go in the http block, and `before_rewrite` in the location. `faults` say why nginx
    cannot count the same requests, if it cannot.
    """

    def __init__(self, trace: Trace, key: str | None) -> None:
        self._trace = trace
        self._forwarded: list[str] = []
        self.notes: list[str] = []
        self.faults: list[str] = []
        conditions = list(filter(self._can_express, trace.options.where))
        names = [] if key is None else [key]
        names += [condition.field for condition in conditions]
        self._forwarded = [name for name in names if trace.field_uses[name].is_forwarded]
        self.directives = self._realip_directives() if self._forwarded else []
        self.key = "all" if key is None else self._zone_key(key)
        for number, condition in enumerate(conditions, 1):
            self._add_condition(condition, f"$replay_{number}")
        self.before_rewrite = []
        if "$uri" in map(self._variable, names):
            if not conditions:  # A map keeps its first value, so a rewrite cannot change the key.
                self.directives.append(f"map $uri $replay_path {{ default {self.key}; }}")
                self.key = "$replay_path"
            line = f"set $replay_key {self.key};  # above any rewrite, which changes $uri"
            self.before_rewrite.append(line)

    def _can_express(self, condition: Condition) -> bool:
        """Says whether nginx has the condition's field, and records any fault or note."""
        name, pattern = condition.field, condition.pattern
        variable = self._variable(name)
        if not variable or (variable == "$uri" and "?" in "".join(condition.values)):
            if is_name_for(name, "status") or is_name_for(name, "path"):
                self.faults.append(f"it cannot choose requests by {quote(name)}, as --where does")
            else:  # The condition may only tell requests from other lines.
                self.notes.append(f"Limit only the requests that --where chose by {quote(name)}.")
            return False
        if not pattern:
            return True
        unsafe = _NOT_AS_IN_PCRE.search(pattern)
        sample = self._trace.field_uses[name].sample
        if not unsafe and not all(normalise_path(unescape(value)).isascii() for value in sample):
            unsafe = _ONE_CHARACTER.search(pattern)
        if unsafe:
            self.faults.append(
                f"it matches bytes, with PCRE, and may refuse or misread {quote(unsafe[0])} in "
                f"{quote(pattern)}: keep to plain ASCII and [^/], or use ="
            )
        return True

    def _add_condition(self, condition: Condition, result: str) -> None:
        """Maps the key to the variable `result`, which is empty where the condition fails."""
        if_match, otherwise = ('""', self.key) if condition.negated else (self.key, '""')
        self.key = result
        variable = self._variable(condition.field)
        use = self._trace.field_uses[condition.field]
        if condition.networks and use.is_address:
            networks = (
                ip_network(value, strict=False) if "/" in value else parse_address(value)
                for value in condition.values
            )
            entries = " ".join(f"{network} 1;" for network in networks if network)
            self.directives.append(f"geo {variable} {result}_in {{ {entries} }}")
            variable = f"{result}_in"
            cases = [f"1 {if_match};"]
        else:
            cases = [f"{_quote(f'~{text}')} {if_match};" for text in _patterns(condition, variable)]
        has_dashes = NO_KEY in use.sample or "json" not in self._trace.formats[0].format
        if condition.pattern and has_dashes and variable not in _NEVER_EMPTY:
            # The log has `-` where nginx has nothing.
            cases.append(f'"" {if_match if condition.search(NO_KEY) else otherwise};')
        cases.append(f"default {otherwise};")
        self.directives.append(f"map {variable} {result} {{ {' '.join(cases)} }}")

    def _zone_key(self, name: str) -> str:
        variable = self._variable(name)
        if variable == "$remote_addr":
            if not self._forwarded and self._trace.options.proxies is None:
                self.notes.append("If a proxy stands before nginx, name it with --proxy.")
            return "$binary_remote_addr"
        if not variable:
            self.notes.append(f"Replace $client with the variable that holds {quote(name)}.")
            variable = "$client"
        if NO_KEY not in self._trace.keys[name].names:
            return variable
        self.notes.append(
            "nginx does not limit an empty key, so `-` makes those requests one client, as in "
            f"the figures. To let them pass, add --where {quote(name + '!=-')}."
        )
        return NO_KEY + variable

    def _variable(self, name: str) -> str | None:
        """Returns the nginx variable that holds this field, if one is known."""
        use = self._trace.field_uses[name]
        if use.is_address:
            is_peer = self._forwarded and name not in self._forwarded
            return "$realip_remote_addr" if is_peer else "$remote_addr"
        if name.casefold() == "path":
            return "$uri"
        if is_name_for(name, "path") and any(value[0] == "/" for value in use.sample):
            is_raw = re.search("url|requesturi", bare_name(name)) or "?" in "".join(use.sample)
            return "$request_uri" if is_raw else "$uri"
        if is_name_for(name, "method"):
            return "$request_method"
        if is_name_for(name, "agent"):
            return "$http_user_agent"
        field = use.fields[0].casefold()
        if is_name_for(name, "status") or (is_name_for(name, "path") and field != "request"):
            return None
        return f"${field}" if _NGINX_NAME.fullmatch(field) else None

    def _realip_directives(self) -> list[str]:
        field = self._trace.field_uses[self._forwarded[0]].fields[0]
        header = _realip_header(field)
        if not header:
            self.faults.append(f"it cannot be told to find the client in {quote(field)}")
        self.notes.append(
            f"This takes your proxy to send {header}. If nginx already has a real_ip_header, "
            "keep your own realip lines."
        )
        trusted = [f"set_real_ip_from {network};" for network in self._trace.options.trusted]
        return [*trusted, f"real_ip_header {header};", "real_ip_recursive on;"]


def _realip_header(field: str) -> str | None:
    """Returns the real_ip_header with which nginx finds the address that this field has."""
    for ending, header in _HEADERS.items():
        if bare_name(field).endswith(ending):
            return header
    if bare_name(field) == "httpforwarded":  # nginx cannot read the Forwarded header's `for=`.
        return None
    if is_name_for(field, "forwarded") or is_name_for(field, "ip"):
        return "X-Forwarded-For"
    match = re.fullmatch(r"http_(\w+)", field, re.ASCII)
    return match[1].replace("_", "-").title() if match else None


def _patterns(condition: Condition, variable: str | None) -> Iterator[str]:
    """Yields regular expressions even for plain values, whose case a map would ignore."""
    if condition.pattern is not None:
        yield condition.pattern
    for value in condition.values:
        if value in {"", NO_KEY}:
            yield r"^-?\z"
        elif variable == "$uri":
            yield rf"^{re.escape(normalise_path(value))}\z"
        else:
            yield rf"^{re.escape(parse_address(value) or unescape(value))}\z"


def _quote(pattern: str) -> str:
    """Doubles each backslash, as nginx needs, and writes unprintable characters as their bytes."""

    def spell(match: re.Match[str]) -> str:
        if match[0].isprintable():
            return match[0]
        return "".join(f"\\x{byte:02x}" for byte in match[0][-1].encode(errors="surrogateescape"))

    pattern = re.sub(r"\\.|.", spell, pattern, flags=re.DOTALL)
    return '"' + pattern.replace("\\", "\\\\").replace('"', '\\"') + '"'
