"""The REST API of one problem."""

import json
import re
import zlib

from aws_lambda_powertools.event_handler import APIGatewayRestResolver, Response
from aws_lambda_powertools.utilities.data_classes.common import BaseProxyEvent

from answerkey.aws import errors
from answerkey.aws.calls import OPERATIONS, Fields, decode_base64, log_call, perform
from answerkey.aws.errors import RESULT_LIMIT, TooLargeError
from answerkey.errors import InputError
from answerkey.problems import Problem
from answerkey.text.unpack import unpack

_JSON = "application/json"
_METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)

Reply = Response[str | bytes]


def api_for(problem: Problem) -> APIGatewayRestResolver:
    base = f"/{problem.name}"
    # A custom domain may put a base path of its own in front.
    app = APIGatewayRestResolver(strip_prefixes=[re.compile(rf".*(?={base}(/|$))")])

    def add_route(method: str, path: str, operation: str) -> None:
        @app.route(path, _METHODS)  # with one method, the resolver would answer 404 to the others
        def call() -> Reply:
            if app.current_event.http_method != method:
                return _error_reply(405, f"use {method} here", Allow=method)
            reply = _answer(problem, operation, app.current_event)
            log_call(problem, "http")
            return reply

    add_route("GET", base, "describe")
    posted = [operation for operation in OPERATIONS if operation != "describe"]
    for operation in posted:
        add_route("POST", f"{base}/{operation}", operation)

    def refuse(error: InputError) -> Reply:
        log_call(problem, "http", error)
        document = json.dumps(errors.document_of(error))
        return Response(errors.status_of(error), errors.CONTENT_TYPE, document)

    routes = f"use GET {base}, or POST {base}/ and one of {', '.join(posted)}"
    app.exception_handler(InputError)(refuse)
    app.not_found(lambda _: _error_reply(404, f"no such route: {routes}"))
    return app


def _answer(problem: Problem, operation: str, event: BaseProxyEvent) -> Reply:
    as_json = (event.headers.get("content-type") or "").lower().split(";")[0].strip() == _JSON
    result = perform(problem, operation, {} if operation == "describe" else _fields(event, as_json))
    if isinstance(result, dict):
        content_type, body = _JSON, json.dumps(result).encode()
    elif as_json:  # an answer has nothing to escape but its line breaks
        content_type, body = _JSON, b'{"output": "%b"}' % result.replace(b"\n", b"\\n")
    else:
        content_type, body = "text/plain; charset=utf-8", result

    # The resolver's own compression is ten times slower, and hides the reply's final size.
    headers = {"Vary": "Accept-Encoding"}
    if _ACCEPTS_GZIP.search(event.headers.get("accept-encoding") or ""):
        packed = zlib.compress(body, level=1, wbits=31)
        if len(packed) * 4 // 3 <= RESULT_LIMIT:  # as base64
            return Response(200, content_type, packed, {**headers, "Content-Encoding": "gzip"})
    elif len(body) <= RESULT_LIMIT and errors.fits(text := body.decode()):
        return Response(200, content_type, text, headers)
    raise TooLargeError(problem.name)


def _fields(event: BaseProxyEvent, as_json: bool) -> Fields:
    text, query = event.body or "", event.query_string_parameters
    body = decode_base64(text, "the body") if event.is_base64_encoded else text
    place: Fields = {name: query[name] for name in ("case", "at") if name in query}
    return {**(_parse_json(unpack(body)) if as_json else {"input": body}), **place}


def _parse_json(body: bytes) -> Fields:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError(
            'the body is not a JSON object such as {"input": "..."}: '
            "to send judge text as it is, use Content-Type: text/plain"
        )
    return fields


def _error_reply(status: int, detail: str, **headers: str) -> Reply:
    document = json.dumps(errors.document(status, detail))
    return Response(status, errors.CONTENT_TYPE, document, headers)
