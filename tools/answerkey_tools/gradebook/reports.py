"""The files of a gradebook: JSON, CSV, the class's page, and a page for each student."""

import io
import json
import os
import re
import urllib.parse
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

from answerkey.messages import spoken
from answerkey.operations.verdict import Verdict
from answerkey_tools.gradebook import words
from answerkey_tools.gradebook.attempts import Mark
from answerkey_tools.gradebook.attention import most_urgent_first
from answerkey_tools.gradebook.feedback import Feedback
from answerkey_tools.gradebook.marks import Row
from answerkey_tools.gradebook.students import Student
from answerkey_tools.gradebook.worksheets import Worksheet
from answerkey_tools.judge.task import Task
from answerkey_tools.spreadsheets import for_excel
from answerkey_tools.templates import render

FORMAT = 1
FEEDBACK, WORKSHEET = "feedback", "worksheet.csv"
NAMES = ("gradebook.json", "marks.csv", "index.html", "feedback.zip")


def page_names(students: list[Student]) -> dict[Student, str]:
    """They are safe, and distinct, on any file system."""
    names, taken = {}, set()
    for student in students:
        stem = "_".join(re.findall(r"\w+", student.label))[:50] or "student"
        stems = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        stem = next(one for one in stems if one.casefold() not in taken)
        taken.add(stem.casefold())
        names[student] = f"{FEEDBACK}/{stem}.html"
    return names


def files_of(
    rows: list[Row],
    skipped: dict[str, str],
    worksheet: Worksheet | None,
    sandbox: str,
    out: Path,
    *,
    shows_tests: bool,
) -> dict[str, bytes]:
    names = page_names([row.student for row in rows])
    tasks, shared = [mark.task for mark in rows[0].marks], {"words": words, "language": spoken()}
    told = partial(Feedback, shows_tests=shows_tests)
    feedback = {
        row.student: render("feedback.html", row=row, told=told, **shared).encode() for row in rows
    }
    absent = worksheet.absent() if worksheet else []
    index = render(
        "gradebook.html",
        rows=rows,
        tasks=tasks,
        link_to=partial(_link, out.resolve()),
        urgent=most_urgent_first(rows),
        pages=names,
        absent=absent,
        skipped=skipped,
        sandbox=sandbox,
        **shared,
    )
    students = [_student(row, names[row.student]) for row in rows]
    problems = {task.name: _problem(task) for task in tasks}
    document = {"format": FORMAT, "sandbox": sandbox, "problems": problems, "students": students}
    contents = (
        json.dumps(document, ensure_ascii=False, indent=1).encode(errors="backslashreplace")
        + b"\n",
        for_excel(_table(rows)),
        index.encode(),
        _zipped(feedback, names),
    )
    return {
        **{names[student]: page for student, page in feedback.items()},
        **({WORKSHEET: worksheet.filled(rows)} if worksheet else {}),
        **dict(zip(NAMES, contents, strict=True)),
    }


def _link(out: Path, path: Path) -> str:
    return urllib.parse.quote(os.fsencode(os.path.relpath(path.resolve(), out)))


def _problem(task: Task) -> dict[str, object]:
    return {
        "max_points": task.max_points,
        "time_limit": task.seconds,
        "time_limits": task.longer_limits,
        "memory_limit": task.megabytes,
        "notes": task.notes,
    }


def _student(row: Row, page: str) -> dict[str, object]:
    return {
        "name": row.student.name,
        "id": next(iter(row.student.ids), None),
        "total": row.total,
        "attention": row.attention,
        "feedback": page,
        "problems": {mark.task.name: _mark(mark) for mark in row.marks},
    }


def _mark(mark: Mark) -> dict[str, object]:
    best = mark.counted
    return {
        "points": mark.points,
        "max_points": mark.task.max_points,
        "verdict": best.evaluation.verdict if best else Verdict.NOT_GRADED,
        "file": best and best.file,
        "subtasks": [score.to_json() for score in best.evaluation.scores] if best else [],
    }


def _table(rows: list[Row]) -> Iterator[list[object]]:
    yield ["name", "id", *(mark.task.name for mark in rows[0].marks), "total", "attention"]
    for row in rows:
        exact = [*(mark.points for mark in row.marks), row.total]
        points = (words.of_points(None) if one is None else one for one in exact)
        yield [row.student.name, next(iter(row.student.ids), ""), *points, " ".join(row.attention)]


def _zipped(feedback: dict[Student, bytes], names: dict[Student, str]) -> bytes:
    """A page is named after each of its student's hand-ins, which is how a system matches it."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for student, page in feedback.items():
            starts = {one.id: one.reply_to for one in student.hand_ins if one.system}
            own = [f"{start}feedback.html" for start in starts.values()]
            for name in own or [names[student].removeprefix(f"{FEEDBACK}/")]:
                entry = zipfile.ZipInfo(name.encode(errors="replace").decode())
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, page, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
