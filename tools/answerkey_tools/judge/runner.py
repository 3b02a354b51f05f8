"""Runs a program on an input under limits, and tells its own failures from the machine's."""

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
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from answerkey.messages import _
from answerkey.operations.verdict import Verdict
from answerkey_tools.errors import CallError
from answerkey_tools.judge.advice import advice_on
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result, last_words
from answerkey_tools.judge.sandbox.backend import Backend
from answerkey_tools.judge.sandbox.policy import Policy
from answerkey_tools.judge.task import Checker
from answerkey_tools.judge.tools import NotGradedError
from answerkey_tools.scratch import remove_tree

_OUT_OF_MEMORY = re.compile(r"MemoryError|std::bad_alloc|memory allocation of \d+ bytes failed")
_IN_THREAD = re.compile(r"^(Exception in thread |thread .* panicked)", re.MULTILINE)
_OUTPUT_KEPT = 4 << 10
_ERRORS_KEPT = 16 << 10  # bytes from the start and from the end of standard error
_FULL_DISK = 8 << 20  # bytes free
_FROM_OUTSIDE = {-9, -15}  # the exit codes of SIGKILL and SIGTERM
# A limit on the stack, the time or a file ends a program by a signal, or with one of these words.
_SHOWN_PLAINLY = {"-s", "-t", "-f"}
_AT_A_LIMIT = re.compile("stack.overflow|maximum limit|File too large", re.IGNORECASE)
_SUPERVISOR = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from answerkey_tools.judge.supervisor import main; main(*sys.argv[2:])"
)


@dataclass(frozen=True)
class Program:
    """Without a policy it is the user's own command, run in their folder and environment."""

    command: list[str]
    policy: Policy | None = None
    runtime_bytes: int = 0  # memory that its language needs besides the limit
    has_files: bool = False  # it also finds `input.txt` and `output.txt`
    sanitized: "Program | None" = None  # the same with checks, which must not crash either


