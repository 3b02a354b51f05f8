"""The files of a gradebook: JSON, CSV, the class's pages, and a page for each student."""

import json
import os
import urllib.parse
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from answerkey.messages import spoken
from answerkey.operations.verdict import Verdict
from answerkey_tools.gradebook import file_names, replies, words
from answerkey_tools.gradebook.attempts import Mark
from answerkey_tools.gradebook.attention import most_urgent_first
from answerkey_tools.gradebook.book import Book
from answerkey_tools.gradebook.causes import likely_cause
from answerkey_tools.gradebook.feedback import Feedback
from answerkey_tools.gradebook.marks import StudentMarks
from answerkey_tools.hand_ins.kinds import ending_of
from answerkey_tools.judge.task import Task
from answerkey_tools.spreadsheets import for_excel
from answerkey_tools.templates import render

FORMAT = 1


def files_of(book: Book) -> dict[str, bytes]:
    names = file_names.pages_of(row.student for row in book.rows)
    page = partial(render, words=words, language=spoken())
    told = partial(Feedback, shows_tests=book.shows_tests)
    feedback = {
        row.student: page("feedback.html", row=row, told=told, likely_cause=likely_cause)
        for row in book.rows
    }
    index = page(
        "gradebook.html",
        book=book,
        link_to=partial(_link, book.folder.resolve()),
        urgent=most_urgent_first(book.rows),
        pages=names,
    )
    document = {
        "format": FORMAT,
        "sandbox": book.sandbox,
        "downloads": [{"name": one.name, "layout": one.layout} for one in book.downloads],
        "problems": {task.name: _problem(task) for task in book.tasks},
        "students": [_student(row, names[row.student]) for row in book.rows],
    }
    as_json = json.dumps(document, ensure_ascii=False, indent=1) + "\n"
    files = {names[student]: text.encode() for student, text in feedback.items()}
    files |= _programs(book)
    if book.copies:
        files[file_names.COPIES] = page("copies.html", groups=book.copies).encode()
    if book.worksheet:
        files[file_names.WORKSHEET] = book.worksheet.export.file_to_import(book.changes)
    return files | {
        file_names.JSON: as_json.encode(errors="backslashreplace"),
        file_names.MARKS: for_excel(_table(book.rows)),
        file_names.INDEX: index.encode(),
        file_names.REPLIES: replies.zip_of(feedback, names),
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


def _student(row: StudentMarks, page: str) -> dict[str, object]:
    return {
        "name": row.student.name,
        "id": row.student.id,
        "total": row.total,
        **({"grade": row.grade} if row.scale else {}),
        "attention": row.attention,
        "feedback": page,
        "problems": {mark.task.name: _mark(mark) for mark in row.marks},
    }


def _mark(mark: Mark) -> dict[str, object]:
    best = mark.counted
    return {
        "points": mark.points,
        **({"points_from_tests": mark.earned} if mark.is_adjusted else {}),
        "max_points": mark.task.max_points,
        "verdict": best.evaluation.verdict if best else Verdict.NOT_GRADED,
        "file": best and best.file,
        "subtasks": [score.to_json() for score in best.evaluation.scores] if best else [],
    }


def _table(rows: list[StudentMarks]) -> Iterator[list[object]]:
    problems = [mark.task.name for mark in rows[0].marks]
    yield ["name", "id", *problems, "total", *(["grade"] if rows[0].scale else []), "attention"]
    for row in rows:
        exact = [*(mark.points for mark in row.marks), row.total]
        points = (words.of_points(None) if one is None else one for one in exact)
        grade = [row.grade or ""] if row.scale else []
        yield [row.student.name, row.student.id or "", *points, *grade, " ".join(row.attention)]


def _programs(book: Book) -> Iterator[tuple[str, bytes]]:
    """A folder a student, as JPlag and Dolos take them. Each file's ending shows its language."""
    problems = file_names.stems_of({task: task.name for task in book.tasks})
    students = file_names.stems_of({row.student: row.student.label for row in book.rows})
    for row in book.rows:
        for mark in row.marks:
            folder = f"{file_names.PROGRAMS}/{problems[mark.task]}/{students[row.student]}"
            files = (
                mark.counted.files if mark.counted and mark.counted.project.main.language else []
            )
            stems = file_names.stems_of({file: file.path.name.partition(".")[0] for file in files})
            for file, stem in stems.items():
                ending = file.language.endings[0] if file.language else ending_of(file.path.name)
                yield f"{folder}/{stem}{ending}", file.text.encode(errors="replace")
