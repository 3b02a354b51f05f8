"""Lists the files of a download, with each zip in it opened like a folder."""

import io
import os
import re
from collections.abc import Container, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from answerkey.errors import InputError
from answerkey.junk import is_junk
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey.testsets.files import (
    MAX_ENTRIES,
    MAX_UNPACKED,
    Archive,
    Directory,
    Files,
    check_totals,
    open_files,
)
from answerkey.testsets.pairing import natural_order
from answerkey_tools.hand_ins.kinds import MAX_BYTES, File, Kind, classified, left_out
from answerkey_tools.judge.languages import Languages

_MAX_DEPTH = 3  # of zips within the download
_MAX_LISTED = 25 * MAX_ENTRIES  # in a whole download, where each student may zip a `venv`
# Each marks the folder that it is in.
_MARKS_LITTER = ("/pyvenv.cfg", "/.answerkey-gradebook", "/gradle-wrapper.properties")
_GENERATED = re.compile(r".*\.bak|CMakeFiles|site-packages|node_modules|gradlew|mvnw")


class DownloadTooLargeError(InputError):
    """It is the whole download that is refused, and not one student's zip."""


@dataclass
class _Totals:
    """Of one zip in the download, with all the zips in it."""

    entries: int = 0
    size: int = 0
    code: int = 0


def is_download(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".zip"


class Unpacker:
    """It leaves out the paths in `shut`."""

    def __init__(
        self, languages: Languages, shut: Container[Path] = (), *, follows_links: bool = True
    ) -> None:
        self.languages, self.shut, self.follows_links = languages, shut, follows_links
        self.listed = self.read = 0

    def files_in(self, download: Path) -> list[File]:
        self.listed = self.read = 0
        with closing(open_files(download)) as files:
            return list(self._files(files, "", 0, None))

    def _files(
        self, files: Files, within: str, depth: int, totals: _Totals | None
    ) -> Iterator[File]:
        self._count(listed=len(files.names))
        parents = {
            str(up) for name in (*files.names, *files.folders) for up in PurePosixPath(name).parents
        }
        empty = set(files.folders) - parents
        marked = set(_marked_by(files))
        litter = set[str]()
        for name in sorted({*files.names, *empty}, key=natural_order):
            if isinstance(files, Directory) and self._is_shut(files.root, name):
                continue
            if top := self._litter_in(name, marked):
                if top not in litter:
                    yield left_out(within + top, Kind.LITTER, _("it is a hidden or system file"))
                litter.add(top)
            elif name in empty:
                yield left_out(within + name, Kind.OTHER, _("it is empty"))
            else:
                yield from self._file(files, name, within, depth, totals)

    def _file(
        self, files: Files, name: str, within: str, depth: int, totals: _Totals | None
    ) -> list[File]:
        try:
            if isinstance(files, Directory) and not self.follows_links:
                _require_within(files.root, name)
            if name.lower().endswith(".zip"):
                return self._zip(files.read(name), within + name, depth + 1, totals or _Totals())
            found = list(
                classified(within + name, partial(self._head, files, name), self.languages)
            )
        except InputError as error:
            if isinstance(error, DownloadTooLargeError) or (totals and _is_past(totals)):
                raise
            return [left_out(within + name, Kind.UNREADABLE, str(error))]
        if totals:
            totals.code += sum(len(file.code) for file in found)
            _check(totals)
        return found

    def _zip(self, data: bytes, name: str, depth: int, totals: _Totals) -> list[File]:
        self._count(read=len(data))
        if depth > _MAX_DEPTH:
            raise InputError(
                _("it lies in more than {most} other zips: unpack them", most=_MAX_DEPTH)
            )
        archive = Archive(io.BytesIO(data))
        own = [entry for path, entry in archive.entries.items() if not self._litter_in(path, ())]
        totals.entries += len(own)
        totals.size += sum(entry.file_size for entry in own)
        _check(totals)
        found = list(self._files(archive, f"{name}/", depth, totals))
        return found or [left_out(name, Kind.OTHER, _("it is empty"))]

    def _head(self, files: Files, name: str, size: int) -> bytes:
        data = files.head(name, size)
        self._count(read=len(data))
        return data

    def _count(self, *, listed: int = 0, read: int = 0) -> None:
        self.listed, self.read = self.listed + listed, self.read + read
        if self.listed > _MAX_LISTED or self.read > MAX_UNPACKED:
            raise DownloadTooLargeError(
                f"with its zips, the download is past the limit of {_MAX_LISTED} files or "
                f"{MAX_UNPACKED >> 30} GiB: split it"
            )

    def _is_shut(self, root: Path, name: str) -> bool:
        path = root.resolve() / name
        return any(place in self.shut for place in (path, *path.parents))

    def _litter_in(self, name: str, marked: Container[str]) -> str:
        """The outermost folder, or the file, that a system or an editor made."""
        *folders, last = name.split("/")
        for count, folder in enumerate(folders, 1):
            path = "/".join(folders[:count])
            if _is_ignored(folder) or path in marked:
                return path
        # A student who saves with no name gets `.py`, and Windows does not hide that.
        is_source = last.lower().removesuffix(".txt") in self.languages.endings
        return name if name in marked or (_is_ignored(last) and not is_source) else ""


def _is_ignored(name: str) -> bool:
    return is_junk(name) or bool(_GENERATED.fullmatch(name))


def _marked_by(files: Files) -> Iterator[str]:
    """The folders that these files show to be litter, and the hidden ones that stand among them."""
    for name in files.names:
        if isinstance(files, Directory) and "/." in f"/{name}" and (files.root / name).is_dir():
            yield name
        elif name.endswith(_MARKS_LITTER):
            yield str(PurePosixPath(name).parent)
        elif name.endswith(".csproj"):
            yield from (str(PurePosixPath(name).with_name(built)) for built in ("bin", "obj"))


def _check(totals: _Totals) -> None:
    check_totals(totals.entries, totals.size)
    if totals.code > MAX_BYTES:
        raise InputError(_("the zip holds more than {most} MiB of programs", most=MAX_BYTES >> 20))


def _is_past(totals: _Totals) -> bool:
    return totals.entries > MAX_ENTRIES or totals.size > MAX_UNPACKED or totals.code > MAX_BYTES


def _require_within(root: Path, name: str) -> None:
    """A compiler's message would show the student the text of one of the coach's files."""
    if not Path(os.path.realpath(root / name)).is_relative_to(root.resolve()):
        raise InputError(_("{name} is a link that leads out of the hand-ins", name=quote(name)))
