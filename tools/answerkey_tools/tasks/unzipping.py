"""Unpacks a problem's zip, with its links."""

import hashlib
import os
import stat
from contextlib import closing
from functools import partial
from pathlib import Path

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey.testsets.files import Archive
from answerkey_tools.tasks.disk_cache import cached

_MAX_LINK_BYTES = 4096


def unzip(path: Path, folder: Path) -> Path:
    """Returns the folder of the unpacked files, which is reused while the zip is unchanged."""
    with closing(Archive(path.open("rb"))) as archive:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        cached(folder, digest, partial(_unpack, archive, folder / "files"))
    return folder / "files"


def _unpack(archive: Archive, root: Path) -> None:
    """Every folder is made before any link, so that nothing is written through a link."""
    root.mkdir()
    entries = archive.entries.items()
    links = {name for name, entry in entries if stat.S_ISLNK(entry.external_attr >> 16)}
    try:
        for name in archive.names:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
        for name in sorted(archive.names, key=lambda name: name in links):
            if name in links:
                (root / name).symlink_to(os.fsdecode(archive.head(name, _MAX_LINK_BYTES)))
            else:
                with (root / name).open("xb") as file:
                    archive.copy(name, file)
    except (FileExistsError, NotADirectoryError):
        raise InputError(f"the zip holds {quote(name, 200)} twice, or as a folder too") from None
