"""Calls the functions' real handlers, as Lambda would."""

import base64
import json
import runpy
from dataclasses import dataclass
from functools import cache

from tests.support.files import ROOT


@dataclass
class Context:
    memory_limit_in_mb: int = 3008
    seconds: float = 900
    aws_request_id: str = "request-1"

    def get_remaining_time_in_millis(self):
        return 1000 * self.seconds


CONTEXT = Context()


@cache
def handler_of(name):
    return runpy.run_path(ROOT / "functions" / name.replace("-", "_") / "app.py")["handler"]


def invoke(name, event, context=CONTEXT):
    result = handler_of(name)(json.loads(json.dumps(event)), context)
    serialised = json.dumps(result, ensure_ascii=False).encode()  # as Lambda's runtime does
    assert len(serialised) <= 6_291_556
    return json.loads(serialised)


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
