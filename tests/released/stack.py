"""A stack on loopback for `--stack`: its outputs, its API, and its bucket and table in moto."""

import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import boto3
from botocore.awsrequest import AWSRequest

from tests.support.lambdas import request

_DESCRIPTION = """<DescribeStacksResponse><DescribeStacksResult><Stacks><member><Outputs>
<member><OutputKey>ApiUrl</OutputKey><OutputValue>{url}/v1</OutputValue></member>
<member><OutputKey>BucketName</OutputKey><OutputValue>{bucket}</OutputValue></member>
<member><OutputKey>LinkTableName</OutputKey><OutputValue>LinkTable</OutputValue></member>
</Outputs></member></Stacks></DescribeStacksResult></DescribeStacksResponse>"""


def in_moto(client, method, path, headers, body):
    """Nothing is sent: moto listens for this event, and returns the service's reply."""
    call = AWSRequest(method, client.meta.endpoint_url + path, headers, body).prepare()
    _, reply = client.meta.events.emit_until_response("before-send", request=call)
    return reply.status_code, {k: str(v) for k, v in reply.headers.items()}, reply.content


@contextmanager
def serve(cloud, on_upload):
    """Gives the environment for the command. `on_upload` runs after each upload."""
    lock = threading.Lock()

    def reply_to(method, path, headers, body):
        if "X-Amz-Target" in headers:
            return in_moto(boto3.client("dynamodb"), method, path, headers, body)
        if path == "/":
            return 200, {}, _DESCRIPTION.format(url=url, bucket=cloud.bucket).encode()
        if path.startswith("/v1/"):
            reply = request(method, path.removeprefix("/v1"), body, headers)
            return reply.status, reply.headers, reply.body
        reply = in_moto(cloud.s3, method, path, headers, body)
        if method == "PUT":
            on_upload()
        return reply

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def answer(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with lock:
                status, headers, body = reply_to(self.command, self.path, dict(self.headers), body)
            self.send_response_only(status)
            headers = {name.lower(): value for name, value in headers.items()}
            if self.command != "HEAD":
                headers["content-length"] = len(body)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_HEAD = do_POST = do_PUT = answer

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield {**os.environ, "AWS_ENDPOINT_URL": url}
        finally:
            server.shutdown()
