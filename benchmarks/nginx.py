"""Checks `answerkey replay` against a real nginx on loopback, set up as the command advises.

It needs Linux, where every 127.0.0.x is loopback, so that each client can have its own address.
"""

import json
import random
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from benchmarks.timing import print_headings, print_row

LIMITS = [
    "--limit 20/s --burst 10 --key ip",
    "--limit 200/s --burst 40",
    "--limit 450/min --burst 1 --key ip",
]
SECONDS, CLIENTS, TOLERANCE = 10, 8, 0.01
CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log error.log crit;
events {}
http {
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    scgi_temp_path temp; uwsgi_temp_path temp;
    log_format exact escape=json '{"time":$msec,"ip":"$remote_addr","status":$status}';
    access_log exact.log exact;
    access_log combined.log combined;
    %s
    server { listen 127.0.0.1:%d; location / { %s empty_gif; } }
}
"""


def replay(log: Path, options: str) -> Any:
    command = [sys.executable, "-m", "answerkey", "replay", str(log), "--reject", "--json"]
    done = subprocess.run([*command, *options.split()], capture_output=True, check=False)
    if done.returncode:
        sys.exit(done.stderr.decode())
    return json.loads(done.stdout)["limits"][0]


@contextmanager
def serving(nginx: str, folder: Path, zone: str, limit: str) -> Iterator[int]:
    """Yields the port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "nginx.conf").write_text(CONFIG % (zone, port, limit))
    command = [nginx, "-p", str(folder), "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as server:
        try:
            deadline = time.monotonic() + 10
            while not (folder / "nginx.pid").exists():  # written once the port is nginx's own
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit("nginx did not start")
                time.sleep(0.05)
            yield port
        finally:
            server.terminate()


def schedule() -> list[tuple[float, int]]:
    """When each client sends: in bursts of up to 30, and more often the higher its number."""
    rng, sends = random.Random(1), []
    for client in range(CLIENTS):
        for _ in range((client + 1) * SECONDS // 2):
            moment = rng.uniform(0, SECONDS)
            for _ in range(rng.randint(1, 30)):
                moment += rng.expovariate(200)
                sends.append((moment, client))
    return sorted(sends)


def send(port: int) -> list[int]:
    """Returns each request's status."""
    statuses, start = [], time.monotonic()
    for moment, client in schedule():
        time.sleep(max(0, start + moment - time.monotonic()))
        source = f"127.0.0.{client + 1}", 0
        with closing(HTTPConnection("127.0.0.1", port, 5, source)) as connection:
            connection.request("GET", "/")
            statuses.append(connection.getresponse().status)
    return statuses


def agrees(nginx: str, folder: Path, options: str) -> bool:
    exact = f"{options} --column time --unit s"
    (folder / "one.log").write_text('{"time":1772359200.5,"ip":"127.0.0.1"}\n')
    zone, limit = replay(folder / "one.log", exact)["settings"]["nginx"]["lines"]
    with serving(nginx, folder, zone, limit) as port:
        statuses = send(port)
    real, found = statuses.count(503), replay(folder / "exact.log", exact)
    if set(statuses) != {200, 503} or found["requests"] != len(statuses):
        sys.exit(f"{found['requests']} of {len(statuses)} logged, with statuses {set(statuses)}")
    error = abs(found["rejected"] - real) / real
    coarse = replay(folder / "combined.log", options)["rejected"]
    print_row(f"`{options}`", len(statuses), real, found["rejected"], f"{error:.2%}", coarse)
    return bool(error <= TOLERANCE)


def main() -> None:
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        sys.exit("This needs nginx: on Debian, run `sudo apt-get install nginx-light`.")
    subprocess.run([nginx, "-v"], check=True)
    print_headings(
        "limit", "requests", "nginx rejected", "predicted", "error", "from whole seconds"
    )
    results = []
    for options in LIMITS:
        with tempfile.TemporaryDirectory() as folder:
            results.append(agrees(nginx, Path(folder), options))
    if not all(results):
        sys.exit(f"A prediction is off by more than {TOLERANCE:.0%}.")


if __name__ == "__main__":
    main()
