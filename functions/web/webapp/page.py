"""Serves the page, which is the same for everyone and needs no token."""

import hashlib
import os
from functools import cache
from pathlib import Path

from aws_lambda_powertools.event_handler import Response

from answerkey.aws.http import Reply
from webapp import jobs
from webapp.bundle import bundle
from webapp.catalogue import catalogue_module

_SUFFIXES = {".html", ".css", ".js", ".svg"}
_POLICY = (
    "default-src 'none'; script-src {scripts}; style-src {styles}; img-src data:; "
    "connect-src 'self' {bucket}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)


@cache
def _build_page() -> tuple[str, dict[str, str]]:
    """Returns the one document that holds all the files, and its headers."""
    paths = Path(__file__).with_name("static").iterdir()
    files = {path.name: path.read_text("utf-8") for path in paths if path.suffix in _SUFFIXES}
    files["catalogue.js"] = catalogue_module("".join(files.values()))
    page = bundle(files)
    bucket = jobs.bucket_origin(os.environ["LINK_BUCKET"])
    policy = _POLICY.format(scripts=page.script_hashes, styles=page.style_hashes, bucket=bucket)
    return (
        page.html,
        {
            "Content-Security-Policy": policy,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-cache",  # the browser asks each time, so a deploy shows at once
            "ETag": f'"{hashlib.sha256(page.html.encode()).hexdigest()[:32]}"',
        },
    )


def serve(cached_etag: str | None) -> Reply:
    html, headers = _build_page()
    status, body = (304, "") if cached_etag == headers["ETag"] else (200, html)
    return Response(status, "text/html; charset=utf-8", body, dict(headers))
