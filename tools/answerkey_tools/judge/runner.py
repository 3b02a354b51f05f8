"""Runs a program on an input under limits, and judges the run. `stress` and `grade` share it."""

import errno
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
from answerkey_tools.judge.advice import Advice, advice_on
from answerkey_tools.judge.sandbox import Sandbox

_OUT_OF_MEMORY = re.compile(r"MemoryError|std::bad_alloc|memory allocation of \d+ bytes failed")
_SANITIZER = re.compile(r"^.*(runtime error:|ERROR: AddressSanitizer)", re.MULTILINE)
_IN_THREAD = re.compile(r"^(Exception in thread |thread .* panicked)", re.MULTILINE)
_SANITIZER_SLOWDOWN, _SANITIZER_MEMORY = 10, 8
_OUTPUT_KEPT = 4 << 10
_FULL_DISK = 8 << 20  # bytes free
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

    def for_sanitizer(self) -> Self:
        """Its checks take time and memory of their own."""
        memory = _SANITIZER_MEMORY * self.memory_bytes
        return replace(self.slower(_SANITIZER_SLOWDOWN), memory_bytes=memory)


@dataclass(frozen=True)
class Program:
    """Without a sandbox it is the user's own command, run in their folder and environment."""

    command: list[str]
    sandbox: Sandbox | None = None
    runtime_bytes: int = 0  # memory that its language needs besides the limit
    has_files: bool = False  # it also finds `input.txt` and `output.txt`
    sanitized: "Program | None" = None  # the same with checks, which must not crash either


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    detail: str = ""
    seconds: float = 0
    memory_mib: float = 0
    cause: str = ""  # of a crash: the signal or the exit code
    errors: str = ""  # what it wrote to standard error, if it failed
    output: str = ""  # the start of what it printed, if it failed
    difference: Difference | None = None
    advice: Advice | None = None
    just_late: bool = False  # of a timeout: with a little more time, it was right

    @property
    def summary(self) -> str:
        facts = ": ".join(filter(None, (self.cause, self.detail)))
        return f"{facts}. {self.advice}" if self.advice else facts


class Runner:
    """Runs one program at a time, in a supervisor process of its own."""

    def __init__(self) -> None:
        if os.name != "posix":
            raise CallError("running solutions needs Linux or macOS; on Windows, use WSL")
        self.scratch = Path(tempfile.mkdtemp(prefix="answerkey-"))
        self.streams = [self.scratch / name for name in ("input", "output", "errors")]
        self.work = self.scratch / "work"
        self.files = [self.work / "input.txt", self.work / "output.txt"]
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
        most = 2 * len(answer) + (1 << 20)
        result = self.run(program, replace(limits, output_bytes=most), data)
        output = self._output(most + 1)
        if result.verdict is Verdict.ACCEPTED and (found := first_difference(answer, output)):
            result = self._wrong(program, result, found)
        if result.verdict is not Verdict.ACCEPTED:
            advice = advice_on(result.verdict, result.errors, output, answer)
            result = replace(result, advice=advice)
        if program.sanitized and result.verdict is not Verdict.TIME_LIMIT:
            checked = self.judge(program.sanitized, limits.for_sanitizer(), data, answer)
            if checked.verdict is Verdict.CRASH:
                return replace(checked, seconds=result.seconds, memory_mib=result.memory_mib)
        return result

    def run(self, program: Program, limits: Limits, data: bytes = b"") -> Result:
        """The verdict is `accepted` if the program ends well, whatever it prints."""
        limits = replace(limits, memory_bytes=limits.memory_bytes + program.runtime_bytes)
        self._lay_out(program, data)
        code, used = self._supervise(program, limits)
        used = replace(
            used, output_bytes=max(used.output_bytes, self._output_file().stat().st_size)
        )
        measured = Result(
            Verdict.ACCEPTED, "", round(used.seconds, 3), round(used.memory_bytes / 2**20, 1)
        )
        if passed := _limit_passed(limits, used):
            return replace(self._failed(program, measured), verdict=passed[0], detail=passed[1])
        if code == 0:
            return measured
        failed = self._failed(program, measured)
        if _OUT_OF_MEMORY.search(failed.errors) and limits.memory_bytes < math.inf:
            return replace(measured, verdict=Verdict.MEMORY_LIMIT, detail="it ran out of memory")
        if program.sandbox and 128 < code < 128 + signal.NSIG:  # how bubblewrap reports a signal
            code = 128 - code
        cause = f"exit code {code}" if code > 0 else signal.strsignal(-code) or f"signal {-code}"
        return replace(failed, verdict=Verdict.CRASH, detail=last_words(failed.errors), cause=cause)

    def _wrong(self, program: Program, measured: Result, difference: Difference) -> Result:
        failed = self._failed(program, measured)
        if _IN_THREAD.search(failed.errors):  # it leaves the exit code 0
            detail = last_words(failed.errors)
            return replace(
                failed, verdict=Verdict.CRASH, cause="an error in a thread", detail=detail
            )
        return replace(
            failed, verdict=difference.verdict, detail=str(difference), difference=difference
        )

    def _failed(self, program: Program, measured: Result) -> Result:
        """The result with what the program said. A full disk must not pass for its fault."""
        if shutil.disk_usage(self.scratch).free < _FULL_DISK:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), self.scratch.parent)
        errors = program.sandbox.shortened(self._errors()) if program.sandbox else self._errors()
        output = self._output(_OUTPUT_KEPT).decode(errors="replace")
        return replace(measured, errors=errors, output=output)

    def _lay_out(self, program: Program, data: bytes) -> None:
        """New files, whatever the last program did to the old ones."""
        shutil.rmtree(self.work, ignore_errors=True)
        self.work.mkdir()
        for stream in self.streams:
            stream.unlink(missing_ok=True)
        self.streams[0].write_bytes(data)
        self.has_files = program.has_files
        if program.has_files:
            self.files[0].write_bytes(data)
            self.files[1].touch()

    def _output_file(self) -> Path:
        """`output.txt`, if the program had one and wrote to it."""
        file = self.files[1]
        return (
            file if self.has_files and file.is_file() and file.stat().st_size else self.streams[1]
        )

    def _output(self, size: int) -> bytes:
        with self._output_file().open("rb") as file:
            return file.read(size)

    def _supervise(self, program: Program, limits: Limits) -> tuple[int, Limits]:
        """The exit code, and how much was used of each limit."""
        assert self.supervisor.stdin
        assert self.supervisor.stdout
        sandbox, files = program.sandbox, self.files * program.has_files
        request = {
            "command": sandbox.around(program.command, files) if sandbox else program.command,
            "folder": str(self.work) if sandbox else None,
            "environment": sandbox.environment() if sandbox else None,
            "streams": list(map(str, self.streams)),
            "limits": vars(limits),
        }
        self.supervisor.stdin.write(json.dumps(request).encode() + b"\n")
        self.supervisor.stdin.flush()
        line = self.supervisor.stdout.readline()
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
    """The last line that is not part of a stack trace. In Java, that is the first cause."""
    trace = ("\t", "  $", "note:")
    lines = [line for line in errors.splitlines() if line.strip() and not line.startswith(trace)]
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
