"""Times `answerkey replay` on ISO timestamps, and measures its memory."""

import random
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.timing import ANSWERKEY, best_ms, peak_mib, print_headings, print_row, process


def write_trace(path: Path, count: int, jitter: float) -> None:
    """About 100 requests a second, each up to `jitter` seconds out of place."""
    rng, now = random.Random(1), 1_772_359_200.0
    with path.open("w") as file:
        for _ in range(count):
            now += rng.expovariate(100)
            print(datetime.fromtimestamp(now + jitter * rng.random(), UTC).isoformat(), file=file)


def bare_loop(path: Path) -> None:
    with path.open() as file:
        for line in file:
            datetime.fromisoformat(line.rstrip())


def main() -> None:
    print_headings("trace", "whole process, ms", "`fromisoformat` loop, ms", "ratio", "MiB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "trace.txt")
        command = [ANSWERKEY, "replay", str(path), "--limit", "100/s"]
        for count, jitter in ((10**6, 0), (10**6, 1), (10**7, 1)):
            write_trace(path, count, jitter)
            ours, bare = best_ms(
                process(command), lambda: bare_loop(path), rounds=3 if count > 10**6 else 7
            )
            name = f"{count:,} {'out of order' if jitter else 'in order'}"
            print_row(name, ours, bare, f"{ours / bare:.1f}×", round(peak_mib(command)))


if __name__ == "__main__":
    main()
