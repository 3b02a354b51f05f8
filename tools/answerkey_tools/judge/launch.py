"""Starts one program for the supervisor, under the kernel's limits and in the sandbox."""

import json
import math
import os
import resource
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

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
    reader, writer = os.pipe()  # a successful `exec` closes it
    if not (pid := os.fork()):
        try:
            os.setsid()
            for number, stream in enumerate(streams):
                os.dup2(stream, number)
            for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
                signal.signal(ignored, signal.SIG_DFL)
            os.chdir(folder or os.curdir)
            _set_limits(limits)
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
    }
    return [option for option, (kind, wanted) in due.items() if _hard_limit(kind) < wanted]


def _set_limits(limits: dict[str, float]) -> None:
    """The kernel's own limits stand behind those that the supervisor checks."""
    wanted = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: _LARGEST_FILE,
        resource.RLIMIT_CPU: limits["seconds"] + 2,
        resource.RLIMIT_AS: math.inf,
        resource.RLIMIT_DATA: math.inf,
    }
    # The limit on processes counts all of a user's tasks.
    with suppress(OSError), open("/proc/loadavg") as load:
        running = int(load.read().split()[3].partition("/")[2])
        wanted[resource.RLIMIT_NPROC] = running + 4 * limits["tasks"]
    for kind, limit in wanted.items():
        most = min(limit, _hard_limit(kind))
        with suppress(ValueError):  # macOS refuses some
            resource.setrlimit(kind, (_UNLIMITED if most == math.inf else int(most),) * 2)
    # As on a judge, the stack may take all of the memory, and a program may ask for more.
    if limits["memory_bytes"] < math.inf:
        stack = int(min(limits["memory_bytes"], _hard_limit(resource.RLIMIT_STACK)))
        with suppress(ValueError):
            resource.setrlimit(
                resource.RLIMIT_STACK, (stack, resource.getrlimit(resource.RLIMIT_STACK)[1])
            )


def _hard_limit(kind: int) -> float:
    most = resource.getrlimit(kind)[1]
    return math.inf if most == _UNLIMITED else most
