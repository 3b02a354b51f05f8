"""Each thing that can be missing gives one clear line."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.command import answerkey
from tests.support.zips import write_tree


def complaint():
    done = answerkey("solve", "coffee-break", "--stack", "mine", given=b"1\n1\n5\n")
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    return done.stderr.decode()


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"AWS_ACCESS_KEY_ID": None, "AWS_SECRET_ACCESS_KEY": None}, "no AWS credentials"),
        ({"AWS_REGION": None, "AWS_DEFAULT_REGION": None}, "no AWS region"),
        ({"AWS_PROFILE": "nobody"}, "profile (nobody) could not be found"),
    ],
)
def test_missing_settings(monkeypatch, settings, says):
    for name, value in settings.items():
        monkeypatch.setenv(name, value) if value else monkeypatch.delenv(name)
    assert says in complaint()


def test_missing_boto3(tmp_path, monkeypatch):
    write_tree(tmp_path, {"boto3.py": b"raise ImportError"})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    assert ".[aws]" in complaint()


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("AccessDenied", "no permission for DescribeStacks"),
        ("ValidationError", "no stack `mine` in us-east-1"),
    ],
)
def test_missing_permission_or_stack(monkeypatch, code, says):
    class Refuser(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(400)
            self.end_headers()
            self.wfile.write(f"<R><Error><Code>{code}</Code></Error></R>".encode())

    with HTTPServer(("127.0.0.1", 0), Refuser) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{server.server_port}")
        assert says in complaint()
