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
from answerkey_tools.judge.results import Result, main_error_line
from answerkey_tools.judge.sandbox.backend import Backend
from answerkey_tools.judge.sandbox.policy import Policy
from answerkey_tools.judge.supervisor_client import Supervisor
from answerkey_tools.scratch import remove_tree

_OUT_OF_MEMORY = re.compile(
    r"MemoryError|std::bad_alloc|memory allocation of \d+ bytes failed|OutOfMemoryException"
    r"|JavaScript heap out of memory|Array buffer allocation failed|runtime: out of memory"
    r"|\AOut of memory\."
)
_OUTPUT_KEPT = 16 << 10  # bytes from the start of standard output
_ERRORS_KEPT = 16 << 10  # bytes from the start and from the end of standard error
_MIN_FREE_BYTES = 8 << 20
_KILLED_CODES = {-9, -15}  # the exit codes of SIGKILL and SIGTERM
# These `ulimit` options (stack, time and file size) cause only crashes that can be recognized: by a
# signal, or by one of the messages below.
_RECOGNIZABLE_ULIMITS = {"-s", "-t", "-f"}
_ULIMIT_MESSAGE = re.compile("stack.overflow|maximum limit|File too large", re.IGNORECASE)


@dataclass(frozen=True)
class Program:
    """A program without a policy is the user's own command, run in their folder and environment."""

    command: list[str]
    policy: Policy | None = None
    runtime_bytes: int = 0  # memory that the language's runtime needs besides the limit
    files: tuple[str, str] = ("", "")  # names of files that also serve as the input and output
    data: tuple[PurePosixPath, ...] = ()  # files to copy from the policy's folder to the run's
    sanitized: "Program | None" = None  # the build with sanitizers, which must not crash either
    # Only a package's own programs, such as its checker, set the fields below.
    exit_codes: frozenset[int] = frozenset({0})  # the exit codes that are not a crash
    reads: tuple[Path, ...] = ()
    folder: Path | None = None  # a working folder that outlasts the run


@dataclass(frozen=True)
class _Run:
    program: Program
    limits: Limits
    work: Path


