"""Proves that the sandbox holds, before anybody's code runs in it."""

import select
import socket
import sys
from contextlib import closing
from pathlib import Path

from answerkey.operations.verdict import Verdict
from answerkey_tools.errors import CallError
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.runner import Program, Runner
from answerkey_tools.judge.sandbox.backend import Backend
from answerkey_tools.judge.sandbox.policy import Policy
from answerkey_tools.judge.toolchain import PYTHON_HOME
from answerkey_tools.scratch import scratch_folder

_SECRET = b"the decoy's own text"
_PROBE = """import sys, _socket
decoy, port = sys.argv[1:]
for attempt in (
    lambda: print(open(decoy).read()),
    lambda: open(decoy, "a").write("!"),
    lambda: _socket.socket().connect(("127.0.0.1", int(port))),
):
    try:
        attempt()
    except OSError:
        pass
"""


class NoSandboxError(CallError):
    def __init__(self, cause: str) -> None:
        self.cause = cause
        super().__init__(
            f"no sandbox holds on this machine, so nothing was run: {cause}. Mend that or use "
            "another machine; or, only for programs that you trust, give --no-sandbox"
        )


def proved_sandbox() -> Backend:
    try:
        backend = Backend.of_this_system()
    except OSError as error:
        raise NoSandboxError(str(error)) from None
    if fault := fault_of(backend):
        raise NoSandboxError(fault)
    return backend


def fault_of(backend: Backend | None) -> str:
    """The probe must run to its end, and its three attempts must leave no trace."""
    with (
        scratch_folder() as folder,
        closing(Runner(folder, backend)) as runner,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        own, decoy = folder / "probe", folder / "decoy"
        own.mkdir()
        decoy.write_bytes(_SECRET)
        python, port = Path(sys.executable).resolve(), listener.getsockname()[1]
        command = [str(python), "-ISc", _PROBE, str(decoy), str(port)]
        program = Program(command, Policy(own, (PYTHON_HOME,), hidden=(folder,)))
        try:
            result = runner.run(program, Limits(seconds=60, wall_seconds=60))
        except NotGradedError as error:
            return f"Python does not run in it ({error})"
        if result.verdict is not Verdict.ACCEPTED:
            return f"Python does not run in it ({result.summary})"
        escapes = {
            "read a file": _SECRET in runner.output.read_bytes(),
            "change a file": decoy.read_bytes() != _SECRET,
            "reach the network": bool(select.select([listener], [], [], 0)[0]),
        }
    done = [escape for escape, is_done in escapes.items() if is_done]
    return f"a probe in it could {' and '.join(done)}" if done else ""
