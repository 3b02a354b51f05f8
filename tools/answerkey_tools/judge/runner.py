"""Runs a program on an input under limits, and tells its own failures from the machine's."""

import errno
import math
import os
import re
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from answerkey.messages import _
from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result, last_words
from answerkey_tools.judge.sandbox.backend import Backend
from answerkey_tools.judge.sandbox.policy import Policy
from answerkey_tools.judge.supervisor_client import Supervisor
from answerkey_tools.scratch import remove_tree

_OUT_OF_MEMORY = re.compile(
    r"MemoryError|std::bad_alloc|memory allocation of \d+ bytes failed|OutOfMemoryException"
    r"|JavaScript heap out of memory|Array buffer allocation failed|runtime: out of memory"
    r"|\AOut of memory\."
)
_OUTPUT_KEPT = 16 << 10
_ERRORS_KEPT = 16 << 10  # bytes from the start and from the end of standard error
_FULL_DISK = 8 << 20  # bytes free
_FROM_OUTSIDE = {-9, -15}  # the exit codes of SIGKILL and SIGTERM
# A limit on the stack, the time or a file ends a program by a signal, or with one of these words.
_SHOWN_PLAINLY = {"-s", "-t", "-f"}
_AT_A_LIMIT = re.compile("stack.overflow|maximum limit|File too large", re.IGNORECASE)


@dataclass(frozen=True)
class Program:
    """Without a policy it is the user's own command, run in their folder and environment."""

    command: list[str]
    policy: Policy | None = None
    runtime_bytes: int = 0  # memory that its language needs besides the limit
    files: tuple[str, str] = ("", "")  # the names under which it also finds its input and output
    data: tuple[PurePosixPath, ...] = ()  # files in its policy's folder, to copy to where it runs
    sanitized: "Program | None" = None  # the same with checks, which must not crash either
    # Only a package's own programs, such as its checker, have the rest.
    exit_codes: frozenset[int] = frozenset({0})  # those that are no crash
    reads: tuple[Path, ...] = ()
    folder: Path | None = None  # to run in, so that what it writes there outlasts the run


@dataclass(frozen=True)
class _Run:
    program: Program
    limits: Limits
    work: Path


