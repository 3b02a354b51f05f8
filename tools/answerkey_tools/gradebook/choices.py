"""The coach's adjustments and scale, which hold in later runs until new ones are given."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools import console
from answerkey_tools.errors import CallError
from answerkey_tools.files import write_file
from answerkey_tools.gradebook.tables import text_in

FORMAT = 1
_NAME = "choices.json"


@dataclass(frozen=True)
class Choices:
    scale: str = ""
    file: str = ""  # of adjustments
    text: str = ""  # that of the file, for when it is gone
    problems: Sequence[str] = ()

    @staticmethod
    def saved_in(folder: Path) -> "Choices":
        try:
            saved = json.loads((folder / _NAME).read_bytes())
            return Choices(saved["scale"], saved["file"], saved["text"], saved["problems"])
        except (FileNotFoundError, NotADirectoryError):
            return Choices()
        except (ValueError, LookupError, TypeError):
            raise InputError(
                f"{folder / _NAME} is damaged: delete it, and give --adjust and --scale again"
            ) from None

    def updated(self, adjust: Path | None, scale: str | None, problems: list[str]) -> "Choices":
        """An earlier file is read again if it is still there, so that an edit counts."""
        if self.file and not adjust and set(problems).isdisjoint(self.problems):
            raise CallError(
                f"--out keeps adjustments for {', '.join(self.problems)}: give another folder, "
                "or --adjust"
            )
        found = replace(self, scale=self.scale if scale is None else scale, problems=problems)
        if not adjust and Path(self.file).is_file():
            adjust = Path(self.file)
        if not adjust:
            return found
        try:
            text = text_in(console.read(str(adjust)))
        except InputError as error:
            raise InputError(f"{quote(str(adjust), 200)}: {error}") from None
        return replace(found, file=str(adjust.absolute()), text=text)

    def save_in(self, folder: Path) -> None:
        write_file(folder / _NAME, json.dumps({"format": FORMAT, **asdict(self)}).encode())
