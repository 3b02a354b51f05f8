"""Stores `--adjust` and `--scale`, which hold in later runs until new ones are given."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools import console
from answerkey_tools.errors import CallError
from answerkey_tools.files import write_file
from answerkey_tools.gradebook.tables import text_in

FORMAT = 1
_FILE_NAME = "choices.json"


@dataclass(frozen=True)
class SavedOptions:
    scale: str = ""
    adjustments_file: str = ""
    adjustments_text: str = ""  # This copy is used if the file is gone.
    problems: Sequence[str] = ()

    @staticmethod
    def load(folder: Path) -> "SavedOptions":
        try:
            saved = json.loads((folder / _FILE_NAME).read_bytes())
            return SavedOptions(saved["scale"], saved["file"], saved["text"], saved["problems"])
        except (FileNotFoundError, NotADirectoryError):
            return SavedOptions()
        except (ValueError, LookupError, TypeError):
            raise InputError(
                f"{folder / _FILE_NAME} is damaged: delete it, and give --adjust and --scale again"
            ) from None

    def merge(self, adjust: Path | None, scale: str | None, problems: list[str]) -> "SavedOptions":
        """Returns this run's options. A saved file is read again, so that an edit counts."""
        if self.adjustments_file and not adjust and set(problems).isdisjoint(self.problems):
            raise CallError(
                f"--out keeps adjustments for {', '.join(self.problems)}: give another folder, "
                "or --adjust"
            )
        options = replace(self, scale=self.scale if scale is None else scale, problems=problems)
        if not adjust and Path(self.adjustments_file).is_file():
            adjust = Path(self.adjustments_file)
        if not adjust:
            return options
        try:
            text = text_in(console.read(str(adjust)))
        except InputError as error:
            raise InputError(f"{quote(str(adjust), 200)}: {error}") from None
        return replace(options, adjustments_file=str(adjust.absolute()), adjustments_text=text)

    def save(self, folder: Path) -> None:
        saved = {
            "format": FORMAT,
            "scale": self.scale,
            "file": self.adjustments_file,
            "text": self.adjustments_text,
            "problems": self.problems,
        }
        write_file(folder / _FILE_NAME, json.dumps(saved).encode())
