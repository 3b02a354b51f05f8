"""The folder that `gradebook` writes to."""

import fcntl
import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from answerkey_tools.errors import CallError
from answerkey_tools.files import DRAFTS, write_file

OWN = ".answerkey-gradebook"  # the cache, and the list of what was written


class GradebookFolder:
    """Replaces or removes only a file that an earlier run wrote, and that is still the same."""

    def __init__(self, root: Path, names: Iterable[str]) -> None:
        """It raises now for whatever would keep it from writing `names` later."""
        self.root, self.own = root, root / OWN
        self.ours: set[tuple[str, str]] = set()  # names with their checksums
        with suppress(FileNotFoundError, NotADirectoryError):
            for line in (self.own / "written").read_bytes().splitlines():
                with suppress(ValueError, TypeError):  # a full disk may have cut a line short
                    name, checksum = json.loads(line)
                    self.ours.add((name, checksum))
        self._require_room(names := list(names))
        self.own.mkdir(parents=True, exist_ok=True)
        self.lock = (self.own / "written").open("ab")
        try:
            fcntl.flock(self.lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CallError(f"another gradebook is writing to {root}: wait for it") from None
        for folder in {self.own, *((root / name).parent for name in names)}:
            write_file(trial := folder / DRAFTS.replace("*", "trial"), b"?")
            for draft in (trial, *folder.glob(DRAFTS)):  # a kill may have left one
                draft.unlink(missing_ok=True)

    def close(self) -> None:
        self.lock.close()

    def save(self, files: dict[str, bytes]) -> None:
        """A file that only an earlier run wrote is out of date, and is removed."""
        self._require_room(files)
        for name, data in files.items():
            if (entry := (name, hashlib.sha256(data).hexdigest())) not in self.ours:
                with (self.own / "written").open("a") as journal:
                    journal.write(f"\n{json.dumps(entry)}")
            write_file(self.root / name, data)
        for name in {name for name, _ in self.ours} - files.keys():
            if self._is_ours(name):
                (self.root / name).unlink()

    def _require_room(self, names: Iterable[str]) -> None:
        for name in names:
            if os.path.lexists(self.root / name) and not self._is_ours(name):
                raise CallError(
                    f"{self.root / name} was changed, or answerkey did not write it: "
                    "move it away, or give --out another folder"
                )

    def _is_ours(self, name: str) -> bool:
        path = self.root / name
        if path.is_symlink() or not path.is_file():
            return False
        return (name, hashlib.sha256(path.read_bytes()).hexdigest()) in self.ours
