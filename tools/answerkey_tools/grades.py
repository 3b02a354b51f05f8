"""A class's grades as JSON, as CSV and as one page."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from answerkey.operations.verdict import Verdict
from answerkey.problems.subtask import Subtask
from answerkey_tools import skipped
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.task import Task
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


@dataclass(frozen=True)
class Grades:
    task: Task
    subtasks: Sequence[Subtask]  # if the task's groups are a built-in problem's
    submissions: dict[str, Evaluation]  # by name, each with a run of every test or of none
    skipped: dict[str, str]  # of the submissions' files
    skipped_in_set: dict[str, str]
    sandbox: str
    is_planned: bool  # `generate` can write out its tests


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
                **_summary(name, one),
                "max_points": task.max_points,
                "subtasks": [score.to_json() for score in one.scores],
                "compile_error": one.compile_error or None,
                "tests": [_test(test, result) for test, result in one.runs],
            }
            for name, one in grades.submissions.items()
        ],
        "skipped": skipped.to_json(grades.skipped),
        "skipped_in_set": skipped.to_json(grades.skipped_in_set),
    }


def to_csv(grades: Grades) -> bytes:
    rows = [_summary(name, one) | _columns(one) for name, one in grades.submissions.items()]
    return for_excel([rows[0], *(row.values() for row in rows)])


def to_html(grades: Grades) -> bytes:
    from answerkey_tools.templates import render  # the other reports start without Jinja2

    tests = grades.task.tests()
    return render("grades.html", grades=grades, tests=tests, marks=_MARKS).encode()


def _summary(name: str, one: Evaluation) -> dict[str, object]:
    failed = one.failures[0][0] if one.failures else None
    return {
        "name": name,
        "verdict": one.verdict,
        "passed": one.passed,
        "total": len(one.task.tests()),
        "seconds": one.seconds,
        "memory_mib": one.memory_mib,
        "failed_test": failed and failed.name,
        "reason": failed and failed.reason,
        "detail": one.detail,
        "points": one.points,
    }


def _columns(one: Evaluation) -> dict[str, object]:
    points = {score.group: score.points for score in one.scores}
    near = (str(score.group.number) for score in one.scores if score.near_limit)
    return {
        **{f"subtask_{group.number}": points.get(group) for group in one.task.groups},
        "near_time_limit": " ".join(near),
    }


def _test(test: Test, result: Result) -> dict[str, object]:
    return {
        "name": test.name,
        "verdict": result.verdict,
        "seconds": result.seconds,
        "memory_mib": result.memory_mib,
        "detail": result.summary,
    }
