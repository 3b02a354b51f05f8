"""A proxy that checks Signature Version 4, which the local stack does not."""

import hashlib
import hmac
import re
import threading
from contextlib import contextmanager
from functools import reduce
from http.server import BaseHTTPRequestHandler, HTTPServer

import requests

TOKEN = "session/token+1=="


def is_signed(path, headers, body):
    pattern = r"Credential=testing/(\S+), ?SignedHeaders=(\S+), ?Signature=(\w+)"
    scope, names, signature = re.search(pattern, headers["Authorization"]).groups()
    lines = "".join(f"{name}:{headers[name]}\n" for name in names.split(";"))
    request = f"POST\n{path}\n\n{lines}\n{names}\n{hashlib.sha256(body).hexdigest()}"
    digest = hashlib.sha256(request.encode()).hexdigest()
    parts = [*scope.split("/"), f"AWS4-HMAC-SHA256\n{headers['X-Amz-Date']}\n{scope}\n{digest}"]
    expected = reduce(
        lambda key, part: hmac.digest(key, part.encode(), "sha256"), parts, b"AWS4testing"
    )
    return (signature, headers["X-Amz-Security-Token"], parts[2]) == (
        expected.hex(),
        TOKEN,
        "execute-api",
    )


@contextmanager
def checking_proxy(api):
    class Proxy(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            status, answer = 403, b"bad signature"
            if is_signed(self.path, self.headers, body):
                kept = {name: self.headers[name] for name in ("Authorization", "Content-Type")}
                reply = requests.post(api + self.path, body, headers=kept)
                status, answer = reply.status_code, reply.content
            self.send_response(status)
            self.end_headers()
            self.wfile.write(answer)

    with HTTPServer(("127.0.0.1", 0), Proxy) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
