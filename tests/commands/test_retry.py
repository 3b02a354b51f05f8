"""The client against a scripted API on loopback."""

import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from answerkey_tools.client import stack
from answerkey_tools.client.solve import solve_remotely
from answerkey_tools.errors import CallError

OUTPUTS = """<R><DescribeStacksResult><Stacks><member><Outputs>
<member><OutputKey>ApiUrl</OutputKey><OutputValue>{}/v1</OutputValue></member>
<member><OutputKey>BucketName</OutputKey><OutputValue>b</OutputValue></member>
</Outputs></member></Stacks></DescribeStacksResult></R>"""


@contextmanager
def api(monkeypatch, statuses, tls=None):
    """Answers with each status in turn, and yields the requests' signatures and bodies."""
    received = []

    class Scripted(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            if self.path != "/":
                received.append((self.headers["Authorization"][:16], body))
            self.send_response(200 if self.path == "/" else statuses[len(received) - 1])
            self.end_headers()
            self.wfile.write(OUTPUTS.format(address).encode() if self.path == "/" else b"5\n")

    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        address = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("AWS_ENDPOINT_URL", address)
        monkeypatch.setattr(stack, "RETRY", stack.RETRY.new(backoff_factor=0.001))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield received
        finally:
            server.shutdown()


def solve():
    return solve_remotely("mine", "coffee-break", b"1 1 5")


def test_a_throttle_or_a_passing_fault_is_retried(monkeypatch):
    with api(monkeypatch, [429, 500, 502, 503, 200]) as received:
        assert solve() == b"5\n"
    assert received == [("AWS4-HMAC-SHA256", b"1 1 5")] * 5


@pytest.mark.parametrize(("status", "calls", "says"), [(500, 6, "500"), (403, 1, "no permission")])
def test_it_gives_up(monkeypatch, status, calls, says):
    with api(monkeypatch, [status] * 9) as received, pytest.raises(CallError, match=says):
        solve()
    assert len(received) == calls


def test_aws_ca_bundle_is_trusted(monkeypatch, tmp_path):
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test"
    command = [*request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    monkeypatch.setenv("AWS_CA_BUNDLE", str(tmp_path / "cert"))
    with api(monkeypatch, [200], tls):
        assert solve() == b"5\n"
