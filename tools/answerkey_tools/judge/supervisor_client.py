"""Starts a supervisor process, sends it requests and reads its replies."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from answerkey_tools.errors import CallError
from answerkey_tools.judge.sandbox.backend import Backend

_START = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from answerkey_tools.judge.supervisor import main; main(*sys.argv[2:])"
)


class Supervisor:
    def __init__(self, sandbox: Backend | None) -> None:
        if os.name != "posix":
            raise CallError("running solutions needs Linux or macOS; on Windows, use WSL")
        backend_args = [sandbox.name, str(sandbox.version)] if sandbox else []
        self.process = subprocess.Popen(
            [sys.executable, "-BISc", _START, Path(__file__).parents[2], *backend_args],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C must not stop the supervisor before it cleans up.
        )
        assert self.process.stdin
        assert self.process.stdout
        self.requests, self.replies = self.process.stdin, self.process.stdout

    def close(self) -> None:
        with suppress(BrokenPipeError):
            self.requests.close()
        self.process.wait()

    def fileno(self) -> int:
        return self.replies.fileno()

    def start_run(self, **request: object) -> None:
        self._send(json.dumps(request).encode())

    def stop(self) -> None:
        """Stops the current run, unless it has ended. The run's reply still comes."""
        self._send(b"")

    def read_reply(self) -> dict[str, Any]:
        """Waits for a run's reply. Raises OSError if the program could not be started."""
        if not (line := self.replies.readline()):
            raise CallError("the process that watches the solution was killed")
        reply: dict[str, Any] = json.loads(line)
        if "error" in reply:
            raise OSError(*reply["error"])
        return reply

    def _send(self, line: bytes) -> None:
        with suppress(BrokenPipeError):  # `read_reply` reports a supervisor that is gone.
            self.requests.write(line + b"\n")
            self.requests.flush()
