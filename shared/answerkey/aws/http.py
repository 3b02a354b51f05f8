"""The REST API of one problem."""

import json
import re
import zlib
from typing import Any

import pybase64
from aws_lambda_powertools.event_handler import APIGatewayRestResolver, Response

from answerkey.aws import errors
from answerkey.aws.bodies import from_json, to_json
from answerkey.aws.calls import OPERATIONS, Fields, decode_base64, note_call, perform
from answerkey.aws.errors import RESULT_LIMIT, TooLargeError
from answerkey.errors import InputError
from answerkey.problems import Problem

_JSON = "application/json"
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)


class Api:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.router = APIGatewayRestResolver()
        self.methods: dict[str, str] = {}
        for operation in OPERATIONS:
            self._route(operation)
        self.router.not_found(self._no_route)

    def __call__(self, event: dict[str, Any], context: Any) -> dict[str, Any]:
        # A custom domain's base path is in `path` but not in `resource`.
        if event.get("resource") in self.methods and event["path"].endswith(event["resource"]):
            event = {**event, "path": event["resource"]}
        response = self.router.resolve(event, context)
        response["isBase64Encoded"] = "Content-Encoding" in response["multiValueHeaders"]
        return response

    def _route(self, operation: str) -> None:
        base = f"/{self.problem.name}"
        method, path = ("GET", base) if operation == "describe" else ("POST", f"{base}/{operation}")
        self.methods[path] = method
        self.router.route(path, method)(lambda: self._call(operation))

    def _call(self, operation: str) -> Response[str]:
        try:
            response = self._answer(operation)
        except InputError as error:
            note_call(self.problem, "http", error)
            return _refusal(errors.status_of(error), errors.document_of(error))
        note_call(self.problem, "http")
        return response

    def _answer(self, operation: str) -> Response[str]:
        as_json = self._header("content-type").lower().split(";")[0].strip() == _JSON
        result = perform(
            self.problem, operation, {} if operation == "describe" else self._fields(as_json)
        )
        if isinstance(result, dict):
            return self._success(_JSON, json.dumps(result).encode())
        if as_json:
            result = to_json(result)
        return self._success(_JSON if as_json else "text/plain; charset=utf-8", result)

    def _fields(self, as_json: bool) -> Fields:
        event = self.router.current_event
        text, query = event.body or "", event.query_string_parameters
        body = decode_base64(text, "the body") if event.is_base64_encoded else text
        place: Fields = {name: query[name] for name in ("case", "at") if name in query}
        return {**(from_json(body) if as_json else {"input": body}), **place}

    def _success(self, content_type: str, body: bytes) -> Response[str]:
        """Packs the body here, not in the resolver, so that its final size can be checked."""
        headers = {"Vary": "Accept-Encoding"}
        if _ACCEPTS_GZIP.search(self._header("accept-encoding")):
            headers["Content-Encoding"] = "gzip"
            body = pybase64.b64encode(zlib.compress(body, level=1, wbits=31))
        if len(body) > RESULT_LIMIT or not errors.fits(text := body.decode()):
            raise TooLargeError(self.problem.name)
        return Response(200, content_type, text, headers)

    def _no_route(self, _: Exception) -> Response[str]:
        if method := self.methods.get(self.router.current_event.path.rstrip("/")):
            return _refusal(405, errors.document(405, f"use {method} here"), Allow=method)
        routes = ", ".join(f"{method} {path}" for path, method in self.methods.items())
        return _refusal(404, errors.document(404, f"no such route: choose from {routes}"))

    def _header(self, name: str) -> str:
        return self.router.current_event.headers.get(name) or ""


def _refusal(status: int, document: dict[str, object], **headers: str) -> Response[str]:
    return Response(status, "application/problem+json", json.dumps(document), headers)
