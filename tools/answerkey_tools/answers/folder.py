"""The folder that `batch` writes to."""

import json
from pathlib import Path

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey.testsets.pairing import TestPair
from answerkey.testsets.report import REPORT_NAME, Report, Status
from answerkey_tools.errors import CallError
from answerkey_tools.files import DRAFTS, write_file
from answerkey_tools.own_files import OwnFiles, entries_in_report

_JOURNAL = ".answerkey-written"  # lists the written files, in case a run ends without a report


class AnswerFolder:
    def __init__(self, root: Path, source: Path) -> None:
        root.mkdir(parents=True, exist_ok=True)
        self.root = root
        self.in_place = root.samefile(source)
        try:
            listed = entries_in_report((root / REPORT_NAME).read_bytes())
        except FileNotFoundError:
            listed = []
        except ValueError:
            raise CallError(f"answerkey did not write {root / REPORT_NAME}: move it away") from None
        self.files = OwnFiles(root, listed, root / _JOURNAL)
        if (root / _JOURNAL).exists():
            self.remove_drafts()

    def save(self, test: TestPair, answer: bytes) -> None:
        if self.in_place and test.has_answer:
            return
        path = self.root / test.written_as
        try:
            if not self.files.is_in_the_way(test.written_as):
                self.files.write(test.written_as, answer)
            elif path.read_bytes() != answer:
                raise InputError(f"{quote(str(path), 200)} holds something else: move it away")
        except OSError as error:
            raise InputError(f"cannot write {quote(str(path), 200)}: {error.strerror}") from None

    def finish(self, report: Report) -> None:
        """Writes the report, and removes an earlier run's answer to each test that now fails."""
        for outcome in report.outcomes:
            if outcome.status is Status.FAILED and not self.in_place:
                self.files.remove(outcome.test.written_as)
        text = json.dumps(report.to_json(), indent=2) + "\n"
        write_file(self.root / REPORT_NAME, text.encode())
        (self.root / _JOURNAL).unlink(missing_ok=True)

    def remove_drafts(self) -> None:
        """Removes the temporary files of processes that were killed while they wrote."""
        for draft in self.root.rglob(DRAFTS):
            draft.unlink(missing_ok=True)
