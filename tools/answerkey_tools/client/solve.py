"""Solves one input through the API, or through S3 when it or its answer is too large."""

import uuid
from urllib.parse import unquote

from answerkey_tools import console
from answerkey_tools.client.stack import Stack, connect, denied
from answerkey_tools.client.uploads import RemoteInputError, UploadRun
from answerkey_tools.errors import CallError

_LARGEST_BODY = 4_500_000  # as base64, it stays within Lambda's 6 MiB event
_TOO_MUCH_FOR_THE_API = {413, 502, 504}


def solve_remotely(stack_name: str, problem: str, data: bytes) -> bytes:
    with connect(stack_name) as stack:
        answer = _through_api(stack, problem, data) if len(data) <= _LARGEST_BODY else None
        return answer or UploadRun(stack, problem, uuid.uuid4().hex).solve(data, console.say)


def _through_api(stack: Stack, problem: str, data: bytes) -> bytes | None:
    reply = stack.call("POST", f"/{problem}/solve", data, {"Accept-Encoding": "gzip"})
    if reply.status_code == 200:
        if notice := reply.headers.get("Notice"):
            console.say(unquote(notice))
        return reply.content
    if reply.status_code in _TOO_MUCH_FOR_THE_API:
        return None
    if reply.status_code == 400 and "problem+json" in reply.headers.get("Content-Type", ""):
        raise RemoteInputError.from_json(reply.json())
    if reply.status_code == 403:
        raise denied("the API")
    raise CallError(f"the API answered {reply.status_code}: {reply.text[:200]}")
