"""Searches for the MEX solver's slowest input: worst_case.py [ROUNDS]."""

import random
import sys
from functools import partial

from answerkey.problems.mexanization import PROBLEM
from answerkey.problems.mexanization.generators import terraces
from answerkey.text.reader import read
from benchmarks.timing import best_ms

CHOICES: dict[str, list[float]] = {
    "share": [0.0005, 0.001, 0.002, 0.004, 0.008, 0.015, 0.03, 0.06],
    "shrink": [0.25, 0.35, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98],
    "cushion": [0, 1, 2, 4, 16, 64, 1024],
    "zeros": [0, 0.003, 0.01, 0.03, 0.06, 0.1, 0.2, 0.4],
    "copies": [1, 2, 3, 4],
    "lag": [0, 1, 2, 17, 40, 300, 5000, 10**6],
}


def milliseconds(settings: dict[str, float]) -> float:
    row = terraces(PROBLEM.format.count.high, **settings)  # type: ignore[arg-type]
    given = read(PROBLEM.format, PROBLEM.format.write((), [row]))
    return best_ms(partial(PROBLEM.answer, given), rounds=3)[0]


def main(rounds: str = "600") -> None:
    """Samples at random, then changes the slowest so far a setting or two at a time."""
    rng = random.Random(1)
    tried: list[tuple[float, dict[str, float]]] = []
    for turn in range(int(rounds)):
        settings = {name: rng.choice(values) for name, values in CHOICES.items()}
        if turn > int(rounds) // 3:
            changed = {
                name: settings[name] for name in rng.sample(list(settings), rng.randint(1, 2))
            }
            settings = rng.choice(tried[:5])[1] | changed
        tried.append((milliseconds(settings), settings))
        tried.sort(key=lambda result: -result[0])
    for slowest, settings in tried[:5]:
        print(f"{slowest:.1f} ms: {settings}")


if __name__ == "__main__":
    main(*sys.argv[1:])
