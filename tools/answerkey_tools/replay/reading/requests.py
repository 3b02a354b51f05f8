"""An HTTP request as logs write it, and its path as nginx matches it."""

import posixpath
import re
from urllib.parse import unquote

QUOTED = r'[^"\\]*+(?:\\.[^"\\]*+)*+'  # what stands between two quotes
METHODS = "GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|PURGE|PROPFIND|PROPPATCH|MKCOL"
REQUEST = re.compile(
    rf'(?:"(?=[A-Z]++ (?:[/*]|http|\S++ HTTP))|\b(?=(?:{METHODS}) ++"?(?:[/*]|https?://)))'
    rf'(?P<verb>[A-Z]++) ++"?(?P<url>[^\s"]++)'
    rf'(?:(?:{QUOTED}"| HTTP/\S++)? (?P<statuscode>\d{{3}})\b)?'
)
# A line's request, even one that a scanner has garbled or that stands in pairs.
REQUEST_HINT = re.compile(rf'{REQUEST.pattern}|" \d{{3}} \d|\bmethod="?(?:{METHODS})\b')
_TARGET = re.compile(r"(?:[A-Z]++ )?(?:https?://[^/?\s]*+|(?=/))([^?#]*?)(?:[?#]| HTTP/|$)")
_USUAL = re.compile(r"(?:[A-Z]++ )?((?:/(?![/.])[^/%\\# ?]*+)++)(?:\?| HTTP/|$)")
_REQUEST_LINE = re.compile(r"([A-Z][-A-Z_]*+) (\S++)")


def method_in(request_line: str | None) -> str:
    found = _REQUEST_LINE.match(request_line or "")
    return found[1] if found else "-"


def url_in(request_line: str | None) -> str:
    found = _REQUEST_LINE.match(request_line or "")
    return found[2] if found else "-"


def unescape(text: str) -> str:
    r"""nginx logs a quote, and each byte outside ASCII, as \x22."""
    escapes = r"(?:\\x[0-9A-Fa-f]{2})++"
    return re.sub(
        escapes, lambda m: unquote(m[0].replace("\\x", "%"), errors="surrogateescape"), text
    )


def normalise_path(target: str) -> str:
    """nginx's $uri: decoded, with no query, no double slash and no dot segment."""
    if found := _USUAL.match(target):
        return found[1]
    if not (found := _TARGET.match(target)):
        return target.partition("?")[0]
    path = unquote(unescape(found[1] or "/"), errors="surrogateescape")
    folder = posixpath.normpath("/" + path.lstrip("/"))
    return folder.rstrip("/") + "/" if path.endswith(("/", "/.", "/..")) else folder
