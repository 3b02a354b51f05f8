"""A folder or a zip as a list of files. Names are relative, with forward slashes."""

import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Protocol

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey.text import decode
from answerkey.text.unpack import check_size, describe_non_text

MAX_ENTRIES = 20_000
MAX_UNPACKED = 2 << 30
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    NotImplementedError,
    OSError,
)


class Files(Protocol):
    names: list[str]
    folders: list[str]  # includes every empty folder, but a zip may omit the others

    def read(self, name: str) -> bytes: ...

    def head(self, name: str, size: int) -> bytes: ...

    def close(self) -> None: ...


def open_files(path: Path) -> Files:
    return Directory(path) if path.is_dir() else Archive(path.open("rb"))


class Directory:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.names: list[str] = []
        self.folders: list[str] = []
        entered = set()
        for parent, folders, files in os.walk(root, onerror=_raise, followlinks=True):
            entered.add(Path(parent).resolve())
            # Hidden folders and links back into the set are listed as files, and not entered.
            skipped = [
                name
                for name in folders
                if name.startswith(".") or Path(parent, name).resolve() in entered
            ]
            folders[:] = sorted(set(folders) - set(skipped))
            relative = Path(parent).relative_to(root)
            self.names += [(relative / name).as_posix() for name in files + skipped]
            self.folders += [(relative / name).as_posix() for name in folders]

    def read(self, name: str) -> bytes:
        return self.head(name, -1)

    def head(self, name: str, size: int) -> bytes:
        path = self.root / name
        try:
            check_size(path.stat().st_size if size < 0 else size)
            if not path.is_file():
                raise InputError(_("{name} is not a regular file", name=quote(name)))
            with path.open("rb") as file:
                return file.read(size)
        except OSError as error:
            raise InputError(
                _("{name} cannot be read: {why}", name=quote(name), why=error.strerror)
            ) from None

    def close(self) -> None:
        """A folder holds nothing open."""


class Archive:
    """The files of a zip. Closing the archive also closes the file that it was given."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        file.seek(0)
        head = file.read(8)
        if not head.startswith(b"PK"):
            kind = describe_non_text(head) or _("something else")
            raise InputError(_("the file is not a zip but {kind}: pack it as a zip", kind=kind))
        try:
            self.zip = zipfile.ZipFile(file)
        except _ZIP_ERRORS:
            raise InputError(_("the zip is cut off or damaged: pack or copy it again")) from None
        self.entries, self.folders = _index_entries(self.zip.infolist())
        self.names = list(self.entries)

    def read(self, name: str) -> bytes:
        size = self.entries[name].file_size
        check_size(size)
        return self.head(name, size + 1)  # bounded even if the size is a lie

    def head(self, name: str, size: int) -> bytes:
        return b"".join(self._read_chunks(name, size, max_chunks=1))

    def copy(self, name: str, target: IO[bytes]) -> None:
        """Copies a file of any size, with only one chunk of it in memory."""
        target.writelines(self._read_chunks(name, 1 << 20))

    def _read_chunks(self, name: str, size: int, max_chunks: int | None = None) -> Iterator[bytes]:
        try:
            with self.zip.open(self.entries[name]) as file:
                yield from islice(iter(partial(file.read, size), b""), max_chunks)
        except _ZIP_ERRORS:
            raise InputError(
                _("{name} is damaged in the zip: pack it again", name=quote(name))
            ) from None

    def close(self) -> None:
        self.file.close()


def check_totals(entries: int, size: int) -> None:
    if entries > MAX_ENTRIES:
        raise InputError(
            _("the zip is past the limit of {most} entries: split it", most=MAX_ENTRIES)
        )
    if size > MAX_UNPACKED:
        raise InputError(
            _("the zip unpacks past the limit of {most} GiB: split it", most=MAX_UNPACKED >> 30)
        )


def _index_entries(listed: list[zipfile.ZipInfo]) -> tuple[dict[str, zipfile.ZipInfo], list[str]]:
    """Returns the files by name, and the folders. Refuses a zip that is unsafe or unreadable."""
    check_totals(len(listed), sum(entry.file_size for entry in listed))
    entries: dict[str, zipfile.ZipInfo] = {}
    folders: list[str] = []
    for entry, stored_name in zip(listed, _decoded_names(listed), strict=True):
        path = stored_name.replace("\\", "/")
        parts = [part for part in path.split("/") if part not in {"", "."}]
        name = "/".join(parts)
        if ".." in parts or path.startswith("/") or re.match(r"[A-Za-z]:", name) or "\0" in name:
            raise InputError(
                _("the entry {name} points outside the zip: pack it again", name=quote(path))
            )
        if not name:
            continue
        if path.endswith("/"):
            folders.append(name)
            continue
        if entry.flag_bits & _ENCRYPTED:
            raise InputError(_("the zip is encrypted: pack it without a password"))
        if entry.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise InputError(_("the zip uses an unusual compression method: pack it with Deflate"))
        if name in entries:
            raise InputError(_("the zip holds {name} twice: pack it again", name=quote(name)))
        entries[name] = entry
    return entries, folders


def _decoded_names(listed: list[zipfile.ZipInfo]) -> list[str]:
    """Windows writes names in its DOS code page. One guess for them all keeps pairs together."""
    names = [e.orig_filename.encode("utf8" if e.flag_bits & _UTF8_NAME else "437") for e in listed]
    dos = b" ".join(name for name in names if not decode.is_utf8(name))
    code_page = decode.code_page_of(dos, ("cp866", "cp437"))
    return [name.decode("utf-8" if decode.is_utf8(name) else code_page) for name in names]


def _raise(error: OSError) -> None:
    raise error
