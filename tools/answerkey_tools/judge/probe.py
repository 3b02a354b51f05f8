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
        backend = Backend.detect()
    except OSError as error:
        raise NoSandboxError(str(error)) from None
    if fault := find_sandbox_fault(backend):
        raise NoSandboxError(fault)
    return backend


def find_sandbox_fault(backend: Backend | None) -> str:
    """Runs the probe and returns what is wrong with the sandbox, or "" if it holds.

    The probe must run to its end, and its three attempts must leave no trace.
    """
    with (
        scratch_folder() as folder,
        closing(Runner(folder, backend)) as runner,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        program_folder, decoy = folder / "probe", folder / "decoy"
        program_folder.mkdir()
        decoy.write_bytes(_SECRET)
        python, port = Path(sys.executable).resolve(), listener.getsockname()[1]
        command = [str(python), "-ISc", _PROBE, str(decoy), str(port)]
        program = Program(command, Policy(program_folder, (PYTHON_HOME,), hidden=(folder,)))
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
    succeeded = [escape for escape, has_succeeded in escapes.items() if has_succeeded]
    return f"a probe in it could {' and '.join(succeeded)}" if succeeded else ""
