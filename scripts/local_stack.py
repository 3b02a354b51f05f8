"""The template, built and deployed by the real SAM CLI to a MiniStack on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from answerkey_tools.client.stack import Stack
from scripts import offline

ROOT = Path(__file__).resolve().parent.parent
NAME = "answerkey"
T = TypeVar("T")


class LocalStack(Stack):
    def __init__(self, endpoint: str, built: Path) -> None:
        super().__init__(NAME)
        self.endpoint, self.built = endpoint, built

    def record(self, path: str) -> Any:
        """Waits for the record of `inputs/<path>`."""
        return json.loads(wait_for(f"{path}'s record", lambda: self.get(f"results/{path}.json")))


@contextmanager
def local_stack(
    say: Callable[[str], object] = print,
    project: Path = ROOT,
    environment: str = "default",
    *,
    web_page: bool | None = None,
    built: Path | None = None,
) -> Iterator[LocalStack]:
    """`environment` is one of samconfig.toml's. `built` is another stack's build, to reuse."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    endpoint = f"http://127.0.0.1:{port}"
    offline.enter(endpoint)
    with tempfile.TemporaryDirectory(prefix="answerkey-") as scratch:
        if not built:
            say("Building the functions and compiling the layer (sam build)")
            built = build(project, Path(scratch))
        say(f"Starting MiniStack, a local stand-in for AWS, on {endpoint}")
        with _ministack(port, Path(scratch)):
            say("Deploying the template to MiniStack (sam deploy)")
            deploy(project, built, environment, web_page=web_page)
            yield LocalStack(endpoint, built)


def build(project: Path, scratch: Path) -> Path:
    """MiniStack runs the functions on this machine, so keep this build from a real deploy."""
    _sam(project, "build", "--build-dir", str(scratch / "build"), LAYER_ARCHITECTURE="host")
    return scratch / "build"


def deploy(
    project: Path, built: Path, environment: str = "default", *, web_page: bool | None = None
) -> None:
    config = ["--config-file", str(project / "samconfig.toml"), "--config-env", environment]
    if web_page is not None:
        config += ["--parameter-overrides", f"WebPage={str(web_page).lower()}"]
    _sam(project, "deploy", "-t", str(built / "template.yaml"), *config, "--no-confirm-changeset")


def wait_for(what: str, poll: Callable[[], T | None], seconds: float = 180) -> T:
    deadline = time.monotonic() + seconds
    while not (found := poll()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"no sign of {what} after {seconds} s")
        time.sleep(0.1)
    return found


def _sam(project: Path, *arguments: str, **settings: str) -> None:
    # `make upgrade` builds release 1.0.0, which does not quote PYTHON. The venv's path may have a
    # space, so this follows its link to the real interpreter.
    python = str(Path(sys.executable).resolve())
    process = subprocess.run(
        [ROOT / ".venvs/sam/bin/sam", *arguments],
        cwd=project,
        env={**os.environ, "PYTHON": python, **settings},
        capture_output=True,
        text=True,
        check=False,
    )
    if process.returncode:
        raise RuntimeError(f"sam {arguments[0]} failed:\n{process.stdout}{process.stderr}")


@contextmanager
def _ministack(port: int, scratch: Path) -> Iterator[None]:
    env = {
        **os.environ,
        "BIND_HOST": "127.0.0.1",
        "MINISTACK_HOST": "127.0.0.1",
        "GATEWAY_PORT": str(port),
        "IOT_MTLS_ENABLED": "0",
        "SFTP_ENABLED": "0",
        "DOCKER_HOST": f"unix://{scratch}/no-engine",  # keeps it from the user's containers
        "TMPDIR": str(scratch),
    }
    env.pop("PYTHONPATH", None)  # the functions must find answerkey in the layer alone
    log = scratch / "ministack.log"
    with log.open("wb") as output:
        server = subprocess.Popen(
            [ROOT / ".venvs/ministack/bin/ministack"],
            cwd=scratch,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )

    def is_listening() -> bool:
        if server.poll() is not None:
            raise RuntimeError(f"MiniStack stopped:\n{log.read_text()}")
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_for("MiniStack", is_listening)
        yield
    finally:
        with suppress(ProcessLookupError):
            # This also ends MiniStack's function workers. It has no state to save.
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()
