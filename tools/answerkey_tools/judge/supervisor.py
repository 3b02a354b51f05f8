"""A small process that runs one program at a time under limits, and measures it.

It reads a JSON request a line and writes a JSON reply a line. An empty line stops the program.

It is a process of its own for two reasons. A child's peak memory starts from its parent's, so the
parent must be small. And it has no other children, so it can end everything that a program left
behind, and nothing else.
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
_PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


class Output:
    """A pipe that is emptied into a file. Small writes cost a program far less than in the file.

    If the path is itself a pipe, to another program, the output goes straight to that.
    """

    def __init__(self, path: str) -> None:
        self.file = open(path, "wb")  # noqa: SIM115
        self.reader, self.writer = os.pipe()
        self.given = self.file.fileno() if _is_pipe(self.file.fileno()) else self.writer
        os.set_blocking(self.reader, False)
        if sys.platform == "linux":
            with suppress(OSError):  # the user's quota for large pipes may be spent
                fcntl.fcntl(self.writer, fcntl.F_SETPIPE_SZ, 1 << 20)

    def collect(self) -> int:
        """Moves all that the pipe holds, and returns its size."""
        with suppress(BlockingIOError):
            return self.file.write(os.read(self.reader, 1 << 20))
        return 0

    def let_go_if_closed(self, pid: int) -> None:
        """Once a program has closed its pipe, we do too, and leave a file that says so."""
        if self.given != self.writer and not (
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


def _open_at_once(path: str, flags: int) -> int:
    """Opening a pipe would otherwise wait for a writer, who may have ended."""
    handle = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(handle, True)
    return handle


def main(backend: str = "", version: str = "") -> None:
    """A request with `access` is run in the sandbox of that back end."""
    if sys.platform == "linux":  # orphans become our children, even if they leave their group
        libc.prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    sandbox = import_module(f"answerkey_tools.judge.sandbox.{backend}") if backend else None
    woken, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    # Python ignores the last two, and so would its children. They do not inherit a handler.
    for number in (signal.SIGCHLD, signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, lambda *_: None)
    while line := sys.stdin.readline():
        if line.isspace():  # the program that it was to stop had ended
            continue
        request = json.loads(line)
        words, access = request.pop("command"), request.pop("access")
        try:
            with (
                sandbox.confining(words, access, int(version))
                if sandbox and access
                else nullcontext(words.copy)
            ) as command:
                reply = run(woken, command, **request)
        except OSError as error:
            reply = {"error": [error.errno, error.strerror, error.filename]}
        print(json.dumps(reply), flush=True)


def run(
    woken: int,
    command: Callable[[], list[str]],
    folder: str | None,
    environment: dict[str, str] | None,
    streams: list[str],
    limits: dict[str, float],
) -> dict[str, object]:
    with (
        open(streams[0], "rb", opener=_open_at_once) as given,
        closing(Output(streams[1])) as output,
        open(streams[2], "wb") as errors,
    ):
        handles = given.fileno(), output.given, errors.fileno()
        pid = launch(command, handles, folder, environment, limits)
        try:
            code, used, ended = watch(pid, output, limits, woken)
        finally:
            left = end_all(pid)
        while size := output.collect():
            used["output_bytes"] += size
    ended += left
    used["seconds"] = max(used["seconds"], sum(u.ru_utime + u.ru_stime for u in ended))
    used["memory_bytes"] = max(used["memory_bytes"], *(u.ru_maxrss * _PEAK_UNIT for u in ended))
    return {"code": code, "used": used, "lowered": lowered_limits(limits)}


def watch(
    pid: int, output: Output, limits: dict[str, float], woken: int
) -> tuple[int | None, dict[str, float], list[resource.struct_rusage]]:
    """Returns when the program ends, passes a limit or is stopped, with the kernel's account if it
    ended.

    The program answers for the time in which it computed or slept. For the rest, it waited.
    """
    used, sampler = dict.fromkeys(limits, 0.0), Sampler(pid)
    started = sampled = time.monotonic()
    slept, trickles = 0.0, False
    while all(used[name] <= limits[name] for name in limits):
        if trickles:  # waking for each line would take a core from the other programs
            ready = select.select([woken, 0], [], [], _PAUSE_SECONDS)[0]
        else:
            ready = select.select([woken, 0, output.reader], [], [], sampler.interval)[0]
        if 0 in ready:
            if sys.stdin.readline():
                break
            sys.exit()  # the command that started us is gone
        size = output.collect()
        trickles = 0 < size < 1 << 16
        used["output_bytes"] += size
        if woken in ready:
            os.read(woken, 4096)
        has_ended, status, usage = os.wait4(pid, os.WNOHANG)
        if has_ended:
            return os.waitstatus_to_exitcode(status), used, [usage]
        if (now := time.monotonic()) - sampled >= sampler.interval:
            output.let_go_if_closed(pid)
            sample, is_asleep = sampler.sample()
            used |= {name: max(used[name], sample[name]) for name in sample}
            if is_asleep:  # after a long gap, one look says little about all of it
                slept += min(now - sampled, 2 * sampler.interval)
            used["wall_seconds"] = min(now - started, used["seconds"] + slept)
            used["waiting_seconds"] = now - started - used["wall_seconds"]
            sampled = now
    return None, used, []


def end_all(group: int) -> list[resource.struct_rusage]:
    """Kills and waits for every process that is left, and returns what each of them used."""
    with suppress(OSError):
        os.killpg(group, signal.SIGKILL)
    usages = []
    with suppress(ChildProcessError):
        while True:
            for pid in descendants(os.getpid()):
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
            usages.append(os.wait4(-1, 0)[2])
    return usages
