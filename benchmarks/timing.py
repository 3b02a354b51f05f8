"""Times code and prints tables. A time is the best of several runs, since noise only ever adds."""

import math
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

ANSWERKEY = str(Path(sys.executable).with_name("answerkey"))
# A child's peak memory starts from its parent's, so a small parent is put in between.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def best_ms(*works: Callable[[], object], rounds: int = 15, runs: int = 1) -> list[float]:
    """Returns each callable's best time. They take turns, so that a slow spell affects them all."""
    best = [math.inf] * len(works)
    for _ in range(rounds):
        for index, work in enumerate(works):
            for _ in range(runs):
                started = time.perf_counter()
                work()
                best[index] = min(best[index], 1000 * (time.perf_counter() - started))
    return best


def timing(work: Callable[[], object], runs: int) -> Callable[[], float]:
    return lambda: best_ms(work, rounds=runs)[0]


def compare(
    first: Callable[[], float], second: Callable[[], float], turns: int = 9
) -> tuple[float, float, float]:
    """Returns the medians of two timings, and of their ratio within a turn.

    A shared machine has fast spells. A ratio of two best times would depend on which side met one.
    """
    pairs = [(first(), second()) for _ in range(turns)]
    firsts, seconds = zip(*pairs, strict=True)
    ratio = statistics.median(one / other for one, other in pairs)
    return statistics.median(firsts), statistics.median(seconds), ratio


def process(command: Sequence[str], input_path: Path | str = os.devnull) -> Callable[[], None]:
    """Returns a function that runs the command on a file, and discards its output."""

    def run() -> None:
        with Path(input_path).open("rb") as file:
            subprocess.run(command, stdin=file, stdout=subprocess.DEVNULL, check=True)

    return run


def peak_mib(command: Sequence[str]) -> float:
    peak = int(subprocess.check_output([sys.executable, "-S", "-c", _PEAK, *command]))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def print_row(*cells: object) -> None:
    """Prints a row of a Markdown table, ready for the docs."""
    shown = (
        f"{cell:.{1 if cell < 100 else 0}f}" if isinstance(cell, float) else cell for cell in cells
    )
    print("|", " | ".join(map(str, shown)), "|", flush=True)


def print_comparison(what: str, against: str, figures: tuple[float, float, float]) -> None:
    ours, theirs, ratio = figures
    print_row(what, ours, against, theirs, f"{ratio:.2f}×")


def print_headings(*headings: str) -> None:
    print()
    print_row(*headings)
    print_row("---", *["--:"] * (len(headings) - 1))