class Runner:
    """Runs one program at a time, and leaves what it printed in the file `output`.

    The methods raise NotGradedError for a failure that may be the machine's.
    """

    def __init__(self, scratch: Path, sandbox: Backend | None) -> None:
        self.supervisor = Supervisor(sandbox)
        self.sandbox = sandbox
        self.folder = Path(tempfile.mkdtemp(dir=scratch))
        self.input = self.folder / "input"
        self.output = self.folder / "output"
        self.errors = self.folder / "errors"
        self.running: _Run | None = None
        self.low_ulimits: list[str] = []  # the `ulimit` options that were too low in the last run

    @cached_property
    def partner(self) -> "Runner":
        """A second runner, for an interactor."""
        return Runner(self.folder, self.sandbox)

    def close(self) -> None:
        if "partner" in vars(self):
            self.partner.close()
        self.supervisor.close()

    def fileno(self) -> int:
        """Returns a descriptor for `select`, which is readable once the program has ended."""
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
        """Runs a program. The verdict is `accepted` if it ends normally, whatever it prints."""
        self.start(program, limits, data)
        return self.finish()

    def start(
        self,
        program: Program,
        limits: Limits,
        data: bytes | Path = b"",
        pipes: tuple[Path, Path] | None = None,
    ) -> None:
        """Starts a program. With `pipes`, it reads the first pipe and writes to the second."""
        limits = replace(limits, memory_bytes=limits.memory_bytes + program.runtime_bytes)
        run = _Run(program, limits, program.folder or self.folder / os.urandom(8).hex())
        try:
            self._prepare_files(run, data)
        except OSError as error:
            self._clean_up(run)
            raise _as_not_graded(program, error) from None
        stdin, stdout = pipes or (self.input, self.output)
        policy = program.policy
        writes = [run.work, self.errors]
        if pipes:
            writes.append(stdout)
        self.supervisor.start_run(
            command=program.command,
            access=policy.access([stdin, *program.reads], writes) if policy else None,
            folder=str(run.work) if policy else None,
            environment=policy.environment(run.work) if policy else None,
            streams=list(map(str, (stdin, stdout, self.errors))),
            limits=vars(limits),
        )
        self.running = run

    def finish(self) -> Result:
        run, self.running = self.running, None
        assert run
        try:
            reply = self.supervisor.read_reply()
            self.low_ulimits = reply["lowered"]
            self._take_output_file(run)
            return self._classify(run, reply)
        except OSError as error:
            return self._handle_start_error(run.program, error)
        finally:
            self._clean_up(run)

    def abandon(self) -> Result:
        """Stops the program, if one is running. The result has its usage, but no real verdict."""
        run, self.running = self.running, None
        if run:
            self.supervisor.stop()
            try:
                with suppress(OSError):
                    return self._read_result(run.program, self.supervisor.read_reply())
            finally:
                self._clean_up(run)
        return Result(Verdict.ACCEPTED)

    def require_disk_space(self) -> None:
        """Raises NotGradedError if the disk is full, which must not pass for a program's fault."""
        if shutil.disk_usage(self.folder).free < _MIN_FREE_BYTES:
            raise NotGradedError(f"{tempfile.gettempdir()}: {os.strerror(errno.ENOSPC)}")

    def rule_out_machine_crash(self, program: Program, failed: Result) -> None:
        """Raises NotGradedError if a kill from outside or a low `ulimit` may explain a crash."""
        code = failed.exit_code or 0
        if not program.policy:
            return
        if code in _KILLED_CODES:
            raise NotGradedError(
                _("it was killed from outside, as when the machine runs out of memory")
            )
        is_at_a_limit = not 0 <= code < 128 or _ULIMIT_MESSAGE.search(failed.errors)
        options = self.low_ulimits
        if not is_at_a_limit:
            options = [option for option in options if option not in _RECOGNIZABLE_ULIMITS]
        if options:
            raise NotGradedError(
                _(
                    "it crashed, and `ulimit {options}` allows it less here than a judge does",
                    options=" ".join(options),
                )
            )

    def _prepare_files(self, run: _Run, data: bytes | Path) -> None:
        """Creates the run's files anew, whatever the last program did to the old ones.

        The input is a copy, since its real path would tell the program where the answer is.
        """
        run.work.mkdir(exist_ok=True)
        for stream in (self.input, self.output, self.errors):
            stream.unlink(missing_ok=True)
        self.errors.touch()
        if isinstance(data, Path):
            shutil.copyfile(data, self.input)
        else:
            self.input.write_bytes(data)
        for path in run.program.data:
            assert run.program.policy
            (run.work / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(run.program.policy.folder / path, run.work / path)
        input_name, output_name = run.program.files
        if input_name:
            shutil.copyfile(self.input, run.work / input_name)
        if output_name:
            (run.work / output_name).touch()

    def _clean_up(self, run: _Run) -> None:
        if not run.program.folder:
            remove_tree(run.work)

    def _take_output_file(self, run: _Run) -> None:
        """Replaces the standard output with the program's output file, if it wrote to one."""
        output_file = run.work / run.program.files[1]
        if output_file.is_file() and output_file.stat().st_size:
            output_file.replace(self.output).chmod(0o600)

    def _classify(self, run: _Run, reply: dict[str, Any]) -> Result:
        program, limits = run.program, run.limits
        ended = self._read_result(program, reply)
        code = ended.exit_code
        used = Limits(**reply["used"])
        if self.output.exists():
            used = replace(used, output_bytes=max(used.output_bytes, self.output.stat().st_size))
        exceeded = _find_exceeded_limit(limits, used)
        if code in program.exit_codes and not exceeded:
            return ended
        self.require_disk_space()
        if exceeded:
            return replace(ended, verdict=exceeded[0], detail=exceeded[1])
        if code is None:
            raise NotGradedError(too_busy_message(ended))
        self.rule_out_machine_crash(program, ended)
        if _OUT_OF_MEMORY.search(ended.errors) and limits.memory_bytes < math.inf:
            detail = "it ran out of memory"
            return replace(ended, verdict=Verdict.MEMORY_LIMIT, detail=detail, errors="", output="")
        cause = f"exit code {code}" if code >= 0 else signal.strsignal(-code) or f"signal {-code}"
        return replace(
            ended, verdict=Verdict.CRASH, detail=main_error_line(ended.errors), cause=cause
        )

    def _read_result(self, program: Program, reply: dict[str, Any]) -> Result:
        used = Limits(**reply["used"])
        with self.errors.open("rb") as file:
            start = file.read(_ERRORS_KEPT)
            file.seek(max(file.tell(), self.errors.stat().st_size - _ERRORS_KEPT))
            errors = (start + file.read()).decode(errors="replace")
        run_folder = rf"{re.escape(str(self.folder))}/\w+/"
        errors = re.sub(run_folder, "", errors)
        printed = read_head(self.output, _OUTPUT_KEPT) if self.output.exists() else b""
        return Result(
            Verdict.ACCEPTED,
            seconds=round(used.seconds, 3),
            memory_mib=round(used.memory_bytes / 2**20, 1),
            waited=round(used.waiting_seconds, 3),
            exit_code=reply["code"],
            errors=program.policy.strip_paths(errors) if errors and program.policy else errors,
            output=printed.decode(errors="replace"),
        )

    def _handle_start_error(self, program: Program, error: OSError) -> Result:
        """Counts a file that this system cannot execute as a crash. Otherwise raises an error."""
        if not program.policy or error.filename != program.command[0]:
            raise _as_not_graded(program, error) from None
        if error.errno in {errno.ENOEXEC, errno.ENOENT}:
            message = program.policy.strip_paths(f"{error.filename}: {error.strerror}")
            return Result(Verdict.CRASH, message, cause="it cannot be started", errors=message)
        if os.statvfs(self.folder).f_flag & getattr(os, "ST_NOEXEC", 0):
            raise NotGradedError(
                _("the temporary folder is mounted `noexec`: set TMPDIR to one that is not")
            )
        raise _as_not_graded(program, error) from None


def read_head(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def too_busy_message(result: Result) -> str:
    return _(
        "the machine is too busy: in one run, the program computed for {seconds:.1f} s and was "
        "kept waiting for {waited:.1f} s",
        seconds=result.seconds,
        waited=result.waited,
    )


def _as_not_graded(program: Program, error: OSError) -> Exception:
    """Returns the error to raise. The user's own command is not graded, so its error is kept."""
    if not program.policy:
        return error
    message = f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror)
    return NotGradedError(program.policy.strip_paths(message))


def _find_exceeded_limit(limits: Limits, used: Limits) -> tuple[Verdict, str] | None:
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
