"""Parses an HTTP request as logs write it, and normalises its path as nginx does."""

import posixpath
import re
from urllib.parse import unquote

QUOTED = r'[^"\\]*+(?:\\.[^"\\]*+)*+'  # This matches the text between two quotes.
METHODS = "GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|PURGE|PROPFIND|PROPPATCH|MKCOL"
REQUEST = re.compile(
    rf'(?:"(?=[A-Z]++ (?:[/*]|http|\S++ HTTP))|\b(?=(?:{METHODS}) ++"?(?:[/*]|https?://)))'
    rf'(?P<verb>[A-Z]++) ++"?(?P<url>[^\s"]++)'
    rf'(?:(?:{QUOTED}"| HTTP/\S++)? (?P<statuscode>\d{{3}})\b)?'
)
# This finds a request in a line, even if a scanner has garbled it, or it is in `name=value` pairs.
REQUEST_HINT = re.compile(rf'{REQUEST.pattern}|" \d{{3}} \d|\bmethod="?(?:{METHODS})\b')
_TARGET = re.compile(r"(?:[A-Z]++ )?(?:https?://[^/?\s]*+|(?=/))([^?#]*?)(?:[?#]| HTTP/|$)")
_PLAIN_TARGET = re.compile(r"(?:[A-Z]++ )?((?:/(?![/.])[^/%\\# ?]*+)++)(?:\?| HTTP/|$)")
_REQUEST_LINE = re.compile(r"(?P<method>[A-Z][-A-Z_]*+) (?P<url>\S++)")


def request_line_part(part: str, request_line: str | None) -> str:
    match = _REQUEST_LINE.match(request_line or "")
    return match[part] if match else "-"


def unescape(text: str) -> str:
    r"""Undoes nginx's logging of a quote, and of each byte outside ASCII, in the style of \x22."""
    escapes = r"(?:\\x[0-9A-Fa-f]{2})++"
    return re.sub(
        escapes, lambda run: unquote(run[0].replace("\\x", "%"), errors="surrogateescape"), text
    )


def normalise_path(target: str) -> str:
    """Returns nginx's $uri: decoded, with no query, no double slash and no dot segment."""
    if match := _PLAIN_TARGET.match(target):
        return match[1]
    match = _TARGET.match(target)
    if not match:
        return target.partition("?")[0]
    path = unquote(unescape(match[1] or "/"), errors="surrogateescape")
    folder = posixpath.normpath("/" + path.lstrip("/"))
    return folder.rstrip("/") + "/" if path.endswith(("/", "/.", "/..")) else folder
