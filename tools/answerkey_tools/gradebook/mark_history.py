"""Remembers the marks that answerkey wrote into worksheets, since it may replace no others."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from answerkey_tools.files import write_file
from answerkey_tools.gradebook.tables import parse_number

FORMAT = 1


@dataclass(frozen=True)
class Cell:
    """One student's mark for one assignment, in one export."""

    key: str
    value: str
    version: str


@dataclass
class _CellHistory:
    """A cell as the last export had it, and the marks of ours that the next export may have."""

    value: str = ""
    version: str = ""
    was_ours: bool = False
    expected: list[str] = field(default_factory=list)

    def is_unchanged(self, cell: Cell) -> bool:
        return (self.value, self.version) == (cell.value, cell.version)


class MarkHistory:
    """A mark of ours that was replaced and then comes back counts as the coach's."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "marks.json"
        self.cells: dict[str, _CellHistory] = {}
        self.is_new = not self.path.exists()
        # If the file is lost, every mark counts as the coach's, so none is replaced.
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            saved = json.loads(self.path.read_bytes())["cells"]
            self.cells = {key: _CellHistory(**fields) for key, fields in saved.items()}

    def is_ours(self, cell: Cell) -> bool:
        history = self.cells.get(cell.key, _CellHistory())
        return history.was_ours if history.is_unchanged(cell) else cell.value in history.expected

    def record(self, cell: Cell, written: str | None) -> None:
        """Records the cell as it was exported, and the mark that this run wrote for it, if any."""
        history = self.cells.get(cell.key, _CellHistory())
        is_ours = self.is_ours(cell)
        # A mark that was written from the same export, or for an empty cell, may yet be imported.
        is_pending = not cell.value or history.is_unchanged(cell)
        expected = {*history.expected} - {cell.value} if is_pending else set()
        if written or is_ours:
            expected.add(written or cell.value)
        self.cells[cell.key] = _CellHistory(cell.value, cell.version, is_ours, sorted(expected))

    def adopt(self, cells: Iterable[Cell]) -> None:
        """Counts these marks as ours if the next export has them."""
        self.cells |= {
            cell.key: _CellHistory(expected=[cell.value]) for cell in cells if cell.value
        }

    def save(self) -> None:
        cells = {key: asdict(history) for key, history in self.cells.items()}
        write_file(self.path, json.dumps({"format": FORMAT, "cells": cells}).encode())


def normalize_mark(mark: str) -> str:
    """Makes `7,50` and `7.5` equal, and empties the dash that Moodle may show for no mark."""
    number = parse_number(mark)
    if number is not None:
        return f"{number.normalize():f}"
    return "" if mark.strip() == "-" else mark.strip()
