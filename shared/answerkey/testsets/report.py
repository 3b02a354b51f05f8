"""Runs one test of a set, and sums the outcomes up in a report."""

import hashlib
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from answerkey.errors import InputError, place_of
from answerkey.operations.compare import first_difference
from answerkey.testsets.files import Files
from answerkey.testsets.pairing import Test, TestSet
from answerkey.version import VERSION

REPORT = "answerkey-report.json"
FORMAT = 1
STATUSES = ("solved", "agreed", "disagreed", "failed")

Solver = Callable[[bytes], bytes]
# Keeps an answer, and raises InputError if it cannot.
Saver = Callable[[Test, bytes], None]


@dataclass(frozen=True)
class Outcome:
    input: str
    answer: str
    status: str
    seconds: float = 0
    sha256: str | None = None
    error: dict[str, object] | None = None


def run_test(source: Files, test: Test, solve: Solver, save: Saver) -> Outcome:
    started = time.perf_counter()
    try:
        answer = solve(source.read(test.input))
        seconds = round(time.perf_counter() - started, 6)
        save(test, answer)
    except InputError as error:
        return failure(test, error)
    solved = Outcome(
        test.input, test.written_as, "solved", seconds, hashlib.sha256(answer).hexdigest()
    )
    if not test.has_answer:
        return solved
    try:
        difference: object = first_difference(answer, source.read(test.answer))
    except InputError as error:
        difference = error
    if difference:
        return replace(
            solved, status="disagreed", error={"detail": f"the set's answer: {difference}"}
        )
    return replace(solved, status="agreed")


def failure(test: Test, error: InputError) -> Outcome:
    return Outcome(
        test.input, test.written_as, "failed", error={"detail": str(error), **place_of(error)}
    )


def report(problem: str, layout: TestSet, outcomes: list[Outcome]) -> dict[str, Any]:
    counts = Counter(outcome.status for outcome in outcomes)
    return {
        "format": FORMAT,
        "problem": problem,
        "release": VERSION,
        "counts": {
            **{status: counts[status] for status in STATUSES},
            "skipped": len(layout.skipped),
        },
        "tests": [vars(outcome) for outcome in outcomes],
        "skipped": [{"name": name, "reason": reason} for name, reason in layout.skipped.items()],
    }
