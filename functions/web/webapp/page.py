"""Serves the page's files. They are the same for everyone, and need no token."""

import hashlib
import os
from functools import cache
from pathlib import Path

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.exceptions import NotFoundError

from answerkey.aws.http import Reply
from webapp import jobs

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' {}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)


@cache
def _files() -> dict[str, str]:
    paths = Path(__file__).with_name("static").iterdir()
    return {path.name: path.read_text("utf-8") for path in paths if path.suffix in _TYPES}


def serve(name: str, cached_as: str | None) -> Reply:
    if (text := _files().get(name)) is None:
        raise NotFoundError
    headers = {
        "Content-Security-Policy": _POLICY.format(jobs.origin_of(os.environ["LINK_BUCKET"])),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",  # the browser asks each time, so a deploy shows at once
        "ETag": f'"{hashlib.sha256(text.encode()).hexdigest()[:32]}"',
    }
    fresh = cached_as == headers["ETag"]
    content_type = f"{_TYPES[Path(name).suffix]}; charset=utf-8"
    return Response(304 if fresh else 200, content_type, "" if fresh else text, headers)
