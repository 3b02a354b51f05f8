"""Locks and writes the output folder of `gradebook`."""

import fcntl
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from answerkey_tools.errors import CallError
from answerkey_tools.files import DRAFTS, write_file
from answerkey_tools.own_files import OwnFiles

# This folder has the cache, and the list of the written files.
STATE_FOLDER = ".answerkey-gradebook"


class GradebookFolder:
    def __init__(self, root: Path, names: Iterable[str]) -> None:
        """Raises now for anything that would keep the files in `names` from being written later."""
        self.root = root
        self.state_folder = root / STATE_FOLDER
        journal = self.state_folder / "written"
        self.files = OwnFiles(root, journal=journal)
        names = list(names)
        self._require_nothing_in_the_way(names)
        self.state_folder.mkdir(parents=True, exist_ok=True)
        self.lock = journal.open("ab")
        try:
            fcntl.flock(self.lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CallError(f"another gradebook is writing to {root}: wait for it") from None
        for folder in {self.state_folder, *((root / name).parent for name in names)}:
            trial = folder / DRAFTS.replace("*", "trial")
            write_file(trial, b"?")
            for draft in (trial, *folder.glob(DRAFTS)):  # A killed run may have left a draft.
                draft.unlink(missing_ok=True)

    def close(self) -> None:
        self.lock.close()

    def save(self, files: dict[str, bytes]) -> None:
        """Writes the files, and removes those that only an earlier run wrote."""
        self._require_nothing_in_the_way(files)
        for name, data in files.items():
            self.files.write(name, data)
        for name in filter(self.files.is_ours, self.files.names - files.keys()):
            self.files.remove(name)
            for folder in Path(name).parents[:-1]:
                with suppress(OSError):  # A folder that is not empty stays.
                    (self.root / folder).rmdir()

    def _require_nothing_in_the_way(self, names: Iterable[str]) -> None:
        for name in names:
            if self.files.is_in_the_way(name):
                raise CallError(
                    f"{self.root / name} was changed, or answerkey did not write it: "
                    "move it away, or give --out another folder"
                )
