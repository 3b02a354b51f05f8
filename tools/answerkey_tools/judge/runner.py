"""Runs a user's command under a time limit and an output cap, and leaves nothing running."""

import ctypes
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from answerkey_tools.errors import CallError
from answerkey_tools.judge.stress import Failure

_MOST_ERROR_OUTPUT = 256 << 20
_PR_SET_CHILD_SUBREAPER = 36


class Command:
    def __init__(self, words: list[str], seconds: float) -> None:
        if os.name != "posix":
            raise CallError("stress needs Linux or macOS; on Windows, use WSL")
        if sys.platform == "linux":  # orphans become our children, even if they leave the group
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        for stop in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(stop, signal.default_int_handler)
        self.words, self.seconds = words, seconds

    def __call__(self, data: bytes, cap: int) -> bytes | Failure:
        # Files, not pipes: nothing can block, whatever the command reads or leaves open.
        with (
            tempfile.TemporaryFile() as given,
            tempfile.TemporaryFile() as output,
            tempfile.TemporaryFile() as errors,
        ):
            given.write(data)
            given.seek(0)
            child = subprocess.Popen(
                self.words, stdin=given, stdout=output, stderr=errors, start_new_session=True
            )
            try:
                failure = self._watch(child, {output: cap, errors: _MOST_ERROR_OUTPUT})
            finally:
                _end_all(child)
            if failure:
                return failure
            if child.returncode:
                errors.seek(max(_size(errors) - 300, 0))
                last_words = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
                return Failure(f"crash ({_cause(child.returncode)})", last_words)
            output.seek(0)
            return output.read()

    def _watch(self, child: subprocess.Popen[bytes], caps: dict[IO[bytes], int]) -> Failure | None:
        deadline = time.monotonic() + self.seconds
        while True:
            ended = child.poll() is not None
            for file, cap in caps.items():
                if _size(file) > cap:
                    return Failure("too much output", f"more than {cap} bytes")
            if ended:
                return None
            if time.monotonic() > deadline:
                return Failure("timeout", f"still running after {self.seconds:g} s")
            time.sleep(0.001)


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _cause(code: int) -> str:
    return f"exit code {code}" if code > 0 else signal.strsignal(-code) or f"signal {-code}"


def _end_all(child: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL)
    child.wait()
    adopted = Path(f"/proc/self/task/{os.getpid()}/children")
    while orphans := list(map(int, adopted.read_text().split())) if adopted.exists() else []:
        for orphan in orphans:
            os.kill(orphan, signal.SIGKILL)
            os.waitpid(orphan, 0)
