"""A small process that runs one program at a time under limits, and measures it.

It reads one JSON request per line and writes one JSON reply per line. An empty line stops the
program.

The supervisor is a separate process for two reasons. A child's peak memory starts from its
parent's, so the parent must be small. And the supervisor has no other children, so it can kill
everything that a program left behind, and nothing else.
"""

import fcntl
import json
import os
import resource
import select
import signal
import stat
import sys
import time
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from importlib import import_module

from answerkey_tools.judge.launch import launch, lowered_limits
from answerkey_tools.judge.sandbox.libc import libc
from answerkey_tools.judge.usage import Sampler, descendants

_PR_SET_CHILD_SUBREAPER = 36
_PAUSE_SECONDS = 0.002
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Output:
    """A pipe that is emptied into a file, since small writes to a pipe cost a program far less.

    If the path is itself a pipe to another program, the output goes straight there.
    """

    def __init__(self, path: str) -> None:
        self.file = open(path, "wb")  # noqa: SIM115
        self.reader, self.writer = os.pipe()
        self.child_handle = self.file.fileno() if _is_pipe(self.file.fileno()) else self.writer
        os.set_blocking(self.reader, False)
        if sys.platform == "linux":
            with suppress(OSError):  # The user's quota for large pipes may be spent.
                fcntl.fcntl(self.writer, fcntl.F_SETPIPE_SZ, 1 << 20)

    def collect(self) -> int:
        """Moves the pipe's contents to the file, and returns the number of bytes moved."""
        with suppress(BlockingIOError):
            return self.file.write(os.read(self.reader, 1 << 20))
        return 0

    def close_if_program_did(self, pid: int) -> None:
        """Closes our copy of a pipe that the program has closed, and leaves a `.closed` file."""
        if self.child_handle != self.writer and not (
            self.file.closed or os.path.lexists(f"/proc/{pid}/fd/1")
        ):
            self.file.close()
            open(f"{self.file.name}.closed", "wb").close()

    def close(self) -> None:
        os.close(self.reader)
        os.close(self.writer)
        self.file.close()


def _is_pipe(handle: int) -> bool:
    return stat.S_ISFIFO(os.fstat(handle).st_mode)


def _open_without_waiting(path: str, flags: int) -> int:
    """Opens a file. A plain `open` of a pipe would wait for a writer, which may have ended."""
    handle = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(handle, True)
    return handle


def main(backend: str = "", version: str = "") -> None:
    """Serves requests. A request with `access` is run in the sandbox of `backend`."""
    if sys.platform == "linux":  # Orphans become our children, even if they leave their group.
        libc.prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    sandbox = import_module(f"answerkey_tools.judge.sandbox.{backend}") if backend else None
    wakeup_reader, wakeup_writer = os.pipe()
    os.set_blocking(wakeup_writer, False)
    signal.set_wakeup_fd(wakeup_writer, warn_on_full_buffer=False)
    # Children would inherit Python's ignoring of SIGPIPE and SIGXFSZ, but they inherit no handler.
    for number in (signal.SIGCHLD, signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, lambda *_: None)
    while line := sys.stdin.readline():
        if line.isspace():  # This request to stop came after the program had ended.
            continue
        request = json.loads(line)
        argv, access = request.pop("command"), request.pop("access")
        try:
            with (
                sandbox.confining(argv, access, int(version))
                if sandbox and access
                else nullcontext(argv.copy)
            ) as command:
                reply = run(wakeup_reader, command, **request)
        except OSError as error:
            reply = {"error": [error.errno, error.strerror, error.filename]}
        print(json.dumps(reply), flush=True)


def run(
    wakeup_reader: int,
    command: Callable[[], list[str]],
    folder: str | None,
    environment: dict[str, str] | None,
    streams: list[str],
    limits: dict[str, float],
) -> dict[str, object]:
    with (
        open(streams[0], "rb", opener=_open_without_waiting) as stdin,
        closing(Output(streams[1])) as output,
        open(streams[2], "wb") as errors,
    ):
        handles = stdin.fileno(), output.child_handle, errors.fileno()
        pid = launch(command, handles, folder, environment, limits)
        try:
            code, used, usages = watch(pid, output, limits, wakeup_reader)
        finally:
            leftover_usages = kill_all(pid)
        while size := output.collect():
            used["output_bytes"] += size
    usages += leftover_usages
    used["seconds"] = max(used["seconds"], sum(u.ru_utime + u.ru_stime for u in usages))
    used["memory_bytes"] = max(used["memory_bytes"], *(u.ru_maxrss * _MAXRSS_UNIT for u in usages))
    return {"code": code, "used": used, "lowered": lowered_limits(limits)}


def watch(
    pid: int, output: Output, limits: dict[str, float], wakeup_reader: int
) -> tuple[int | None, dict[str, float], list[resource.struct_rusage]]:
    """Waits until the program ends, exceeds a limit or is stopped.

    Returns the exit code, the sampled usage and the kernel's account of the usage. Only a program
    that ended has the first and the last. Time spent computing or sleeping counts against the
    program, and the rest counts as waiting.
    """
    used, sampler = dict.fromkeys(limits, 0.0), Sampler(pid)
    started_at = sampled_at = time.monotonic()
    slept, is_trickling = 0.0, False
    while all(used[name] <= limits[name] for name in limits):
        # After a small read, pause and let the output gather. Waking for each line would take a
        # core from the other programs.
        if is_trickling:
            ready = select.select([wakeup_reader, 0], [], [], _PAUSE_SECONDS)[0]
        else:
            ready = select.select([wakeup_reader, 0, output.reader], [], [], sampler.interval)[0]
        if 0 in ready:
            if sys.stdin.readline():
                break
            sys.exit()  # The command that started us is gone.
        size = output.collect()
        is_trickling = 0 < size < 1 << 16
        used["output_bytes"] += size
        if wakeup_reader in ready:
            os.read(wakeup_reader, 4096)
        has_ended, status, usage = os.wait4(pid, os.WNOHANG)
        if has_ended:
            return os.waitstatus_to_exitcode(status), used, [usage]
        if (now := time.monotonic()) - sampled_at >= sampler.interval:
            output.close_if_program_did(pid)
            sample, is_asleep = sampler.sample()
            used |= {name: max(used[name], sample[name]) for name in sample}
            if is_asleep:  # One sample says little about the whole of a long gap.
                slept += min(now - sampled_at, 2 * sampler.interval)
            used["wall_seconds"] = min(now - started_at, used["seconds"] + slept)
            used["waiting_seconds"] = now - started_at - used["wall_seconds"]
            sampled_at = now
    return None, used, []


def kill_all(process_group: int) -> list[resource.struct_rusage]:
    """Kills and waits for every process that is left, and returns what each of them used."""
    with suppress(OSError):
        os.killpg(process_group, signal.SIGKILL)
    usages = []
    with suppress(ChildProcessError):
        while True:
            for pid in descendants(os.getpid()):
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
            usages.append(os.wait4(-1, 0)[2])
    return usages
