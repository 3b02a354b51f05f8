"""Runs a program on an input under limits, and judges the run. `stress` and `grade` share it."""

import json
import math
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from answerkey.operations.compare import Difference, first_difference
from answerkey.operations.verdict import Verdict
from answerkey_tools.errors import CallError
from answerkey_tools.judge.sandbox import Sandbox

_OUT_OF_MEMORY = re.compile(r"MemoryError|std::bad_alloc|memory allocation of \d+ bytes failed")
_SANITIZER = re.compile(r"^.*(runtime error:|ERROR: AddressSanitizer)", re.MULTILINE)
_ERRORS_KEPT = 16 << 10  # bytes from the start and from the end of standard error


@dataclass(frozen=True)
class Limits:
    """`seconds` is processor time, and `tasks` counts processes and threads."""

    seconds: float = math.inf
    wall_seconds: float = math.inf
    memory_bytes: float = math.inf
    tasks: float = math.inf
    output_bytes: float = math.inf

    @classmethod
    def of_judge(cls, seconds: float, megabytes: float) -> Self:
        return cls(seconds, 3 * seconds + 1, megabytes * 2**20, tasks=64)

    def slower(self, factor: float) -> Self:
        return replace(self, seconds=factor * self.seconds, wall_seconds=factor * self.wall_seconds)


@dataclass(frozen=True)
class Program:
    """Without a sandbox it is the user's own command, run in their folder and environment."""

    command: list[str]
    sandbox: Sandbox | None = None
    runtime_bytes: int = 0  # memory that its language needs besides the limit


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    detail: str = ""
    seconds: float = 0
    memory_mib: float = 0
    cause: str = ""  # of a crash: the signal or the exit code
    errors: str = ""  # what it wrote to standard error, if it failed
    difference: Difference | None = None
    just_late: bool = False  # of a timeout: with a little more time, it was right

    @property
    def summary(self) -> str:
        return ": ".join(filter(None, (self.cause, self.detail)))


class Runner:
    """Runs one program at a time, in a supervisor process of its own."""

    def __init__(self) -> None:
        if os.name != "posix":
            raise CallError("running solutions needs Linux or macOS; on Windows, use WSL")
        self.scratch = Path(tempfile.mkdtemp(prefix="answerkey-"))
        self.streams = [self.scratch / name for name in ("input", "output", "errors")]
        self.supervisor = subprocess.Popen(
            [sys.executable, "-IS", Path(__file__).with_name("supervisor.py")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C must not stop it before it has cleaned up
        )

    def close(self) -> None:
        assert self.supervisor.stdin
        self.supervisor.stdin.close()
        self.supervisor.wait()
        shutil.rmtree(self.scratch, ignore_errors=True)

    def judge(self, program: Program, limits: Limits, data: bytes, answer: bytes) -> Result:
        result = self.run(program, replace(limits, output_bytes=2 * len(answer) + (1 << 20)), data)
        if result.verdict is not Verdict.ACCEPTED:
            return result
        difference = first_difference(answer, self.streams[1].read_bytes())
        if difference is None:
            return result
        return replace(
            result,
            verdict=difference.verdict,
            detail=str(difference),
            difference=difference,
            errors=self._errors(),
        )

    def run(self, program: Program, limits: Limits, data: bytes = b"") -> Result:
        """The verdict is `accepted` if the program ends well, whatever it prints."""
        limits = replace(limits, memory_bytes=limits.memory_bytes + program.runtime_bytes)
        for stream in self.streams:  # new files, whatever the last program did to the old ones
            stream.unlink(missing_ok=True)
        self.streams[0].write_bytes(data)
        code, used = self._supervise(program, limits)
        measured = Result(
            Verdict.ACCEPTED, "", round(used.seconds, 3), round(used.memory_bytes / 2**20, 1)
        )
        if passed := _limit_passed(limits, used):
            return replace(measured, verdict=passed[0], detail=passed[1])
        if code == 0:
            return measured
        errors = self._errors()
        if program.sandbox:
            errors = errors.replace(f"{program.sandbox.folder}/", "")
        if _OUT_OF_MEMORY.search(errors) and limits.memory_bytes < math.inf:
            return replace(measured, verdict=Verdict.MEMORY_LIMIT, detail="it ran out of memory")
        if program.sandbox and 128 < code < 128 + signal.NSIG:  # how bubblewrap reports a signal
            code = 128 - code
        cause = f"exit code {code}" if code > 0 else signal.strsignal(-code) or f"signal {-code}"
        return replace(
            measured, verdict=Verdict.CRASH, detail=last_words(errors), cause=cause, errors=errors
        )

    def _supervise(self, program: Program, limits: Limits) -> tuple[int, Limits]:
        """The exit code, and how much was used of each limit."""
        assert self.supervisor.stdin
        assert self.supervisor.stdout
        sandbox = program.sandbox
        empty = tempfile.mkdtemp(dir=self.scratch)
        request = {
            "command": sandbox.around(program.command) if sandbox else program.command,
            "folder": empty if sandbox else None,
            "environment": sandbox.environment() if sandbox else None,
            "streams": list(map(str, self.streams)),
            "limits": vars(limits),
        }
        self.supervisor.stdin.write(json.dumps(request).encode() + b"\n")
        self.supervisor.stdin.flush()
        line = self.supervisor.stdout.readline()
        shutil.rmtree(empty, ignore_errors=True)
        if not line:
            raise CallError("the process that watches the solution was killed")
        reply = json.loads(line)
        if "errno" not in reply:
            return reply["code"], Limits(**reply["used"])
        if sandbox and reply["filename"] == program.command[0]:  # such as a Windows program
            return 126, Limits(0, 0, 0, 0, 0)
        raise OSError(reply["errno"], os.strerror(reply["errno"]), reply["filename"])

    def _errors(self) -> str:
        with self.streams[2].open("rb") as file:
            start = file.read(_ERRORS_KEPT)
            file.seek(max(file.tell(), self.streams[2].stat().st_size - _ERRORS_KEPT))
            return (start + file.read()).decode(errors="replace")


def sanitizer_report(errors: str) -> list[str]:
    """The lines of a sanitizer's report up to its summary, if there is one."""
    found = _SANITIZER.search(errors)
    return errors[found.start() :].partition("\nShadow bytes")[0].splitlines() if found else []


def last_words(errors: str) -> str:
    lines = [
        line
        for line in errors.splitlines()
        if line.strip() and not line.startswith(("\tat ", "note:"))
    ]
    return (sanitizer_report(errors) or lines[-1:] or [""])[0].strip()[:300]


def _limit_passed(limits: Limits, used: Limits) -> tuple[Verdict, str] | None:
    if used.tasks > limits.tasks:
        return Verdict.CRASH, f"more than {limits.tasks:g} processes and threads"
    if used.memory_bytes > limits.memory_bytes:
        return Verdict.MEMORY_LIMIT, f"more than {limits.memory_bytes / 2**20:g} MiB"
    if used.output_bytes > limits.output_bytes:
        return Verdict.OUTPUT_LIMIT, f"more than {limits.output_bytes} bytes"
    if used.seconds > limits.seconds:
        return Verdict.TIME_LIMIT, f"more than {limits.seconds:g} s of processor time"
    if used.wall_seconds > limits.wall_seconds:
        return Verdict.TIME_LIMIT, f"still running after {limits.wall_seconds:g} s"
    return None
