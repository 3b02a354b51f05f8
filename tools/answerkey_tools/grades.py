"""Renders the results of `grade` as JSON, as CSV and as one page."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from answerkey.operations.verdict import Verdict
from answerkey.problems.subtask import Subtask
from answerkey_tools import skipped
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.testcase import Test
from answerkey_tools.spreadsheets import to_excel_csv

FORMAT = 1
_VERDICT_SYMBOLS = {
    Verdict.ACCEPTED: "✓",
    Verdict.WRONG_ANSWER: "W",
    Verdict.UNREADABLE_OUTPUT: "U",
    Verdict.TIME_LIMIT: "T",
    Verdict.MEMORY_LIMIT: "M",
    Verdict.OUTPUT_LIMIT: "O",
    Verdict.CRASH: "C",
}


@dataclass(frozen=True)
class Grades:
    task: Task
    subtasks: Sequence[Subtask]  # This is empty unless the groups are a built-in problem's.
    submissions: dict[str, Evaluation]  # Each submission ran on every test, or on none.
    skipped: dict[str, str]  # Each skipped file of the submissions is here, with the reason.
    skipped_in_set: dict[str, str]  # Each skipped file of `--tests` is here, with the reason.
    sandbox: str
    is_planned: bool  # The tests come from the problem's plan, so `generate` can write them out.


def to_json(grades: Grades) -> dict[str, object]:
    task = grades.task
    return {
        "format": FORMAT,
        "problem": task.name,
        "time_limit": task.seconds,
        "time_limits": task.longer_limits,
        "memory_limit": task.megabytes,
        "notes": task.notes,
        "sandbox": grades.sandbox,
        "subtasks": [
            {
                "number": group.number,
                **(subtask.to_json() if subtask else {"name": group.name, "points": group.points}),
                "tests": [test.name for test in task.tests() if group.number in test.groups],
            }
            for group, subtask in zip_longest(task.groups, grades.subtasks)
        ],
        "submissions": [
            {
                **_summary(name, evaluation),
                "max_points": task.max_points,
                "subtasks": [score.to_json() for score in evaluation.scores],
                "compile_error": evaluation.compile_error or None,
                "tests": [_test_json(test, result) for test, result in evaluation.runs],
            }
            for name, evaluation in grades.submissions.items()
        ],
        "skipped": skipped.to_json(grades.skipped),
        "skipped_in_set": skipped.to_json(grades.skipped_in_set),
    }


def to_csv(grades: Grades) -> bytes:
    rows = [
        _summary(name, evaluation) | _subtask_columns(evaluation)
        for name, evaluation in grades.submissions.items()
    ]
    return to_excel_csv([rows[0], *(row.values() for row in rows)])


def to_html(grades: Grades) -> bytes:
    from answerkey_tools.templates import render  # Only this report pays for Jinja2.

    tests = grades.task.tests()
    return render("grades.html", grades=grades, tests=tests, symbols=_VERDICT_SYMBOLS).encode()


def _summary(name: str, evaluation: Evaluation) -> dict[str, object]:
    failed = evaluation.failures[0][0] if evaluation.failures else None
    return {
        "name": name,
        "verdict": evaluation.verdict,
        "passed": evaluation.passed,
        "total": len(evaluation.task.tests()),
        "seconds": evaluation.seconds,
        "memory_mib": evaluation.memory_mib,
        "failed_test": failed.name if failed else None,
        "reason": failed.reason if failed else None,
        "detail": evaluation.detail,
        "points": evaluation.points,
    }


def _subtask_columns(evaluation: Evaluation) -> dict[str, object]:
    points = {score.group: score.points for score in evaluation.scores}
    return {
        **{f"subtask_{group.number}": points.get(group) for group in evaluation.task.groups},
        "near_time_limit": " ".join(evaluation.subtasks_near_limit),
    }


def _test_json(test: Test, result: Result) -> dict[str, object]:
    return {
        "name": test.name,
        "verdict": result.verdict,
        "seconds": result.seconds,
        "memory_mib": result.memory_mib,
        "detail": result.summary,
    }
