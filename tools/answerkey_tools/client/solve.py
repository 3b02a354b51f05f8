"""Solves one input through the API, or through S3 when it or its answer is too large."""

import gzip
import json
import time
import uuid

from answerkey_tools.client.stack import Stack, denied
from answerkey_tools.client.uploads import Run, refusal
from answerkey_tools.errors import CallError

_LARGEST_BODY = 4_500_000  # as base64, it stays within Lambda's 6 MiB event
_TOO_MUCH_FOR_THE_API = {413, 502, 504}


def solve(stack: Stack, problem: str, data: bytes) -> bytes:
    answer = _through_api(stack, problem, data) if len(data) <= _LARGEST_BODY else None
    return answer or Run(stack, problem, uuid.uuid4().hex).solve(data)


def _through_api(stack: Stack, problem: str, data: bytes) -> bytes | None:
    for pause in (0, 0.5, 1, 2, 4):
        time.sleep(pause)
        reply = stack.call("POST", f"/{problem}/solve", data, {"Accept-Encoding": "gzip"})
        if reply.status_code != 429:
            break
    if reply.status_code == 200:
        packed = reply.headers.get("Content-Encoding") == "gzip"
        return gzip.decompress(reply.content) if packed else reply.content
    if reply.status_code in _TOO_MUCH_FOR_THE_API:
        return None
    if reply.status_code == 400 and "problem+json" in reply.headers.get("Content-Type", ""):
        raise refusal(json.loads(reply.content))
    if reply.status_code == 403:
        raise denied("the API")
    raise CallError(
        f"the API answered {reply.status_code}: {reply.content[:200].decode(errors='replace')}"
    )
