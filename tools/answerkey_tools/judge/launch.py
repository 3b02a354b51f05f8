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
    """Returns its process id. `command` is called in the new process, which it may confine."""
    kernel_limits = _kernel_limits(limits)
    reader, writer = os.pipe()  # a successful `exec` closes it
    if not (pid := os.fork()):
        try:
            os.setsid()
            if sys.platform == "linux":  # nothing would stop it if the supervisor were killed
                call(libc.prctl, _PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
            for number, stream in enumerate(streams):
                os.dup2(stream, number)
            os.chdir(folder or os.curdir)
            for kind, pair in kernel_limits.items():
                with suppress(ValueError):  # macOS refuses some
                    resource.setrlimit(kind, pair)
            words = command()
            try:
                os.execvpe(words[0], words, os.environ if environment is None else environment)
            except OSError as error:
                error.filename = words[0]
                raise
        except BaseException as error:
            facts = error.args if isinstance(error, OSError) else (0, repr(error))
            os.write(writer, json.dumps([*facts, getattr(error, "filename", None)]).encode())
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
    """The options of the user's `ulimit` that allow a program less than it is due."""
    memory = limits["memory_bytes"]
    due = {
        "-v": (resource.RLIMIT_AS, math.inf),  # a program may reserve far more than it uses
        "-d": (resource.RLIMIT_DATA, math.inf),
        "-s": (resource.RLIMIT_STACK, memory if sys.platform == "linux" else 0),
        "-t": (resource.RLIMIT_CPU, limits["seconds"]),
        "-f": (resource.RLIMIT_FSIZE, _LARGEST_FILE),
        "-u": (resource.RLIMIT_NPROC, _tasks_running() + min(limits["tasks"], 256)),
    }
    return [option for option, (kind, wanted) in due.items() if _hard_limit(kind) < wanted]


def _kernel_limits(limits: dict[str, float]) -> dict[int, tuple[int, int]]:
    """The soft and hard limits that stand behind those that the supervisor checks."""
    wanted = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: _LARGEST_FILE,
        resource.RLIMIT_CPU: limits["seconds"] + 2,
        resource.RLIMIT_AS: math.inf,
        resource.RLIMIT_DATA: math.inf,
    }
    if running := _tasks_running():
        wanted[resource.RLIMIT_NPROC] = running + 4 * limits["tasks"]
    pairs = {kind: (_allowed(kind, limit),) * 2 for kind, limit in wanted.items()}
    # As on a judge, the stack may take all of the memory, and a program may ask for more.
    if (memory := limits["memory_bytes"]) < math.inf:
        stack = resource.RLIMIT_STACK
        pairs[stack] = _allowed(stack, memory), _allowed(stack, math.inf)
    return pairs


def _tasks_running() -> int:
    """The limit on processes counts all of a user's tasks. Only Linux tells how many there are."""
    with suppress(OSError), open("/proc/loadavg") as load:
        return int(load.read().split()[3].partition("/")[2])
    return 0


def _allowed(kind: int, wanted: float) -> int:
    most = min(wanted, _hard_limit(kind))
    return _UNLIMITED if most == math.inf else int(most)


def _hard_limit(kind: int) -> float:
    most = resource.getrlimit(kind)[1]
    return math.inf if most == _UNLIMITED else most
