"""Answers one test of a set, and sums the outcomes up in a report."""

import hashlib
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from answerkey.errors import InputError, place_of
from answerkey.messages import _
from answerkey.operations.compare import disagreement
from answerkey.problems import Problem
from answerkey.testsets.files import Files
from answerkey.testsets.pairing import TestPair, TestSet
from answerkey.text.limits import describe_broken_limit
from answerkey.text.reader import read
from answerkey.version import VERSION

REPORT_NAME = "answerkey-report.json"
FORMAT = 1

Solver = Callable[[bytes], bytes]
# A saver stores a test's answer, and raises InputError if it cannot.
Saver = Callable[[TestPair, bytes], None]


class DisagreementError(InputError):
    code = "disagreed"


class Status(StrEnum):
    SOLVED = auto()
    AGREED = auto()
    DISAGREED = auto()
    FAILED = auto()


@dataclass(frozen=True)
class TestOutcome:
    test: TestPair
    status: Status
    seconds: float = 0
    sha256: str | None = None
    error: InputError | None = None
    warning: str | None = None  # which of the judge's limits the input breaks
    notice: str | None = None  # which of its lines were skipped as titles

    def to_json(self) -> dict[str, object]:
        error = None
        if self.error:
            error = {"code": self.error.code, "detail": str(self.error), **place_of(self.error)}
        return {
            "input": self.test.input,
            "answer": self.test.written_as,
            "status": self.status,
            "seconds": self.seconds,
            "sha256": self.sha256,
            "error": error,
            "warning": self.warning,
            "notice": self.notice,
        }


@dataclass(frozen=True)
class Report:
    problem: str
    test_set: TestSet
    outcomes: list[TestOutcome]

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(outcome.status for outcome in self.outcomes)
        skipped = len(self.test_set.skipped)
        return {**{status: counts[status] for status in Status}, "skipped": skipped}

    @property
    def passed(self) -> bool:
        return not self.test_set.faults and not any(outcome.error for outcome in self.outcomes)

    def to_json(self) -> dict[str, object]:
        return {
            "format": FORMAT,
            "problem": self.problem,
            "release": VERSION,
            "counts": self.counts,
            "faults": self.test_set.faults,
            "tests": [outcome.to_json() for outcome in self.outcomes],
            "skipped": [
                {"name": name, "reason": why} for name, why in self.test_set.skipped.items()
            ],
        }


def answer_test(
    files: Files, test: TestPair, solve: Solver, save: Saver, problem: Problem
) -> TestOutcome:
    started = time.perf_counter()
    try:
        data = files.read(test.input)
        answer = solve(data)
        seconds = round(time.perf_counter() - started, 6)
        save(test, answer)
        parsed = read(problem.format, data)
        warning, notice = describe_broken_limit(problem.format, parsed), parsed.notice
        del data, parsed
    except InputError as error:
        # The traceback would keep the whole input in memory until the set is done.
        error.__context__ = None
        return TestOutcome(test, Status.FAILED, error=error.with_traceback(None))
    sha256 = hashlib.sha256(answer).hexdigest()
    solved = TestOutcome(test, Status.SOLVED, seconds, sha256, warning=warning, notice=notice)
    if not test.has_answer:
        return solved
    try:
        difference: object = disagreement(answer, files.read(test.answer))
    except InputError as error:
        difference = error
    if difference:
        cause = DisagreementError(_("the set's answer: {difference}", difference=difference))
        return replace(solved, status=Status.DISAGREED, error=cause)
    return replace(solved, status=Status.AGREED)
