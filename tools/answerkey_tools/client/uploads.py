"""Solves inputs through the stack's bucket."""

import hashlib
import json
import threading
import time
from collections.abc import Callable
from typing import Any, Self

from answerkey.aws import keys
from answerkey.errors import InputError
from answerkey_tools.client.stack import Stack
from answerkey_tools.errors import CallError

TIMEOUT_SECONDS = 30 * 60  # longer than one retry by the queue


class RemoteInputError(InputError):
    """A refusal by the stack. Its text already names the line and the case."""

    def __str__(self) -> str:
        return self.reason

    @classmethod
    def from_json(cls, document: dict[str, Any]) -> Self:
        error = cls(document["detail"], document.get("line"), document.get("case"))
        error.code = document.get("code", cls.code)  # an older stack sends none
        return error


class UploadRun:
    """The uploads of one run.

    Each key holds the run's name and the input's hash, so no result of another run or input can be
    found under it, and a resumed run knows what it has sent.
    """

    def __init__(self, stack: Stack, problem: str, name: str) -> None:
        self.stack = stack
        self.prefix = f"{keys.INPUTS}{problem}/runs/{name}/"
        self.sent = stack.etags(self.prefix)
        self.stopped = threading.Event()

    def send(self, data: bytes) -> str:
        key = self.prefix + hashlib.sha256(data).hexdigest()
        if key not in self.sent:
            self.sent[key] = self.stack.put(key, data)
        return key

    def solve(self, data: bytes, on_notice: Callable[[str], object] | None = None) -> bytes:
        """Uploads the input and waits for its answer. `on_notice` gets its notice, if any."""
        key = self.send(data)
        deadline = time.monotonic() + TIMEOUT_SECONDS
        pause = 0.05
        mismatches = 0
        while time.monotonic() < deadline:
            record = json.loads(self.stack.get(keys.record_key(key)) or "{}")
            if record.get("source_etag") == self.sent[key]:
                if record["status"] == "failed":
                    raise RemoteInputError.from_json(record["error"])
                answer = self.stack.get(keys.answer_key(key)) or b""
                if hashlib.sha256(answer).hexdigest() == record["answer_sha256"]:
                    if on_notice and "notice" in record:
                        on_notice(record["notice"])
                    return answer
                mismatches += 1
                if mismatches == 3:
                    raise InputError(
                        f"{keys.answer_key(key)} does not match its checksum: run again"
                    )
            if self.stopped.wait(pause):
                break
            pause = min(1.5 * pause, 3)
        raise CallError("the stack gave no result in time: see its alarms, then run this again")
