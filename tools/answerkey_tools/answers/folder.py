"""The folder that `batch` writes to."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from answerkey.errors import InputError, quote
from answerkey.testsets.pairing import Test
from answerkey.testsets.report import REPORT
from answerkey_tools.errors import CallError


class AnswerFolder:
    """Replaces or removes only a file that its last report lists, with that very checksum."""

    def __init__(self, root: Path, source: Path) -> None:
        root.mkdir(parents=True, exist_ok=True)
        self.root, self.in_place = root, root.samefile(source)
        self.ours: dict[str, str | None] = {}
        try:
            earlier = json.loads((root / REPORT).read_bytes())["tests"]
            self.ours = {test["answer"]: test["sha256"] for test in earlier}
        except FileNotFoundError:
            pass
        except (ValueError, LookupError, TypeError):
            raise CallError(
                f"{root / REPORT} is not a report of answerkey's: move it away"
            ) from None

    def save(self, test: Test, answer: bytes) -> None:
        if self.in_place and test.has_answer:
            return
        path = self.root / test.written_as
        try:
            if not os.path.lexists(path) or self._is_ours(test.written_as):
                write_atomically(path, answer)
            elif path.read_bytes() != answer:
                raise InputError(f"{quote(str(path), 200)} holds something else: move it away")
        except OSError as error:
            raise InputError(
                f"{quote(str(path), 200)} cannot be written: {error.strerror}"
            ) from None

    def finish(self, report: dict[str, Any]) -> None:
        """A test that now fails must not keep the answer of an earlier run."""
        for test in report["tests"]:
            if test["status"] == "failed" and not self.in_place and self._is_ours(test["answer"]):
                (self.root / test["answer"]).unlink()
        write_atomically(self.root / REPORT, json.dumps(report, indent=2).encode() + b"\n")

    def _is_ours(self, name: str) -> bool:
        path = self.root / name
        if not self.ours.get(name) or not path.is_file():
            return False
        return hashlib.sha256(path.read_bytes()).hexdigest() == self.ours[name]


def write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".answerkey-{os.urandom(8).hex()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
