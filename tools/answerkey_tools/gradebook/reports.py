"""Renders a gradebook's files: JSON, CSV, the class's pages, and a page for each student."""

import json
import os
import urllib.parse
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from answerkey.messages import current_language
from answerkey.operations.verdict import Verdict
from answerkey_tools.gradebook import feedback_zip, file_names, wording
from answerkey_tools.gradebook.attempts import Mark
from answerkey_tools.gradebook.attention import most_urgent_first
from answerkey_tools.gradebook.book import Gradebook
from answerkey_tools.gradebook.causes import likely_cause
from answerkey_tools.gradebook.feedback import Feedback
from answerkey_tools.gradebook.marks import StudentMarks
from answerkey_tools.hand_ins.kinds import ending_of
from answerkey_tools.judge.task import Task
from answerkey_tools.spreadsheets import to_excel_csv
from answerkey_tools.templates import render

FORMAT = 1


def render_files(book: Gradebook) -> dict[str, bytes]:
    page_names = file_names.page_names(row.student for row in book.rows)
    render_page = partial(render, wording=wording, language=current_language())
    feedback_on = partial(Feedback, shows_tests=book.shows_tests)
    pages = {
        row.student: render_page(
            "feedback.html", row=row, feedback_on=feedback_on, likely_cause=likely_cause
        )
        for row in book.rows
    }
    index = render_page(
        "gradebook.html",
        book=book,
        link_to=partial(_relative_url, book.folder.resolve()),
        urgent_rows=most_urgent_first(book.rows),
        page_names=page_names,
    )
    document = {
        "format": FORMAT,
        "sandbox": book.sandbox,
        "downloads": [
            {"name": download.name, "layout": download.layout} for download in book.downloads
        ],
        "problems": {task.name: _problem_json(task) for task in book.tasks},
        "students": [_student_json(row, page_names[row.student]) for row in book.rows],
    }
    as_json = json.dumps(document, ensure_ascii=False, indent=1) + "\n"
    files = {page_names[student]: page.encode() for student, page in pages.items()}
    files |= _counted_programs(book)
    if book.copies:
        files[file_names.COPIES] = render_page("copies.html", groups=book.copies).encode()
    if book.worksheet:
        files[file_names.WORKSHEET] = book.worksheet.export.file_to_import(book.changes)
    return files | {
        file_names.JSON: as_json.encode(errors="backslashreplace"),
        file_names.MARKS: to_excel_csv(_marks_table(book.rows)),
        file_names.INDEX: index.encode(),
        file_names.FEEDBACK_ZIP: feedback_zip.build_zip(pages, page_names),
    }


def _relative_url(folder: Path, path: Path) -> str:
    return urllib.parse.quote(os.fsencode(os.path.relpath(path.resolve(), folder)))


def _problem_json(task: Task) -> dict[str, object]:
    return {
        "max_points": task.max_points,
        "time_limit": task.seconds,
        "time_limits": task.longer_limits,
        "memory_limit": task.megabytes,
        "notes": task.notes,
    }


def _student_json(row: StudentMarks, page_name: str) -> dict[str, object]:
    return {
        "name": row.student.name,
        "id": row.student.id,
        "total": row.total,
        **({"grade": row.grade} if row.scale else {}),
        "attention": row.attention,
        "feedback": page_name,
        "problems": {mark.task.name: _mark_json(mark) for mark in row.marks},
    }


def _mark_json(mark: Mark) -> dict[str, object]:
    best = mark.counted
    return {
        "points": mark.points,
        **({"points_from_tests": mark.points_from_tests} if mark.is_adjusted else {}),
        "max_points": mark.task.max_points,
        "verdict": best.evaluation.verdict if best else Verdict.NOT_GRADED,
        "file": best.path if best else None,
        "subtasks": [score.to_json() for score in best.evaluation.scores] if best else [],
    }


def _marks_table(rows: list[StudentMarks]) -> Iterator[list[object]]:
    problems = [mark.task.name for mark in rows[0].marks]
    yield ["name", "id", *problems, "total", *(["grade"] if rows[0].scale else []), "attention"]
    for row in rows:
        values = [*(mark.points for mark in row.marks), row.total]
        points = (wording.format_points(None) if value is None else value for value in values)
        grade = [row.grade or ""] if row.scale else []
        yield [row.student.name, row.student.id or "", *points, *grade, " ".join(row.attention)]


def _counted_programs(book: Gradebook) -> Iterator[tuple[str, bytes]]:
    """Yields the sources as JPlag and Dolos take them: by student, with their language's ending."""
    problems = file_names.distinct_stems({task: task.name for task in book.tasks})
    students = file_names.distinct_stems({row.student: row.student.label for row in book.rows})
    for row in book.rows:
        for mark in row.marks:
            if not (mark.counted and mark.counted.project.main.language):
                continue
            folder = f"{file_names.PROGRAMS}/{problems[mark.task]}/{students[row.student]}"
            labels = {file: file.path.name.partition(".")[0] for file in mark.counted.files}
            for file, stem in file_names.distinct_stems(labels).items():
                ending = file.language.endings[0] if file.language else ending_of(file.path.name)
                yield f"{folder}/{stem}{ending}", file.text.encode(errors="replace")
