"""Holds everything that a gradebook's files are rendered from."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools.gradebook.copies import Copy
from answerkey_tools.gradebook.exports import CellChanges
from answerkey_tools.gradebook.file_names import WORKSHEET
from answerkey_tools.gradebook.marks import StudentMarks
from answerkey_tools.gradebook.saved_options import SavedOptions
from answerkey_tools.gradebook.worksheet import Worksheet
from answerkey_tools.hand_ins.downloads import Download
from answerkey_tools.judge.task import Task


@dataclass(frozen=True, kw_only=True)
class Gradebook:
    folder: Path
    tasks: list[Task]
    rows: list[StudentMarks]
    downloads: list[Download]
    skipped: dict[str, str]  # Each file that is nobody's is here, with the reason.
    copies: list[list[Copy]]
    options: SavedOptions
    worksheet: Worksheet | None
    changes: CellChanges
    sandbox: str
    shows_tests: bool

    @property
    def absent_students(self) -> list[str]:
        return [entry.label for entry in self.worksheet.absent_entries()] if self.worksheet else []

    def class_notes(self) -> Iterator[str]:
        for download in self.downloads:
            yield _(
                "{name} was read by the layout {layout}. Hand-ins: {count}.",
                name=quote(download.name, 200),
                layout=quote(download.layout),
                count=len(download.hand_ins),
            )
        if file := self.options.adjustments_file:
            yield _("The adjustments are those of {file}.", file=quote(file, 200))
        if self.options.scale:
            yield _("The scale is {scale}.", scale=quote(self.options.scale, 200))
        if self.worksheet:
            yield from self.worksheet.notes(self.changes, self.folder / WORKSHEET)
