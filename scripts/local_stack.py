"""The template, built and deployed by the real SAM CLI to a MiniStack on loopback."""

import json
import os
import platform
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
from urllib.parse import urlsplit

import boto3
from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSRequest, AWSResponse
from botocore.httpsession import URLLib3Session

from scripts import offline

ROOT = Path(__file__).resolve().parent.parent
NAME = "answerkey"
T = TypeVar("T")


class LocalStack:
    def __init__(self, endpoint: str) -> None:
        self.endpoint = endpoint
        self.session = boto3.Session()
        self.s3 = self.session.client("s3")
        stack = self.session.client("cloudformation").describe_stacks(StackName=NAME)["Stacks"][0]
        self.outputs = {found["OutputKey"]: found["OutputValue"] for found in stack["Outputs"]}
        self.bucket = self.outputs["BucketName"]
        # The ApiUrl output names AWS's host, which must never be called from here.
        url = urlsplit(self.outputs["ApiUrl"])
        self.api = f"{endpoint}/_aws/execute-api/{url.netloc.split('.')[0]}{url.path}"

    def call(
        self, method: str, path: str, body: bytes = b"", headers: dict[str, str] | None = None
    ) -> AWSResponse:
        # The gateway treats bodies as binary only when these two headers are there.
        headers = {"Content-Type": "text/plain", "Accept": "*/*", **(headers or {})}
        request = AWSRequest(method, self.api + path, data=body, headers=headers)
        credentials = self.session.get_credentials()
        assert credentials is not None
        SigV4Auth(credentials, "execute-api", offline.REGION).add_auth(request)
        return URLLib3Session().send(request.prepare())

    def put(self, key: str, data: bytes) -> None:
        self.s3.put_object(Bucket=self.bucket, Key=key, Body=data)

    def get(self, key: str) -> bytes | None:
        try:
            return self.s3.get_object(Bucket=self.bucket, Key=key)["Body"].read()
        except self.s3.exceptions.NoSuchKey:
            return None

    def record(self, path: str) -> Any:
        """Waits for the record of `inputs/<path>`."""
        return json.loads(wait_for(f"{path}'s record", lambda: self.get(f"results/{path}.json")))


@contextmanager
def local_stack(say: Callable[[str], object] = print) -> Iterator[LocalStack]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    endpoint = f"http://127.0.0.1:{port}"
    offline.enter(endpoint)
    with tempfile.TemporaryDirectory(prefix="answerkey-") as scratch:
        say("Building the layer and the functions (sam build)")
        built = build(Path(scratch))
        say(f"Starting MiniStack on {endpoint}")
        with _ministack(port, Path(scratch)):
            say("Deploying the template (sam deploy)")
            template = str(built / "template.yaml")
            config = str(ROOT / "samconfig.toml")
            _sam("deploy", "-t", template, "--config-file", config, "--no-confirm-changeset")
            yield LocalStack(endpoint)


def build(scratch: Path) -> Path:
    """Builds in the usual place, unless the result could not run on Lambda."""
    if (sys.platform, platform.machine()) == ("linux", "x86_64"):
        _sam("build")
        return ROOT / ".aws-sam" / "build"
    _sam("build", "--build-dir", str(scratch / "build"), LAYER_ARCHITECTURE="host")
    return scratch / "build"


def wait_for(what: str, look: Callable[[], T | None], seconds: float = 180) -> T:
    deadline = time.monotonic() + seconds
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"no sign of {what} after {seconds} s")
        time.sleep(0.1)
    return found


def _sam(*words: str, **settings: str) -> None:
    done = subprocess.run(
        [ROOT / ".venvs/sam/bin/sam", *words],
        cwd=ROOT,
        env={**os.environ, "PYTHON": sys.executable, **settings},
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise RuntimeError(f"sam {words[0]} failed:\n{done.stdout}{done.stderr}")


@contextmanager
def _ministack(port: int, scratch: Path) -> Iterator[None]:
    env = {
        **os.environ,
        "BIND_HOST": "127.0.0.1",
        "MINISTACK_HOST": "127.0.0.1",
        "GATEWAY_PORT": str(port),
        "IOT_MTLS_ENABLED": "0",
        "SFTP_ENABLED": "0",
        "DOCKER_HOST": f"unix://{scratch}/no-engine",  # or it sweeps the user's containers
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

    def listening() -> bool:
        if server.poll() is not None:
            raise RuntimeError(f"MiniStack stopped:\n{log.read_text()}")
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_for("MiniStack", listening)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)  # its function workers too; it keeps no state
        server.wait()
