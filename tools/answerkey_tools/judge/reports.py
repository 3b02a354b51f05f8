"""A class's grades as JSON, as CSV and as one page."""

from answerkey.operations.verdict import Verdict
from answerkey_tools import skipped
from answerkey_tools.judge.grades import Grades, Score, Submission
from answerkey_tools.judge.runner import Result
from answerkey_tools.judge.tests import Test
from answerkey_tools.spreadsheets import for_excel

FORMAT = 1
_MARKS = {
    Verdict.ACCEPTED: "✓",
    Verdict.WRONG_ANSWER: "W",
    Verdict.UNREADABLE_OUTPUT: "U",
    Verdict.TIME_LIMIT: "T",
    Verdict.MEMORY_LIMIT: "M",
    Verdict.OUTPUT_LIMIT: "O",
    Verdict.CRASH: "C",
}


def to_json(grades: Grades) -> dict[str, object]:
    return {
        "format": FORMAT,
        "problem": grades.problem,
        "time_limit": grades.time_limit,
        "memory_limit": grades.memory_limit,
        "subtasks": [
            {
                "number": number,
                **subtask.to_json(),
                "tests": [t.name for t in grades.tests if number in t.subtasks],
            }
            for number, subtask in enumerate(grades.subtasks, 1)
        ],
        "submissions": [
            {
                **_summary(grades, one),
                "subtasks": list(map(score_to_json, grades.scores(one))),
                "compile_error": one.compile_error and str(one.compile_error),
                "tests": list(map(_test, grades.tests, one.results)),
            }
            for one in grades.submissions
        ],
        "skipped": skipped.to_json(grades.skipped),
        "skipped_in_set": skipped.to_json(grades.skipped_in_set),
    }


def to_csv(grades: Grades) -> bytes:
    rows = [_summary(grades, one) | _columns(grades, one) for one in grades.submissions]
    return for_excel([rows[0], *(row.values() for row in rows)])


def to_html(grades: Grades, limits: list[str]) -> bytes:
    """`limits` has those of each subtask, in words."""
    from answerkey_tools.templates import render  # the other reports start without Jinja2

    return render("grades.html", grades=grades, limits=limits, marks=_MARKS).encode()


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
        "points": grades.points(one),
    }


def _columns(grades: Grades, one: Submission) -> dict[str, object]:
    scores = grades.scores(one)
    points = {score.number: score.points for score in scores}
    return {
        **{f"subtask_{n}": points.get(n) for n in range(1, len(grades.subtasks) + 1)},
        "near_time_limit": " ".join(str(score.number) for score in scores if score.near_limit),
    }


def score_to_json(score: Score) -> dict[str, object]:
    return {
        "number": score.number,
        "points": score.points,
        "max_points": score.worth,
        "verdict": score.verdict,
        "failed_test": score.failed and score.failed.name,
        "near_time_limit": score.near_limit,
    }


def _test(test: Test, result: Result) -> dict[str, object]:
    return {
        "name": test.name,
        "verdict": result.verdict,
        "seconds": result.seconds,
        "memory_mib": result.memory_mib,
        "detail": result.summary,
    }
