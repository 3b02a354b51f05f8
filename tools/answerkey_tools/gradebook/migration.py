"""Loads the mark history. Version 1.0.0 kept none, so its output files are read instead."""

import json
from collections.abc import Sequence
from contextlib import suppress

from answerkey.errors import InputError
from answerkey_tools.errors import CallError
from answerkey_tools.gradebook import file_names
from answerkey_tools.gradebook.folder import GradebookFolder
from answerkey_tools.gradebook.mark_history import Cell, MarkHistory
from answerkey_tools.gradebook.students import Student
from answerkey_tools.gradebook.worksheet import Worksheet


def load_mark_history(
    folder: GradebookFolder,
    problems: list[str],
    students: list[Student],
    column_args: Sequence[str],
) -> MarkHistory:
    history = MarkHistory(folder.state_folder)
    if history.is_new:
        history.adopt(_read_version_one_marks(folder, problems, students, column_args))
    return history


def _read_version_one_marks(
    folder: GradebookFolder,
    problems: list[str],
    students: list[Student],
    column_args: Sequence[str],
) -> list[Cell]:
    """Version 1.0.0 wrote a whole copy of the worksheet, with its own mark wherever it knew one."""
    if not (folder.files.is_ours(file_names.WORKSHEET) and folder.files.is_ours(file_names.JSON)):
        return []
    book = json.loads((folder.root / file_names.JSON).read_bytes())
    if "downloads" in book:  # Only later versions write this key.
        return []
    marked = {
        student["id"] or student["name"]
        for student in book["students"]
        if all(mark["points"] is not None for mark in student["problems"].values())
    }
    with suppress(InputError, CallError):  # The worksheet may have been another assignment's.
        sheet = Worksheet(folder.root / file_names.WORKSHEET, problems, students, column_args)
        return [
            sheet.cell_of(entry, column)
            for student, entries in sheet.entries.items()
            if any((hand_in.id or hand_in.name) in marked for hand_in in student.hand_ins)
            for entry in entries
            for column in sheet.export.columns
        ]
    return []
