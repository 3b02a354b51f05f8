"""Parses nginx's `log_format` and Apache's `LogFormat`, as the configuration has them."""

import re
from typing import NamedTuple

_STRING = r"""(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")"""
_COMMENT = r"#[^\n]*+"
_DIRECTIVE = re.compile(
    rf"(?P<keyword>(?i:log_?format|customlog\s++\S++)\s++)?(?P<name>[-\w]++\s++)?(?:escape=\w++\s++)?"
    rf"(?P<strings>(?:{_STRING}\s*+(?:{_COMMENT}\s*+)*+)++)(?:(?<=\"\s)\s*+[-\w]++)?\s*+;?",
    re.DOTALL,
)
_ESCAPES = {"t": "\t", "n": "\n", '"': '"', "'": "'", "\\": "\\"}
_NGINX = re.compile(r"\$(\{\w+\}|\w+)", re.ASCII)
_APACHE = re.compile(r"%[!\d,<>]*+(?:\{([^}]*+)\})?[<>]?(\^t[io]|[a-zA-Z%])")
_ADJACENT_TIMES = re.compile(r"%\{([^}]++)\}t([-.,:/T ]?)%\{(?:begin:|end:)?([^}]++)\}t")

# Apache's directives go by the names of nginx's variables.
_LETTERS = {"h": "remote_addr", "a": "remote_addr", "A": "server_addr", "u": "remote_user"}
_LETTERS |= {"r": "request", "m": "request_method", "U": "uri", "q": "query", "s": "status"}
_LETTERS |= {"b": "body_bytes_sent", "B": "body_bytes_sent", "O": "bytes_sent", "l": "ident"}
_LETTERS |= {"I": "request_length", "H": "server_protocol", "v": "server_name", "V": "host"}
_LETTERS |= {"p": "server_port", "P": "pid", "D": "duration_us", "T": "duration"}
_PREFIXES = {"i": "http_", "o": "sent_http_", "C": "cookie_", "e": "", "n": "", "x": ""}
_STRFTIME = {"[mu]sec_frac": "%f", r"(?<![\w%])[mu]?sec\b": "%s", "%F": "%Y-%m-%d"}
_STRFTIME |= {"%T": "%H:%M:%S", "%D": "%m/%d/%y", "%R": "%H:%M", "%e": "%d"}


class Variable(NamedTuple):
    name: str
    strftime: str | None = None


def parse(text: str) -> list[str | Variable]:
    """Returns literal texts and variables alternately, with a text first and last."""
    text = _unquote(text.replace("\\\n", "").strip())
    return _parse_nginx(text) if _NGINX.search(text) else _parse_apache(text)


def _unquote(text: str) -> str:
    """Takes off the directive's own words and quotes, if they were pasted too."""
    strings = [text]
    if match := _DIRECTIVE.fullmatch(text):
        tokens = re.findall(f"{_COMMENT}|({_STRING})", match["strings"])
        quoted = [token[1:-1] for token in tokens if token]
        # Without the directive, `"$a" "$b"` is a format that has quotes in it.
        if match["keyword"] or len(quoted) == 1 or match["strings"][0] == "'" or "\n" in text:
            strings = quoted
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), "".join(strings))


def _parse_nginx(text: str) -> list[str | Variable]:
    pieces = enumerate(_NGINX.split(text))
    return [Variable(piece.strip("{}").lower()) if index % 2 else piece for index, piece in pieces]


def _parse_apache(text: str) -> list[str | Variable]:
    text = _join_times(text)
    logs_end = "%{end:" in text
    if "%a" in text:  # %a is the client, so a peer's address beside it may be a proxy's.
        text = re.sub(r"%h|%\{c\}a", "%{realip_remote_addr}e", text)
    parts: list[str | Variable] = []
    literal = ""
    end = 0
    for match in _APACHE.finditer(text):
        literal += text[end : match.start()]
        end = match.end()
        if match[2] == "%":
            literal += "%"
        else:
            parts += [literal, _variable(match[1] or "", match[2], logs_end)]
            literal = ""
    return [*parts, literal + text[end:]]


def _join_times(text: str) -> str:
    """Writes out the brackets of `%t`, and joins the directives that each give a part of a time."""
    text = _APACHE.sub(lambda match: "[%{}t]" if match[0] == "%t" else match[0], text)
    while _ADJACENT_TIMES.search(text):
        text = _ADJACENT_TIMES.sub(r"%{\1\2\3}t", text)
    return text


def _variable(argument: str, letter: str, logs_end: bool) -> Variable:
    if letter == "t":
        strftime = re.sub("^(?:begin|end):?", "", argument)
        for short, full in _STRFTIME.items():
            strftime = re.sub(short, full, strftime)
        return Variable("msec") if "%s" in strftime else Variable("time", strftime or None)
    if letter in _PREFIXES:
        return Variable(_PREFIXES[letter] + argument.lower().replace("-", "_"))
    name = _LETTERS.get(letter, f"%{letter}")
    if letter == "T" and argument in {"ms", "us"}:
        name += f"_{argument}"
    # Apache logs a request's arrival by default. Only from a logged end is a duration subtracted.
    return Variable(name.replace("duration", "request_time") if logs_end else name)
