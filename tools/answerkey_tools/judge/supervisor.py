"""A small process that runs one program at a time under limits, and measures it.

It reads a JSON request a line and writes a JSON reply a line. It is a process of its own for two
reasons. A child's peak memory starts from its parent's, so the parent must be small. And it has no
other children, so it can end everything that a program left behind, and nothing else.
"""

import ctypes
import fcntl
import json
import math
import os
import resource
import select
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, suppress

_PR_SET_CHILD_SUBREAPER = 36
_POLL_SECONDS = 0.025  # each look takes half a millisecond from the programs
_PAUSE_SECONDS = 0.002
_LARGEST_FILE = 256 << 20
_PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


class Output:
    """A pipe that is emptied into a file. Small writes cost a program far less than in the file."""

    def __init__(self, path: str) -> None:
        self.file = open(path, "wb")  # noqa: SIM115
        self.reader, self.writer = os.pipe()
        os.set_blocking(self.reader, False)
        if sys.platform == "linux":
            with suppress(OSError):  # the user's quota for large pipes may be spent
                fcntl.fcntl(self.writer, fcntl.F_SETPIPE_SZ, 1 << 20)

    def collect(self) -> int:
        """Moves all that the pipe holds, and returns its size."""
        with suppress(BlockingIOError):
            return self.file.write(os.read(self.reader, 1 << 20))
        return 0

    def close(self) -> None:
        os.close(self.reader)
        os.close(self.writer)
        self.file.close()


def main() -> None:
    if sys.platform == "linux":  # orphans become our children, even if they leave their group
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    woken, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while request := sys.stdin.readline():
        try:
            reply = run(woken, **json.loads(request))
        except OSError as error:
            reply = {"errno": error.errno, "filename": error.filename}
        print(json.dumps(reply), flush=True)


def run(
    woken: int,
    command: list[str],
    folder: str | None,
    environment: dict[str, str] | None,
    streams: list[str],
    limits: dict[str, float],
) -> dict[str, object]:
    with (
        open(streams[0], "rb") as given,
        closing(Output(streams[1])) as output,
        open(streams[2], "wb") as errors,
    ):
        child = subprocess.Popen(
            command,
            stdin=given,
            stdout=output.writer,
            stderr=errors,
            cwd=folder,
            env=environment,
            start_new_session=True,
            preexec_fn=lambda: set_limits(limits),
        )
        try:
            used, ended = watch(child, output, limits, woken)
        finally:
            left = end_all(child.pid)
        while size := output.collect():
            used["output_bytes"] += size
    ended += left
    used["seconds"] = max(used["seconds"], sum(u.ru_utime + u.ru_stime for u in ended))
    used["memory_bytes"] = max(used["memory_bytes"], *(u.ru_maxrss * _PEAK_UNIT for u in ended))
    code, child.returncode = child.returncode, 0  # it has been waited for
    return {"code": code, "used": used}


def watch(
    child: subprocess.Popen[bytes], output: Output, limits: dict[str, float], woken: int
) -> tuple[dict[str, float], list[resource.struct_rusage]]:
    """Returns when the child ends or passes a limit, with the kernel's account if it ended."""
    used = dict.fromkeys(limits, 0.0)
    started = sampled = time.monotonic()
    trickles = False
    while all(used[name] <= limits[name] for name in limits):
        if trickles:  # waking for each line would take a core from the other programs
            ready = select.select([woken, 0], [], [], _PAUSE_SECONDS)[0]
        else:
            ready = select.select([woken, 0, output.reader], [], [], _POLL_SECONDS)[0]
        if 0 in ready:  # the command that started us is gone
            sys.exit()
        size = output.collect()
        trickles = 0 < size < 1 << 16
        used["output_bytes"] += size
        used["wall_seconds"] = time.monotonic() - started
        if woken in ready:
            os.read(woken, 4096)
        pid, status, usage = os.wait4(child.pid, os.WNOHANG)
        if pid:
            child.returncode = os.waitstatus_to_exitcode(status)
            return used, [usage]
        if time.monotonic() - sampled >= _POLL_SECONDS:
            sampled = time.monotonic()
            used |= {name: max(used[name], now) for name, now in sample(os.getpid()).items()}
    return used, []


def set_limits(limits: dict[str, float]) -> None:
    """The kernel's own limits stand behind those that `watch` checks."""
    wanted = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: _LARGEST_FILE,
        resource.RLIMIT_CPU: limits["seconds"] + 2,
    }
    # The limit on processes counts all of a user's tasks.
    with suppress(OSError), open("/proc/loadavg") as load:
        running = int(load.read().split()[3].partition("/")[2])
        wanted[resource.RLIMIT_NPROC] = running + 4 * limits["tasks"]
    for kind, limit in wanted.items():
        with suppress(ValueError, OverflowError):  # the limit is infinite, or is lower already
            resource.setrlimit(kind, (int(limit), int(limit)))
    # As on a judge, the stack may take all of the memory, and a program may ask for more.
    _, most = resource.getrlimit(resource.RLIMIT_STACK)
    stack = min(limits["memory_bytes"], math.inf if most == resource.RLIM_INFINITY else most)
    if limits["memory_bytes"] < math.inf:
        with suppress(ValueError):  # macOS refuses
            resource.setrlimit(resource.RLIMIT_STACK, (int(stack), most))


def sample(root: int) -> dict[str, float]:
    """What the processes below `root` use now. Only Linux tells."""
    ticks = pages = tasks = 0
    for pid in descendants(root):
        with suppress(OSError), open(f"/proc/{pid}/stat", "rb") as file:
            fields = file.read().rpartition(b")")[2].split()
            ticks += sum(map(int, fields[11:15]))
            tasks += int(fields[17])
            pages += int(fields[21])
    seconds = ticks / os.sysconf("SC_CLK_TCK")
    return {"seconds": seconds, "memory_bytes": pages * resource.getpagesize(), "tasks": tasks}


def descendants(parent: int) -> Iterator[int]:
    pending = [parent]
    while pending:
        tasks = f"/proc/{pending.pop()}/task"
        with suppress(OSError):
            for task in os.listdir(tasks):
                with open(f"{tasks}/{task}/children") as file:
                    children = list(map(int, file.read().split()))
                pending += children
                yield from children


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


if __name__ == "__main__":
    main()