class Runner:
    """Runs one program at a time, in a supervisor process of its own.

    It raises NotGradedError for a failure that may be the machine's.
    """

    def __init__(self, scratch: Path, sandbox: Backend | None) -> None:
        if os.name != "posix":
            raise CallError("running solutions needs Linux or macOS; on Windows, use WSL")
        self.folder = Path(tempfile.mkdtemp(dir=scratch))
        self.input, self.output, self.errors = (
            self.folder / name for name in ("input", "output", "errors")
        )
        self.lowered: list[str] = []  # the options of `ulimit` that held back the last run
        words = [sandbox.name, str(sandbox.version)] if sandbox else []
        self.supervisor = subprocess.Popen(
            [sys.executable, "-BISc", _SUPERVISOR, Path(__file__).parents[2], *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C must not stop it before it has cleaned up
        )

    def close(self) -> None:
        assert self.supervisor.stdin
        with suppress(BrokenPipeError):
            self.supervisor.stdin.close()
        self.supervisor.wait()

    def judge(
        self, program: Program, limits: Limits, data: bytes, answer: bytes, checker: Checker
    ) -> Result:
        most = 2 * len(answer) + (1 << 20)
        result, output = self.run(program, replace(limits, output_bytes=most), data)
        if result.passed and not (checked := checker(data, answer, output)).passed:
            result = self._wrong(program, result, checked, output)
        if not result.passed:
            advice = advice_on(result.verdict, result.errors, output, answer)
            result = replace(result, advice=advice)
        if program.sanitized and result.verdict is not Verdict.TIME_LIMIT:
            checked = self.judge(program.sanitized, limits.for_sanitizer(), data, answer, checker)
            if checked.verdict is Verdict.CRASH:
                return replace(checked, seconds=result.seconds, memory_mib=result.memory_mib)
        return result

    def run(self, program: Program, limits: Limits, data: bytes = b"") -> tuple[Result, bytes]:
        """The result and the output. It is `accepted` if it ends well, whatever it prints."""
        limits = replace(limits, memory_bytes=limits.memory_bytes + program.runtime_bytes)
        work = self.folder / os.urandom(8).hex()
        try:
            self._lay_out(program, work, data)
            reply = self._supervise(program, limits, work)
            self.lowered = reply["lowered"]
            output = self._output(program, limits, work)
            return self._result(program, limits, reply, output), output
        except OSError as error:
            if not program.policy:
                raise
            return self._not_started(program, error), b""
        finally:
            remove_tree(work)

    def _lay_out(self, program: Program, work: Path, data: bytes) -> None:
        """New files, whatever the last program did to the old ones."""
        work.mkdir()
        for stream in (self.input, self.output, self.errors):
            stream.unlink(missing_ok=True)
        self.input.write_bytes(data)
        self.errors.touch()
        if program.has_files:
            (work / "input.txt").write_bytes(data)
            (work / "output.txt").touch()

    def _supervise(self, program: Program, limits: Limits, work: Path) -> dict[str, Any]:
        assert self.supervisor.stdin
        assert self.supervisor.stdout
        policy = program.policy
        request = {
            "command": program.command,
            "access": policy and policy.access([self.input], [work, self.errors]),
            "folder": policy and str(work),
            "environment": policy and policy.environment(work),
            "streams": list(map(str, (self.input, self.output, self.errors))),
            "limits": vars(limits),
        }
        with suppress(BrokenPipeError):  # there is then no reply either
            self.supervisor.stdin.write(json.dumps(request).encode() + b"\n")
            self.supervisor.stdin.flush()
        if not (line := self.supervisor.stdout.readline()):
            raise CallError("the process that watches the solution was killed")
        reply: dict[str, Any] = json.loads(line)
        if "error" in reply:
            raise OSError(*reply["error"])
        return reply

    def _output(self, program: Program, limits: Limits, work: Path) -> bytes:
        """That of `output.txt`, if the program had one and wrote to it."""
        own = work / "output.txt"
        is_used = program.has_files and own.is_file() and own.stat().st_size
        with (own if is_used else self.output).open("rb") as file:
            return file.read(int(limits.output_bytes) + 1 if limits.output_bytes < math.inf else -1)

    def _result(
        self, program: Program, limits: Limits, reply: dict[str, Any], output: bytes
    ) -> Result:
        code, used = reply["code"], Limits(**reply["used"])
        used = replace(used, output_bytes=max(used.output_bytes, len(output)))
        measured = Result(
            Verdict.ACCEPTED,
            seconds=round(used.seconds, 3),
            memory_mib=round(used.memory_bytes / 2**20, 1),
            waited=round(used.waiting_seconds, 3),
        )
        passed = _limit_passed(limits, used)
        if code == 0 and not passed:
            return measured
        failed = self._failed(program, measured, output)
        if passed:
            return replace(failed, verdict=passed[0], detail=passed[1])
        if code is None:
            raise NotGradedError(too_busy(measured))
        if program.policy:
            _require_own_crash(failed, code, self.lowered)
        if _OUT_OF_MEMORY.search(failed.errors) and limits.memory_bytes < math.inf:
            return replace(measured, verdict=Verdict.MEMORY_LIMIT, detail="it ran out of memory")
        cause = f"exit code {code}" if code > 0 else signal.strsignal(-code) or f"signal {-code}"
        return replace(failed, verdict=Verdict.CRASH, detail=last_words(failed.errors), cause=cause)

    def _not_started(self, program: Program, error: OSError) -> Result:
        """A file that is no program for this system has crashed. All else is the machine's."""
        assert program.policy
        said = program.policy.shortened(f"{error.filename}: {error.strerror}")
        if error.filename != program.command[0]:
            raise NotGradedError(said if error.filename else str(error.strerror))
        if error.errno in {errno.ENOEXEC, errno.ENOENT}:
            return Result(Verdict.CRASH, said, cause="it cannot be started", errors=said)
        if os.statvfs(self.folder).f_flag & getattr(os, "ST_NOEXEC", 0):
            raise NotGradedError(
                _("the temporary folder is mounted `noexec`: set TMPDIR to one that is not")
            )
        raise NotGradedError(said)

    def _wrong(self, program: Program, measured: Result, checked: Result, output: bytes) -> Result:
        failed = self._failed(program, measured, output)
        if _IN_THREAD.search(failed.errors):  # it leaves the exit code 0
            if program.policy:
                _require_own_crash(failed, 0, self.lowered)
            detail = last_words(failed.errors)
            return replace(
                failed, verdict=Verdict.CRASH, cause="an error in a thread", detail=detail
            )
        return replace(
            failed, verdict=checked.verdict, detail=checked.detail, difference=checked.difference
        )

    def _failed(self, program: Program, measured: Result, output: bytes) -> Result:
        """The result with what the program said. A full disk must not pass for its fault."""
        if shutil.disk_usage(self.folder).free < _FULL_DISK:
            raise NotGradedError(f"{tempfile.gettempdir()}: {os.strerror(errno.ENOSPC)}")
        with self.errors.open("rb") as file:
            start = file.read(_ERRORS_KEPT)
            file.seek(max(file.tell(), self.errors.stat().st_size - _ERRORS_KEPT))
            errors = (start + file.read()).decode(errors="replace")
        return replace(
            measured,
            errors=program.policy.shortened(errors) if program.policy else errors,
            output=output[:_OUTPUT_KEPT].decode(errors="replace"),
        )


def too_busy(result: Result) -> str:
    return _(
        "the machine is too busy: in one run, the program computed for {seconds:.1f} s and was "
        "kept waiting for {waited:.1f} s",
        seconds=result.seconds,
        waited=result.waited,
    )


def _require_own_crash(failed: Result, code: int, lowered: list[str]) -> None:
    if code in _FROM_OUTSIDE:
        raise NotGradedError(
            _("it was killed from outside, as when the machine runs out of memory")
        )
    is_at_a_limit = not 0 <= code < 128 or _AT_A_LIMIT.search(failed.errors)
    if options := [one for one in lowered if is_at_a_limit or one not in _SHOWN_PLAINLY]:
        raise NotGradedError(
            _(
                "it crashed, and `ulimit {options}` allows it less here than a judge does",
                options=" ".join(options),
            )
        )


def _limit_passed(limits: Limits, used: Limits) -> tuple[Verdict, str] | None:
    if used.tasks > limits.tasks:
        return Verdict.CRASH, f"more than {limits.tasks:g} processes and threads"
    if used.memory_bytes > limits.memory_bytes:
        return Verdict.MEMORY_LIMIT, f"more than {limits.memory_bytes / 2**20:g} MiB"
    if used.output_bytes > limits.output_bytes:
        return Verdict.OUTPUT_LIMIT, f"more than {limits.output_bytes} bytes"
    if used.written_bytes > limits.written_bytes:
        return Verdict.OUTPUT_LIMIT, f"more than {limits.written_bytes / 2**20:g} MiB in files"
    if used.seconds > limits.seconds:
        return Verdict.TIME_LIMIT, f"more than {limits.seconds:g} s of processor time"
    if used.wall_seconds > limits.wall_seconds:
        return Verdict.TIME_LIMIT, f"still running after {limits.wall_seconds:g} s"
    return None
