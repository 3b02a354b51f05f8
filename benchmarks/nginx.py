"""Checks `answerkey replay` against a real nginx on loopback, with the advised settings unedited.

nginx first logs some traffic with no limit. The command reads that log, and predicts and advises.
Then nginx gets the advice, and the same traffic again.
It needs Linux, where every 127.0.0.x is loopback, so that each client can have its own address.
"""

import json
import random
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.timing import print_headings, print_row

CASES = [
    "--limit 20/s --burst 10 --key ip --reject",
    "--limit 20/s --burst 10 --key ip --proxy none --reject",
    "--limit 200/s --burst 40 --reject",
    "--limit 450/min --burst 1 --key ip --reject",
    "--limit 20/s --burst 10 --key forwarded --reject",
    "--limit 20/s --burst 10 --key ip --proxy 198.51.100.4/30 --reject",
    "--limit 10/s --burst 5 --key ip --where path=/api/a --reject",
    "--limit 10/s --burst 5 --key ip --where path~^/api/ --where method!=HEAD --reject",
    "--limit 20/s --burst 10 --key http_x_api_key --reject",
    "--limit 20/s --burst 10 --key http_x_api_key --where http_x_api_key!=- --reject",
    "--limit 20/s --burst 10 --key path --reject",
    "--limit 20/s --burst 10 --key ip --where ip!=127.0.0.4/30 --reject",
    "--burst 100 --max-clients 2 --reject",
]
# A dry run delays nothing, so one sender can try a queue too.
DRY_RUNS = [CASES[0], "--limit 40/s --burst 10 --key ip"]
SECONDS, CLIENTS, TOLERANCE = 10, 8, 0.01
SLOW = 0.5  # one request in ten takes this many seconds to end, and nginx logs it only then
PATHS = ["/", "/api/a", "/api/a?b=1", "//api/./a", "/x/../api/%61", "/API/a", "/api/b"]
LOG_FORMAT = r"""log_format exact '$remote_addr|$msec|$request_time|"$request"|$status|'
    '$http_x_forwarded_for|$http_x_api_key|limited=$limit_req_status';"""
CONFIG = r"""
daemon off; master_process off; pid nginx.pid; error_log error.log crit;
events {}
http {
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    scgi_temp_path temp; uwsgi_temp_path temp;
    %s
    access_log access.log exact;
    %s
    server {
        listen 127.0.0.1:%d;
        location / {
            %s
            rewrite ^/api/(.*) /$1 break;
            empty_gif;
        }
    }
}
"""


class Request(NamedTuple):
    moment: float
    client: int
    method: str
    path: str
    headers: dict[str, str]


def schedule() -> list[Request]:
    """Each client sends bursts of up to 30, and more often the higher its number.

    Each odd-numbered client is a proxy for three others. One of those three forges the start of
    X-Forwarded-For, with a new address for each burst.
    """
    rng, sends = random.Random(1), []
    for client in range(CLIENTS):
        for _ in range((client + 1) * SECONDS // 2):
            moment, behind = rng.uniform(0, SECONDS), rng.randrange(3)
            headers = {"X-API-Key": f"key{behind}"} if behind else {}
            if client % 2:
                forged = f"192.0.2.{rng.randrange(256)}, " if behind == 2 else ""
                headers["X-Forwarded-For"] = f"{forged}198.51.100.{3 * client + behind}"
            for _ in range(rng.randint(1, 30)):
                moment += rng.expovariate(200)
                method, path = rng.choice(["GET", "GET", "HEAD"]), rng.choice(PATHS)
                sends.append(Request(moment, client, method, path, headers))
    return sorted(sends, key=lambda request: request.moment)


@contextmanager
def serving(
    nginx: str, folder: Path, http: Sequence[str], location: Sequence[str]
) -> Iterator[int]:
    """Runs nginx with these lines in its configuration, and yields its port."""
    folder.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "nginx.conf").write_text(
        CONFIG % (LOG_FORMAT, "\n".join(http), port, "\n".join(location))
    )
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


def send(port: int) -> list[int]:
    """Returns each request's status. A slow one holds back its body, which nginx waits for."""
    statuses, start, held = [], time.monotonic(), list[tuple[float, HTTPConnection]]()
    for number, request in enumerate(schedule()):
        time.sleep(max(0, start + request.moment - time.monotonic()))
        while held and held[0][0] < request.moment:
            held.pop(0)[1].close()
        connection = HTTPConnection("127.0.0.1", port, 5, (f"127.0.0.{request.client + 1}", 0))
        body = {"Content-Length": "1"} if number % 10 == 0 else {}
        connection.request(request.method, request.path, headers=request.headers | body)
        with closing(connection.getresponse()) as response:
            statuses.append(response.status)
        if body:
            held.append((request.moment + SLOW, connection))
        else:
            connection.close()
    for _, connection in held:
        connection.close()
    time.sleep(0.2)  # for nginx to log them
    return statuses


def replay(log: Path, options: str) -> Any:
    command = [sys.executable, "-m", "answerkey", "replay", str(log), "--json"]
    command += ["--log-format", LOG_FORMAT]
    process = subprocess.run([*command, *shlex.split(options)], capture_output=True, check=False)
    if process.returncode:
        sys.exit(process.stderr.decode())
    return json.loads(process.stdout)["limits"][0]


def agrees(nginx: str, folder: Path, log: Path, options: str, is_dry: bool = False) -> bool:
    prediction = replay(log, options)
    http, location = (prediction["settings"]["nginx"][context] for context in ("http", "location"))
    if any(line.startswith("set_real_ip_from 192.0.2.") for line in http):
        sys.exit("the settings trust an address that a client forged")
    location = [line.removeprefix("# ") for line in location] if is_dry else location
    with serving(nginx, folder, http, location) as port:
        statuses = send(port)
    logged = (folder / "access.log").read_text()
    real = logged.count("limited=REJECTED") + logged.count("limited=DELAYED")
    if set(statuses) - {429} != {200} or statuses.count(429) != (0 if is_dry else real):
        sys.exit(f"nginx logged {real} hits, and answered {sorted(set(statuses))}")
    hit = "rejected" if "--reject" in options else "delayed"
    error = abs(prediction[hit] - real) / max(real, 1)
    without_duration = (
        replay(log, f"{options} --duration none")[hit] if "--limit" in options else ""
    )
    shown = f"`{options}`" + ", dry run" * is_dry
    print_row(shown, real, prediction[hit], f"{error:.2%}", without_duration)
    return bool(real and error <= TOLERANCE)


def main() -> None:
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        sys.exit("This needs nginx: on Debian, run `sudo apt-get install nginx-light`.")
    subprocess.run([nginx, "-v"], check=True)
    with tempfile.TemporaryDirectory() as name:
        folder, log = Path(name), Path(name, "open", "access.log")
        with serving(nginx, log.parent, [], []) as port:
            print(len(send(port)), "requests")
        print_headings("options", "nginx hit", "predicted", "error", "with `--duration none`")
        results = [
            agrees(nginx, folder / str(index), log, case) for index, case in enumerate(CASES)
        ]
        for index, case in enumerate(DRY_RUNS):
            results.append(agrees(nginx, folder / f"dry{index}", log, case, is_dry=True))
    if not all(results):
        sys.exit(f"A prediction is off by more than {TOLERANCE:.0%}.")


if __name__ == "__main__":
    main()
