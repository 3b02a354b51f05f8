"""Times `answerkey replay` in CPU time, against DuckDB and against loops that only parse."""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from benchmarks.timing import ANSWERKEY, compare, peak_mib, print_headings, print_row

ISO_LOOP = """
import sys
from datetime import datetime
for line in open(sys.argv[1]): datetime.fromisoformat(line.rstrip())
"""
REGEX = r"""
import re, sys
pattern, file = re.compile(r"(\S+) \S+ \S+ \[([^\]]+)\].*\n"), open(sys.argv[1])
while block := file.read(1 << 20) + file.readline(): pattern.findall(block)
"""
# DuckDB is given the log's format, and counts the requests past 100 a second from one client.
DUCKDB = r"""
import duckdb, sys
duckdb.execute(r'''
    WITH parts AS (
        SELECT regexp_extract(line, '^(\S+) \S+ \S+ \[([^\]]+)\]', ['ip', 'time']) AS part
        FROM read_csv(?, columns = {'line': 'VARCHAR'}, delim = '\t', quote = '',
                      header = false, auto_detect = false)
    ), requests AS (
        SELECT part.ip AS ip, epoch(strptime(part.time, '%d/%b/%Y:%H:%M:%S %z')) AS time FROM parts
    )
    SELECT count(*) FILTER (time - before < 1)
    FROM (SELECT time, lag(time, 100) OVER (PARTITION BY ip ORDER BY time) AS before FROM requests)
''', [sys.argv[1]]).fetchall()
"""
COMBINED = (
    '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent '
    '"$http_referer" "$http_user_agent"'
)
_AGENT = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0"


def moments(count: int, jitter: float) -> Iterator[datetime]:
    """Yields about 100 request times a second, each up to `jitter` seconds out of place."""
    rng, now = random.Random(1), 1_772_359_200.0
    for _ in range(count):
        now += rng.expovariate(100)
        yield datetime.fromtimestamp(now + jitter * rng.random(), UTC)


def iso_lines(count: int) -> Iterator[str]:
    return (f"{moment.isoformat()}\n" for moment in moments(count, 0))


def nginx_lines(count: int) -> Iterator[str]:
    """Yields lines in the combined format, from 50,000 clients."""
    rng = random.Random(2)
    for moment in moments(count, 1):
        client = rng.randrange(50_000)
        yield (
            f"10.0.{client >> 8}.{client & 255} - - [{moment:%d/%b/%Y:%H:%M:%S} +0000] "
            f'"GET /items/{client} HTTP/1.1" 200 512 "-" "{_AGENT}"\n'
        )


def cpu_ms(command: Sequence[str]) -> float:
    before = os.times()
    subprocess.run(command, capture_output=True, check=True)
    after = os.times()
    return 1000 * (sum(after[2:4]) - sum(before[2:4]))  # the children's user and system time


def main() -> None:
    by_client, peers = ["--key", "ip"], {"DuckDB": DUCKDB, "the regular expression": REGEX}
    limit = ["--limit", "100/s"]
    with_format = [*by_client, *limit, "--log-format", COMBINED]
    traces = [
        ("1,000,000 ISO times", iso_lines(10**6), limit, {"`fromisoformat`": ISO_LOOP}, 7),
        ("1,000,000 nginx lines by client", nginx_lines(10**6), by_client + limit, peers, 9),
        ("the same with `--log-format`", nginx_lines(10**6), with_format, {"DuckDB": DUCKDB}, 9),
        ("their profile", nginx_lines(10**6), [], {"DuckDB": DUCKDB}, 5),
        ("10,000,000 nginx lines by client", nginx_lines(10**7), by_client + limit, peers, 3),
    ]
    print_headings("trace", "CPU ms", "against", "CPU ms", "ratio", "MiB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "trace.txt")
        for name, lines, options, others, turns in traces:
            with path.open("w") as file:
                file.writelines(lines)
            command = [ANSWERKEY, "replay", str(path), *options]
            peak = round(peak_mib(command))
            for other, program in others.items():
                theirs = partial(cpu_ms, [sys.executable, "-c", program, str(path)])
                ours, time, ratio = compare(partial(cpu_ms, command), theirs, turns)
                print_row(name, ours, other, time, f"{ratio:.2f}×", peak)


if __name__ == "__main__":
    main()
