"""Times `answerkey replay` in CPU time, against loops that only parse the times."""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.timing import ANSWERKEY, peak_mib, print_headings, print_row

_LOOP = "import sys\nfrom datetime import datetime\nfor line in open(sys.argv[1]): datetime.{}"
ISO_LOOP = _LOOP.format("fromisoformat(line.rstrip())")
NGINX_LOOP = _LOOP.format(
    "strptime(line[line.index('[') + 1 : line.index(']')], '%d/%b/%Y:%H:%M:%S %z')"
)
_AGENT = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0"


def moments(count: int, jitter: float) -> Iterator[datetime]:
    """About 100 requests a second, each up to `jitter` seconds out of place."""
    rng, now = random.Random(1), 1_772_359_200.0
    for _ in range(count):
        now += rng.expovariate(100)
        yield datetime.fromtimestamp(now + jitter * rng.random(), UTC)


def iso_lines(count: int, jitter: float) -> Iterator[str]:
    return (f"{moment.isoformat()}\n" for moment in moments(count, jitter))


def nginx_lines(count: int) -> Iterator[str]:
    """The combined format, from 50,000 clients."""
    rng = random.Random(2)
    for moment in moments(count, 1):
        client = rng.randrange(50_000)
        yield (
            f"10.0.{client >> 8}.{client & 255} - - [{moment:%d/%b/%Y:%H:%M:%S} +0000] "
            f'"GET /items/{client} HTTP/1.1" 200 512 "-" "{_AGENT}"\n'
        )


def cpu_ms(command: Sequence[str]) -> float:
    before = os.times()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    after = os.times()
    return 1000 * (sum(after[2:4]) - sum(before[2:4]))  # the children's user and system time


def main() -> None:
    by_client = ["--key", "ip"]
    traces = [
        ("1,000,000 ISO times in order", iso_lines(10**6, 0), [], ISO_LOOP, 7),
        ("1,000,000 ISO times out of order", iso_lines(10**6, 1), [], ISO_LOOP, 7),
        ("1,000,000 nginx lines by client", nginx_lines(10**6), by_client, NGINX_LOOP, 3),
        ("10,000,000 nginx lines by client", nginx_lines(10**7), by_client, NGINX_LOOP, 1),
    ]
    print_headings("trace", "whole process, CPU ms", "parsing loop, CPU ms", "ratio", "MiB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "trace.txt")
        for name, lines, options, loop, rounds in traces:
            with path.open("w") as file:
                file.writelines(lines)
            command = [ANSWERKEY, "replay", str(path), *options, "--limit", "100/s"]
            bare = [sys.executable, "-c", loop, str(path)]
            turns = [(cpu_ms(command), cpu_ms(bare)) for _ in range(rounds)]
            ours, theirs = map(min, zip(*turns, strict=True))
            print_row(name, ours, theirs, f"{ours / theirs:.2f}×", round(peak_mib(command)))


if __name__ == "__main__":
    main()