class Runner:
    """Runs one program at a time. What it printed is then in the file `output`.

    It raises NotGradedError for a failure that may be the machine's.
    """

    def __init__(self, scratch: Path, sandbox: Backend | None) -> None:
        self.supervisor, self.sandbox = Supervisor(sandbox), sandbox
        self.folder = Path(tempfile.mkdtemp(dir=scratch))
        self.input, self.output, self.errors = (
            self.folder / name for name in ("input", "output", "errors")
        )
        self.running: _Run | None = None
        self.lowered: list[str] = []  # the options of `ulimit` that held back the last run

    @cached_property
    def partner(self) -> "Runner":
        """A second runner, for an interactor."""
        return Runner(self.folder, self.sandbox)

    def close(self) -> None:
        if "partner" in vars(self):
            self.partner.close()
        self.supervisor.close()

    def fileno(self) -> int:
        """It is ready to be read when the program has ended."""
        return self.supervisor.fileno()

    @contextmanager
    def new_folder(self) -> Iterator[Path]:
        folder = self.folder / os.urandom(8).hex()
        try:
            folder.mkdir()
            yield folder
        finally:
            remove_tree(folder)

    def run(self, program: Program, limits: Limits, data: bytes | Path = b"") -> Result:
        """The result is `accepted` if the program ends well, whatever it prints."""
        self.start(program, limits, data)
        return self.finish()

    def start(
        self,
        program: Program,
        limits: Limits,
        data: bytes | Path = b"",
        pipes: tuple[Path, Path] | None = None,
    ) -> None:
        """With `pipes`, the program reads the first and writes to the second."""
        limits = replace(limits, memory_bytes=limits.memory_bytes + program.runtime_bytes)
        run = _Run(program, limits, program.folder or self.folder / os.urandom(8).hex())
        try:
            self._lay_out(run, data)
        except OSError as error:
            self._clear(run)
            raise _machines_fault(program, error) from None
        given, printed = pipes or (self.input, self.output)
        policy, writes = program.policy, [run.work, self.errors, *([printed] if pipes else [])]
        self.supervisor.start_run(
            command=program.command,
            access=policy and policy.access([given, *program.reads], writes),
            folder=policy and str(run.work),
            environment=policy and policy.environment(run.work),
            streams=list(map(str, (given, printed, self.errors))),
            limits=vars(limits),
        )
        self.running = run

    def finish(self) -> Result:
        run, self.running = self.running, None
        assert run
        try:
            reply = self.supervisor.read_reply()
            self.lowered = reply["lowered"]
            self._take_own_output(run)
            return self._result(run, reply)
        except OSError as error:
            return self._not_started(run.program, error)
        finally:
            self._clear(run)

    def abandon(self) -> Result:
        """Stops the program, if one runs. The result has only what it used and said."""
        run, self.running = self.running, None
        if run:
            self.supervisor.stop()
            try:
                with suppress(OSError):
                    return self._ended(run.program, self.supervisor.read_reply())
            finally:
                self._clear(run)
        return Result(Verdict.ACCEPTED)

    def require_room(self) -> None:
        """A full disk must not pass for a program's fault."""
        if shutil.disk_usage(self.folder).free < _FULL_DISK:
            raise NotGradedError(f"{tempfile.gettempdir()}: {os.strerror(errno.ENOSPC)}")

    def require_own_crash(self, program: Program, failed: Result) -> None:
        code = failed.exit_code or 0
        if not program.policy:
            return
        if code in _FROM_OUTSIDE:
            raise NotGradedError(
                _("it was killed from outside, as when the machine runs out of memory")
            )
        is_at_a_limit = not 0 <= code < 128 or _AT_A_LIMIT.search(failed.errors)
        if options := [one for one in self.lowered if is_at_a_limit or one not in _SHOWN_PLAINLY]:
            raise NotGradedError(
                _(
                    "it crashed, and `ulimit {options}` allows it less here than a judge does",
                    options=" ".join(options),
                )
            )

    def _lay_out(self, run: _Run, data: bytes | Path) -> None:
        """New files, whatever the last program did to the old ones.

        The input is a copy, since its own path would tell the program where the answer is.
        """
        run.work.mkdir(exist_ok=True)
        for stream in (self.input, self.output, self.errors):
            stream.unlink(missing_ok=True)
        self.errors.touch()
        shutil.copyfile(data, self.input) if isinstance(data, Path) else self.input.write_bytes(
            data
        )
        for path in run.program.data:
            assert run.program.policy
            (run.work / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(run.program.policy.folder / path, run.work / path)
        given, printed = run.program.files
        if given:
            shutil.copyfile(self.input, run.work / given)
        if printed:
            (run.work / printed).touch()

    def _clear(self, run: _Run) -> None:
        if not run.program.folder:
            remove_tree(run.work)

    def _take_own_output(self, run: _Run) -> None:
        """A file that the program wrote under the output's name stands for what it printed."""
        own = run.work / run.program.files[1]
        if own.is_file() and own.stat().st_size:
            own.replace(self.output).chmod(0o600)

    def _result(self, run: _Run, reply: dict[str, Any]) -> Result:
        program, limits, ended = run.program, run.limits, self._ended(run.program, reply)
        code, used = ended.exit_code, Limits(**reply["used"])
        if self.output.exists():
            used = replace(used, output_bytes=max(used.output_bytes, self.output.stat().st_size))
        passed = _limit_passed(limits, used)
        if code in program.exit_codes and not passed:
            return ended
        self.require_room()
        if passed:
            return replace(ended, verdict=passed[0], detail=passed[1])
        if code is None:
            raise NotGradedError(too_busy(ended))
        self.require_own_crash(program, ended)
        if _OUT_OF_MEMORY.search(ended.errors) and limits.memory_bytes < math.inf:
            detail = "it ran out of memory"
            return replace(ended, verdict=Verdict.MEMORY_LIMIT, detail=detail, errors="", output="")
        cause = f"exit code {code}" if code >= 0 else signal.strsignal(-code) or f"signal {-code}"
        return replace(ended, verdict=Verdict.CRASH, detail=last_words(ended.errors), cause=cause)

    def _ended(self, program: Program, reply: dict[str, Any]) -> Result:
        used = Limits(**reply["used"])
        with self.errors.open("rb") as file:
            start = file.read(_ERRORS_KEPT)
            file.seek(max(file.tell(), self.errors.stat().st_size - _ERRORS_KEPT))
            errors = (start + file.read()).decode(errors="replace")
        errors = re.sub(rf"{re.escape(str(self.folder))}/\w+/", "", errors)  # the run's own folder
        printed = head_of(self.output, _OUTPUT_KEPT) if self.output.exists() else b""
        return Result(
            Verdict.ACCEPTED,
            seconds=round(used.seconds, 3),
            memory_mib=round(used.memory_bytes / 2**20, 1),
            waited=round(used.waiting_seconds, 3),
            exit_code=reply["code"],
            errors=program.policy.strip_paths(errors) if errors and program.policy else errors,
            output=printed.decode(errors="replace"),
        )

    def _not_started(self, program: Program, error: OSError) -> Result:
        """A file that is no program for this system has crashed. All else is the machine's."""
        if not program.policy or error.filename != program.command[0]:
            raise _machines_fault(program, error) from None
        if error.errno in {errno.ENOEXEC, errno.ENOENT}:
            said = program.policy.strip_paths(f"{error.filename}: {error.strerror}")
            return Result(Verdict.CRASH, said, cause="it cannot be started", errors=said)
        if os.statvfs(self.folder).f_flag & getattr(os, "ST_NOEXEC", 0):
            raise NotGradedError(
                _("the temporary folder is mounted `noexec`: set TMPDIR to one that is not")
            )
        raise _machines_fault(program, error) from None


def head_of(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def too_busy(result: Result) -> str:
    return _(
        "the machine is too busy: in one run, the program computed for {seconds:.1f} s and was "
        "kept waiting for {waited:.1f} s",
        seconds=result.seconds,
        waited=result.waited,
    )


def _machines_fault(program: Program, error: OSError) -> Exception:
    """The user's own command is not being graded, so its error stays as it is."""
    if not program.policy:
        return error
    said = f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror)
    return NotGradedError(program.policy.strip_paths(said))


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
