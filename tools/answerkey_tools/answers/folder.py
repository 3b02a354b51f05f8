"""The folder that `batch` writes to."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from answerkey.errors import InputError, quote
from answerkey.testsets.pairing import Test
from answerkey.testsets.report import REPORT_NAME, Report, Status
from answerkey_tools.errors import CallError
from answerkey_tools.files import DRAFTS, write_file

# Lists each answer before it is written, for a run that ends without a report.
_JOURNAL = ".answerkey-written"


class AnswerFolder:
    """Replaces or removes only a file that an earlier run wrote, and that is still the same."""

    def __init__(self, root: Path, source: Path) -> None:
        root.mkdir(parents=True, exist_ok=True)
        self.root, self.in_place = root, root.samefile(source)
        self.ours: set[tuple[str, ...]] = set()  # names with their checksums
        try:
            earlier = json.loads((root / REPORT_NAME).read_bytes())["tests"]
            self.ours = {(test["answer"], test["sha256"]) for test in earlier}
        except FileNotFoundError:
            pass
        except (ValueError, LookupError, TypeError):
            raise CallError(f"answerkey did not write {root / REPORT_NAME}: move it away") from None
        if (root / _JOURNAL).exists():
            for line in (root / _JOURNAL).read_bytes().splitlines():
                with suppress(ValueError):  # a full disk may have cut a line short
                    self.ours.add(tuple(json.loads(line)))
            self.remove_drafts()

    def save(self, test: Test, answer: bytes) -> None:
        if self.in_place and test.has_answer:
            return
        path = self.root / test.written_as
        try:
            if not os.path.lexists(path) or self._is_ours(test.written_as):
                entry = json.dumps([test.written_as, hashlib.sha256(answer).hexdigest()])
                with (self.root / _JOURNAL).open("a") as journal:
                    journal.write(f"\n{entry}")
                write_file(path, answer)
            elif path.read_bytes() != answer:
                raise InputError(f"{quote(str(path), 200)} holds something else: move it away")
        except OSError as error:
            raise InputError(f"cannot write {quote(str(path), 200)}: {error.strerror}") from None

    def finish(self, report: Report) -> None:
        """A test that now fails must not keep the answer of an earlier run."""
        for outcome in report.outcomes:
            name = outcome.test.written_as
            if outcome.status is Status.FAILED and not self.in_place and self._is_ours(name):
                (self.root / name).unlink()
        text = json.dumps(report.to_json(), indent=2) + "\n"
        write_file(self.root / REPORT_NAME, text.encode())
        (self.root / _JOURNAL).unlink(missing_ok=True)

    def remove_drafts(self) -> None:
        """A process that is killed while it writes leaves one behind."""
        for draft in self.root.rglob(DRAFTS):
            draft.unlink(missing_ok=True)

    def _is_ours(self, name: str) -> bool:
        if not (self.root / name).is_file():
            return False
        with (self.root / name).open("rb") as file:
            return (name, hashlib.file_digest(file, "sha256").hexdigest()) in self.ours
