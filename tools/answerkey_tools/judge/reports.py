"""A class's grades as JSON and as CSV."""

import csv
import io
import re

from answerkey.errors import printable
from answerkey_tools.judge import skipped
from answerkey_tools.judge.grade import Grades, Submission
from answerkey_tools.judge.runner import Result
from answerkey_tools.judge.tests import Test

FORMAT = 1


def to_json(grades: Grades) -> dict[str, object]:
    return {
        "format": FORMAT,
        "problem": grades.problem,
        "time_limit": grades.time_limit,
        "memory_limit": grades.memory_limit,
        "submissions": [
            {
                **_summary(grades, one),
                "compile_error": one.compile_error and str(one.compile_error),
                "tests": list(map(_test, grades.tests, one.results)),
            }
            for one in grades.submissions
        ],
        "skipped": skipped.to_json(grades.skipped),
        "skipped_in_set": skipped.to_json(grades.skipped_in_set),
    }


def to_csv(grades: Grades) -> bytes:
    rows = [_summary(grades, one) for one in grades.submissions]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(rows[0])
    writer.writerows(map(_cell, row.values()) for row in rows)
    # Excel reads UTF-8 only after a byte-order mark.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _summary(grades: Grades, one: Submission) -> dict[str, object]:
    failed = None if one.first_failure is None else grades.tests[one.first_failure]
    return {
        "name": one.name,
        "verdict": one.verdict,
        "passed": one.passed,
        "total": len(grades.tests),
        "seconds": one.seconds,
        "memory_mib": one.memory_mib,
        "failed_test": failed and failed.name,
        "reason": failed and failed.reason,
        "detail": one.detail,
    }


def _test(test: Test, result: Result) -> dict[str, object]:
    return {
        "name": test.name,
        "verdict": result.verdict,
        "seconds": result.seconds,
        "memory_mib": result.memory_mib,
        "detail": result.summary,
    }


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(value, str):
        return value
    return re.sub(r"^(?=\s*[-=+@])", "'", printable(value))
