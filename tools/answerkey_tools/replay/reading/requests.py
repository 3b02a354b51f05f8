"""An HTTP request as logs write it, and its path as nginx matches it."""

import posixpath
import re
from urllib.parse import unquote

QUOTED = r'[^"\\]*+(?:\\.[^"\\]*+)*+'  # what stands between two quotes
_METHODS = "GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS"
REQUEST = re.compile(
    rf'(?:"(?=[A-Z]++ (?:[/*]|http))|\b(?=(?:{_METHODS}) ++"?(?:/|http)))'
    rf'(?P<method>[A-Z]++) ++"?(?P<url>[^\s"]++)'
    rf'(?:(?:{QUOTED}"| HTTP/\S++)? (?P<status>\d{{3}})\b)?'
)
_TARGET = re.compile(r"(?:[A-Z]++ )?(?:https?://[^/?\s]*+|(?=/))([^?#]*?)(?:[?#]| HTTP/|$)")
_UNUSUAL = re.compile(r"[%\\]|/[/.]")


def normalised(target: str) -> str:
    """nginx's $uri: decoded, with no query, no double slash and no dot segment."""
    if not (found := _TARGET.match(target)):
        return target.partition("?")[0]
    if not _UNUSUAL.search(path := found[1] or "/"):
        return path
    path = unquote(path.replace("\\x", "%"), errors="surrogateescape")  # nginx logs \xD0
    folder = posixpath.normpath("/" + path.lstrip("/"))
    return folder.rstrip("/") + "/" if path.endswith(("/", "/.", "/..")) else folder
