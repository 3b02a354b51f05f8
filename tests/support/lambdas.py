"""Calls the functions' real handlers, as Lambda would."""

import base64
import json
import runpy
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace

from tests.support.files import ROOT

CONTEXT = SimpleNamespace(aws_request_id="request-1", get_remaining_time_in_millis=lambda: 60_000)


@cache
def handler_of(name):
    return runpy.run_path(ROOT / "functions" / name.replace("-", "_") / "app.py")["handler"]


def invoke(name, event):
    return json.loads(json.dumps(handler_of(name)(json.loads(json.dumps(event)), CONTEXT)))


@dataclass
class Reply:
    status: int
    headers: dict
    body: bytes

    @classmethod
    def of(cls, result):
        body = result["body"]
        body = base64.b64decode(body) if result["isBase64Encoded"] else body.encode()
        headers = {name: value for name, [value] in result["multiValueHeaders"].items()}
        return cls(result["statusCode"], headers, body)

    def json(self):
        return json.loads(self.body)


def api_event(method, path, body=b"", headers=None, query=None):
    return {
        "resource": path,
        "path": path,
        "httpMethod": method,
        "headers": headers,
        "queryStringParameters": query,
        "requestContext": {"stage": "v1"},
        "body": base64.b64encode(body).decode() if body else None,
        "isBase64Encoded": bool(body),
    }


def request(method, path, body=b"", headers=None, query=None):
    if isinstance(body, dict):
        body, headers = (
            json.dumps(body).encode(),
            {"Content-Type": "application/json", **(headers or {})},
        )
    return Reply.of(invoke(path.split("/")[1], api_event(method, path, body, headers, query)))
