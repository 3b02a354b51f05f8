"""The directives that give nginx the same requests and the same clients as replay had."""

import re
from collections.abc import Iterator

from answerkey.errors import quote
from answerkey_tools.replay.reading.addresses import MOST_HOPS, PRIVATE, Proxies
from answerkey_tools.replay.reading.clients import NO_KEY
from answerkey_tools.replay.reading.fields import letters, means
from answerkey_tools.replay.reading.options import Condition
from answerkey_tools.replay.reading.requests import normalised
from answerkey_tools.replay.traces import Trace

_OWN_NAME = re.compile(r"(?:http|arg|cookie)_\w+|uri|request|request_uri|args|scheme", re.ASCII)
_VARIABLES = {"path": "$uri", "csuristem": "$uri", "url": "$request_uri", "host": "$host"}
_VARIABLES |= {"referer": "$http_referer", "remoteuser": "$remote_user"}
_HEADERS = {"cfconnectingip": "CF-Connecting-IP", "realip": "X-Real-IP"}


class Scope:
    """The zone's `key`, which is empty for a request that --where left out: nginx passes those."""

    def __init__(self, trace: Trace, key: str | None) -> None:
        self._trace, self.notes, self.warnings = trace, list[str](), list[str]()
        self._forwarded: list[str] = []
        carried = [condition for condition in trace.options.where if self._can_carry(condition)]
        names = [name for name in [key, *(one.field for one in carried)] if name is not None]
        self._forwarded = [name for name in names if trace.is_forwarded(name)]
        self.directives = list(self._realip()) if self._forwarded else []
        self.key = "all" if key is None else self._key(key)
        for number, condition in enumerate(carried, 1):
            inside, outside = ('""', self.key) if condition.negated else (self.key, '""')
            self.key, variable = f"$replay_{number}", self._variable(condition.field)
            cases = f"{_quoted('~' + _pattern(condition, variable))} {inside}; default {outside};"
            self.directives.append(f"map {variable} {self.key} {{ {cases} }}")

    def _can_carry(self, condition: Condition) -> bool:
        name, has_query = condition.field, any("?" in value for value in condition.values)
        if self._variable(name) not in {None, "$uri" if has_query else None}:
            return True
        self.warnings.append(
            f"nginx's settings cannot choose requests by {quote(name)}, so it would also count "
            "any that --where left out"
        )
        return False

    def _key(self, name: str) -> str:
        variable = self._variable(name)
        if variable == "$remote_addr":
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
        if self._trace.is_address(name):
            is_peer = self._forwarded and name not in self._forwarded
            return "$realip_remote_addr" if is_peer else "$remote_addr"
        if means(name, "method") or means(name, "agent"):
            return "$request_method" if means(name, "method") else "$http_user_agent"
        if name == "user" and any("combined" in form.format for form in self._trace.forms):
            return "$remote_user"
        return f"${name}" if _OWN_NAME.fullmatch(name) else _VARIABLES.get(letters(name))

    def _realip(self) -> Iterator[str]:
        origins = [self._trace.origins[name] for name in self._forwarded]
        hops = list(dict.fromkeys(hop for origin in origins for hop in origin.proxies.hops))
        trusted: list[object] = [*self._trace.options.proxies]
        if len(hops) > MOST_HOPS:
            self.warnings.append(
                f"requests came through more than {MOST_HOPS} public proxies, which nginx would "
                "take for the clients: give their networks with --proxy"
            )
        elif hops:
            self.notes.append(
                "Check that the public addresses above are your own proxies, since a client can "
                "forge the header. --proxy names them."
            )
        yield from (f"set_real_ip_from {one};" for one in trusted or [*PRIVATE, *hops[:MOST_HOPS]])
        field = letters(next(iter(origins[0].fields)))
        header = next((_HEADERS[end] for end in _HEADERS if field.endswith(end)), "X-Forwarded-For")
        yield from (f"real_ip_header {header};", "real_ip_recursive on;")


def _pattern(condition: Condition, variable: str | None) -> str:
    """Always a regular expression, since a map ignores the case of a plain value."""
    if condition.pattern:
        return condition.pattern.pattern
    spell = normalised if variable == "$uri" else Proxies(()).client
    values = (
        "-?" if value in {"", NO_KEY} else re.escape(spell(value)) for value in condition.values
    )
    return rf"^(?:{'|'.join(values)})\z"


def _quoted(text: str) -> str:
    """nginx takes one backslash of each two. What is not printable goes as its bytes."""

    def spelt(char: str) -> str:
        given = char.encode(errors="surrogateescape")
        return char if char.isprintable() else "".join(f"\\x{byte:02x}" for byte in given)

    text = re.sub(
        r"\\(.)|.", lambda m: m[0] if m[0].isprintable() else spelt(m[0][-1]), text, flags=re.DOTALL
    )
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
