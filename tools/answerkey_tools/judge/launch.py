"""Starts one program for the supervisor, under the kernel's limits and in the sandbox."""

import json
import math
import os
import resource
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from answerkey_tools.judge.sandbox.libc import call, libc

_PR_SET_PDEATHSIG = 1
_LARGEST_FILE = 256 << 20
_UNLIMITED = resource.RLIM_INFINITY


def launch(
    command: Callable[[], list[str]],
    streams: tuple[int, int, int],
    folder: str | None,
    environment: dict[str, str] | None,
    limits: dict[str, float],
) -> int:
    """Starts a program and returns its process id.

    The new process calls `command`, which may enter the sandbox before it returns the arguments.
    """
    kernel_limits = _kernel_limits(limits)
    reader, writer = os.pipe()  # The child reports a failure here. A successful `exec` closes it.
    if not (pid := os.fork()):
        try:
            os.setsid()
            if sys.platform == "linux":  # The program must not outlive a killed supervisor.
                call(libc.prctl, _PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
            for number, stream in enumerate(streams):
                os.dup2(stream, number)
            os.chdir(folder or os.curdir)
            for kind, soft_and_hard in kernel_limits.items():
                with suppress(ValueError):  # macOS refuses some limits.
                    resource.setrlimit(kind, soft_and_hard)
            argv = command()
            try:
                os.execvpe(argv[0], argv, os.environ if environment is None else environment)
            except OSError as error:
                error.filename = argv[0]
                raise
        except BaseException as error:
            error_args = error.args if isinstance(error, OSError) else (0, repr(error))
            os.write(writer, json.dumps([*error_args, getattr(error, "filename", None)]).encode())
        finally:
            os._exit(127)
    os.close(writer)
    with open(reader, "rb") as file:
        failure = file.read()
    if failure:
        os.waitpid(pid, 0)
        raise OSError(*json.loads(failure))
    return pid


def lowered_limits(limits: dict[str, float]) -> list[str]:
    """Returns the `ulimit` options whose hard limit is lower than a program needs."""
    memory = limits["memory_bytes"]
    needed = {
        "-v": (resource.RLIMIT_AS, math.inf),  # A program may reserve far more than it uses.
        "-d": (resource.RLIMIT_DATA, math.inf),
        "-s": (resource.RLIMIT_STACK, memory if sys.platform == "linux" else 0),
        "-t": (resource.RLIMIT_CPU, limits["seconds"]),
        "-f": (resource.RLIMIT_FSIZE, _LARGEST_FILE),
        "-u": (resource.RLIMIT_NPROC, _tasks_running() + min(limits["tasks"], 256)),
    }
    return [option for option, (kind, wanted) in needed.items() if _hard_limit(kind) < wanted]


def _kernel_limits(limits: dict[str, float]) -> dict[int, tuple[int, int]]:
    """Returns the kernel's soft and hard limits, which back up the supervisor's checks."""
    wanted = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: _LARGEST_FILE,
        resource.RLIMIT_CPU: limits["seconds"] + 2,
        resource.RLIMIT_AS: math.inf,
        resource.RLIMIT_DATA: math.inf,
    }
    if running := _tasks_running():
        wanted[resource.RLIMIT_NPROC] = running + 4 * limits["tasks"]
    pairs = {kind: (_cap_limit(kind, limit),) * 2 for kind, limit in wanted.items()}
    # As on a judge, the stack may take all of the memory, and a program may ask for more.
    if (memory := limits["memory_bytes"]) < math.inf:
        stack = resource.RLIMIT_STACK
        pairs[stack] = _cap_limit(stack, memory), _cap_limit(stack, math.inf)
    return pairs


def _tasks_running() -> int:
    """Counts the machine's tasks, since RLIMIT_NPROC covers all of a user's. Only Linux tells."""
    with suppress(OSError), open("/proc/loadavg") as load:
        return int(load.read().split()[3].partition("/")[2])
    return 0


def _cap_limit(kind: int, wanted: float) -> int:
    """Returns `wanted` as a value for `setrlimit`, capped at the current hard limit."""
    limit = min(wanted, _hard_limit(kind))
    return _UNLIMITED if limit == math.inf else int(limit)


def _hard_limit(kind: int) -> float:
    limit = resource.getrlimit(kind)[1]
    return math.inf if limit == _UNLIMITED else limit
