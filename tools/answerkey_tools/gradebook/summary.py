"""Prints the summary of a gradebook in the terminal."""

from answerkey.messages import _
from answerkey_tools import console, display
from answerkey_tools.gradebook import file_names, wording
from answerkey_tools.gradebook.attention import most_urgent_first
from answerkey_tools.gradebook.book import Gradebook


def show(book: Gradebook, programs_run: int) -> None:
    for task in book.tasks:
        if task.notes or task.time_factors or not task.inputs:
            _show_paragraph(task.name, [wording.describe_task(task), *task.notes])
    for row in most_urgent_first(book.rows):
        _show_paragraph(f"{row.student.label}: {wording.format_total(row)}", row.attention)
    _show_table(book)
    last_line = _(
        "Students: {students}. Marks still unknown: {open}. "
        "Programs run this time: {run}. Open {page}.",
        students=len(book.rows),
        open=sum(not row.is_complete for row in book.rows),
        run=programs_run,
        page=book.folder / file_names.INDEX,
    )
    console.write_lines(["", *book.class_notes(), last_line])
    if book.sandbox == "none":
        console.write_lines([_(wording.NO_SANDBOX)])


def _show_paragraph(heading: str, sentences: list[str]) -> None:
    console.write_lines([heading, *(f"  {sentence}" for sentence in sentences), ""])


def _show_table(book: Gradebook) -> None:
    headings = [_("student"), *(task.name for task in book.tasks)]
    table = [
        [row.student.label, *(wording.format_points(mark.points) for mark in row.marks)]
        for row in book.rows
    ]
    if len(book.tasks) > 1:
        headings.append(_("total"))
        for cells, row in zip(table, book.rows, strict=True):
            cells.append(wording.format_points(row.total))
    if book.rows[0].scale:
        headings.append(_("grade"))
        for cells, row in zip(table, book.rows, strict=True):
            cells.append(row.grade or "")
    display.table(headings, table, right=range(1, len(headings)))
