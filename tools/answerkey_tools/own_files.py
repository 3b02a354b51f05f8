"""Replaces or removes only the files that answerkey wrote, and that are still the same.

Three kinds of manifest list such files: the journal of `batch` or `gradebook`, the report of
`batch`, and the manifest of `package`.
"""

import errno
import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePath

from answerkey_tools.files import write_file

ManifestEntry = tuple[str, str]  # a file's name in its folder, and its checksum


class OwnFiles:
    """The files that answerkey wrote in a folder.

    The journal lists each file before it is written, in case the run is cut short.
    """

    def __init__(
        self, root: Path, listed: Iterable[ManifestEntry] = (), journal: Path | None = None
    ) -> None:
        self.root = root
        self.journal = journal
        self.entries = set(listed)
        if journal:
            self.entries.update(_entries_in_journal(journal))

    @property
    def names(self) -> set[str]:
        return {name for name, _ in self.entries}

    def is_ours(self, name: str) -> bool:
        path = self.root / name
        is_inside = not (PurePath(name).is_absolute() or ".." in PurePath(name).parts)
        if not is_inside or path.is_symlink() or not path.is_file():
            return False
        with path.open("rb") as file:
            return (name, hashlib.file_digest(file, "sha256").hexdigest()) in self.entries

    def is_in_the_way(self, name: str) -> bool:
        return os.path.lexists(self.root / name) and not self.is_ours(name)

    def write(self, name: str, data: bytes) -> None:
        """Writes the file, or raises FileExistsError if a file of the user's has that name."""
        if self.is_in_the_way(name):
            raise FileExistsError(errno.EEXIST, "a file of yours is in the way", self.root / name)
        entry = name, checksum_of(data)
        if self.journal and entry not in self.entries:
            with self.journal.open("a") as journal:
                journal.write(f"\n{json.dumps(entry)}")
        self.entries.add(entry)
        write_file(self.root / name, data)

    def remove(self, name: str) -> None:
        """Removes the file, unless it is the user's."""
        if self.is_ours(name):
            (self.root / name).unlink()


def checksum_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def entries_in_report(report: bytes) -> list[ManifestEntry]:
    """Raises ValueError for a file that is not a report."""
    try:
        return [(test["answer"], test["sha256"]) for test in json.loads(report)["tests"]]
    except (LookupError, TypeError) as error:
        raise ValueError(error) from None


def entries_in_package(manifest: bytes) -> list[ManifestEntry]:
    """Raises ValueError for a file that is not a manifest."""
    try:
        return list(dict(json.loads(manifest)["sha256"]).items())
    except (LookupError, TypeError) as error:
        raise ValueError(error) from None


def _entries_in_journal(journal: Path) -> list[ManifestEntry]:
    entries = []
    with suppress(FileNotFoundError, NotADirectoryError):
        for line in journal.read_bytes().splitlines():
            with suppress(ValueError, TypeError):  # a full disk may have cut a line short
                name, checksum = json.loads(line)
                entries.append((name, checksum))
    return entries
