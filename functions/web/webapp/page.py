"""Serves the page. It is the same for everyone, and needs no token."""

import hashlib
import os
from functools import cache
from pathlib import Path

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.exceptions import NotFoundError

from answerkey.aws.http import Reply
from webapp import jobs
from webapp.bundle import bundle
from webapp.catalogue import module_for

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src {scripts}; style-src {styles}; img-src data:; "
    "connect-src 'self' {bucket}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)


@cache
def _site() -> tuple[dict[str, str], str]:
    """The files and their policy. `index.html` holds all the others, which keep their addresses."""
    paths = Path(__file__).with_name("static").iterdir()
    files = {path.name: path.read_text("utf-8") for path in paths if path.suffix in _TYPES}
    files["catalogue.js"] = module_for("".join(files.values()))
    whole, bucket = bundle(files), jobs.origin_of(os.environ["LINK_BUCKET"])
    policy = _POLICY.format(scripts=whole.scripts, styles=whole.styles, bucket=bucket)
    return files | {"index.html": whole.html}, policy


def serve(name: str, cached_as: str | None) -> Reply:
    files, policy = _site()
    if (text := files.get(name)) is None:
        raise NotFoundError
    headers = {
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",  # the browser asks each time, so a deploy shows at once
        "ETag": f'"{hashlib.sha256(text.encode()).hexdigest()[:32]}"',
    }
    fresh = cached_as == headers["ETag"]
    content_type = f"{_TYPES[Path(name).suffix]}; charset=utf-8"
    return Response(304 if fresh else 200, content_type, "" if fresh else text, headers)
