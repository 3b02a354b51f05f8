"""All that a gradebook's files say."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools.gradebook.choices import Choices
from answerkey_tools.gradebook.copies import Copy
from answerkey_tools.gradebook.exports import CellChanges
from answerkey_tools.gradebook.file_names import WORKSHEET
from answerkey_tools.gradebook.marks import StudentMarks
from answerkey_tools.gradebook.worksheet import Worksheet, label_of
from answerkey_tools.hand_ins.downloads import Download
from answerkey_tools.judge.task import Task


@dataclass(frozen=True, kw_only=True)
class Book:
    folder: Path
    tasks: list[Task]
    rows: list[StudentMarks]
    downloads: list[Download]
    skipped: dict[str, str]  # the reason for each file that is nobody's
    copies: list[list[Copy]]
    choices: Choices
    worksheet: Worksheet | None
    changes: CellChanges
    sandbox: str
    shows_tests: bool

    @property
    def absent(self) -> list[str]:
        return list(map(label_of, self.worksheet.absent())) if self.worksheet else []

    def notes(self) -> Iterator[str]:
        """They are on the class as a whole."""
        for one in self.downloads:
            yield _(
                "{name} was read by the layout {layout}. Hand-ins: {count}.",
                name=quote(one.name, 200),
                layout=quote(one.layout),
                count=len(one.hand_ins),
            )
        if self.choices.file:
            yield _("The adjustments are those of {file}.", file=quote(self.choices.file, 200))
        if self.choices.scale:
            yield _("The scale is {scale}.", scale=quote(self.choices.scale, 200))
        if self.worksheet:
            yield from self.worksheet.notes(self.changes, self.folder / WORKSHEET)
