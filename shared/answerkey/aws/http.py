"""The REST API of one problem."""

import json
import re
import zlib
from urllib.parse import quote

from aws_lambda_powertools.event_handler import APIGatewayRestResolver, Response
from aws_lambda_powertools.utilities.data_classes.common import BaseProxyEvent

from answerkey.aws import errors
from answerkey.aws.calls import (
    OPERATIONS,
    RequestFields,
    capacity_of,
    decode_base64,
    log_call,
    perform,
)
from answerkey.aws.capacity import Capacity
from answerkey.aws.errors import RESULT_LIMIT, result_too_large
from answerkey.errors import InputError
from answerkey.problems import Problem
from answerkey.text.unpack import head, unpack

JSON, TEXT = "application/json", "text/plain; charset=utf-8"
_JUDGE_TEXT = "application/x-judge-text"  # never taken for JSON, whatever it holds
_METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
# `curl -d` and `fetch` send JSON under other content types. No judge text starts like this.
_OPENS_AS_JSON = re.compile(rb'\s*\{\s*"((input|output|answer)(_base64)?|operation|case|at)"\s*:')

Reply = Response[str | bytes]


def api_for(problem: Problem) -> APIGatewayRestResolver:
    base = f"/{problem.name}"
    # A custom domain may put a base path of its own in front.
    app = APIGatewayRestResolver(strip_prefixes=[re.compile(rf".*(?={base}(/|$))")])

    def add_route(method: str, path: str, operation: str) -> None:
        @app.route(path, _METHODS)  # with one method, the resolver would answer 404 to the others
        def call() -> Reply:
            if app.current_event.http_method != method:
                return error_reply(405, "wrong_method", f"use {method} here", Allow=method)
            reply = answer(problem, operation, app.current_event, capacity_of(app.lambda_context))
            log_call(problem, "http")
            return reply

    add_route("GET", base, "describe")
    posted = [operation for operation in OPERATIONS if operation != "describe"]
    for operation in posted:
        add_route("POST", f"{base}/{operation}", operation)

    def refuse(error: InputError) -> Reply:
        log_call(problem, "http", error)
        return refusal_reply(error)

    routes = f"use GET {base}, or POST {base}/ and one of {', '.join(posted)}"
    app.exception_handler(InputError)(refuse)
    app.not_found(lambda _: error_reply(404, "not_found", f"no such route: {routes}"))
    return app


def answer(problem: Problem, operation: str, event: BaseProxyEvent, capacity: Capacity) -> Reply:
    fields: RequestFields = {}
    as_json = False
    if operation != "describe":
        fields, as_json = fields_of(event, capacity)
    result, extras = perform(problem, operation, fields, capacity)
    del fields  # the reply's text takes the request's memory, which saves touching new pages
    if isinstance(result, dict):
        content_type, body = JSON, json.dumps(result | extras).encode()
    elif as_json:  # an answer has nothing to escape but its line breaks
        notice = f', "notice": {json.dumps(extras["notice"])}'.encode() if extras else b""
        content_type, body = JSON, b'{"output": "%b"%b}' % (result.replace(b"\n", b"\\n"), notice)
    else:
        content_type, body = TEXT, result
    reply = encode_reply(problem, content_type, body, event)
    if extras:
        reply.headers["Notice"] = quote(extras["notice"], safe=" (),`")
    return reply


def encode_reply(problem: Problem, content_type: str, body: bytes, event: BaseProxyEvent) -> Reply:
    """Returns a reply within Lambda's limit, gzipped if need be, or raises TooLargeError."""
    headers = {"Vary": "Accept-Encoding"}
    accepted = (event.headers.get("accept-encoding") or "").strip().lower()
    # The gateway compresses for most clients, after the function has stopped being billed.
    if accepted != "gzip" and len(body) <= RESULT_LIMIT:
        text = body.decode()
        if errors.fits(text):
            return Response(200, content_type, text, headers)
    if _ACCEPTS_GZIP.search(accepted):
        packed = zlib.compress(body, level=1, wbits=31)  # the resolver's level is ten times slower
        if len(packed) * 4 // 3 <= RESULT_LIMIT:  # as base64
            return Response(200, content_type, packed, {**headers, "Content-Encoding": "gzip"})
    raise result_too_large(problem.name)


def fields_of(event: BaseProxyEvent, capacity: Capacity) -> tuple[RequestFields, bool]:
    """Returns the request's fields, and whether they came as JSON."""
    text = event.body or ""
    if event.is_base64_encoded:
        body = decode_base64(text, "the body")
    else:
        body = text.encode(errors="surrogatepass")
    query = event.query_string_parameters
    position: RequestFields = {name: query[name] for name in ("case", "at") if name in query}
    content_type = (event.headers.get("content-type") or "").lower().split(";")[0].strip()
    may_be_json = content_type != _JUDGE_TEXT
    as_json = content_type == JSON or (may_be_json and bool(_OPENS_AS_JSON.match(head(body, 100))))
    fields = _parse_json(body, capacity) if as_json else {"input": body}
    return {**fields, **position}, as_json


def _parse_json(body: bytes, capacity: Capacity) -> RequestFields:
    capacity.admit_json(body)
    text = unpack(body)
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError(
            'the body is not a JSON object such as {"input": "..."}: '
            "to send judge text as it is, use Content-Type: text/plain"
        )
    return fields


def refusal_reply(error: InputError) -> Reply:
    document = json.dumps(errors.document_of(error))
    return Response(errors.status_of(error), errors.CONTENT_TYPE, document)


def error_reply(status: int, code: str, detail: str, **headers: str) -> Reply:
    document = json.dumps(errors.document(status, code, detail))
    return Response(status, errors.CONTENT_TYPE, document, headers)
