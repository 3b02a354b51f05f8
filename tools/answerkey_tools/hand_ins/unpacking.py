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
from answerkey_tools.hand_ins.kinds import MAX_BYTES, File, Kind, classify, skipped_file
from answerkey_tools.judge.languages import Languages

_MAX_ZIP_DEPTH = 3
_MAX_DOWNLOAD_FILES = 25 * MAX_ENTRIES  # Each student may have zipped a whole `venv`.
# A folder that holds one of these files is junk.
_JUNK_MARKERS = ("/pyvenv.cfg", "/.answerkey-gradebook", "/gradle-wrapper.properties")
_GENERATED = re.compile(r".*\.bak|CMakeFiles|site-packages|node_modules|gradlew|mvnw")


class DownloadTooLargeError(InputError):
    """Refuses the whole download, whereas another InputError only skips one student's file."""


@dataclass
class _ZipTotals:
    """The running totals of one zip in the download, with all the zips inside it."""

    entries: int = 0
    unpacked_bytes: int = 0
    code_bytes: int = 0

    def require_within_limits(self) -> None:
        check_totals(self.entries, self.unpacked_bytes)
        if self.code_bytes > MAX_BYTES:
            raise InputError(
                _("the zip holds more than {most} MiB of programs", most=MAX_BYTES >> 20)
            )

    def is_past_limits(self) -> bool:
        is_too_large = self.unpacked_bytes > MAX_UNPACKED or self.code_bytes > MAX_BYTES
        return is_too_large or self.entries > MAX_ENTRIES


def is_download(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".zip"


class Unpacker:
    """Lists and classifies a download's files, except those under the resolved `excluded` paths."""

    def __init__(
        self, languages: Languages, excluded: Container[Path] = (), *, follows_links: bool = True
    ) -> None:
        self.languages = languages
        self.excluded = excluded
        self.follows_links = follows_links
        self.files_listed = self.bytes_read = 0

    def list_files(self, download: Path) -> list[File]:
        self.files_listed = self.bytes_read = 0
        with closing(open_files(download)) as files:
            return list(self._walk(files, "", 0, None))

    def _walk(
        self, files: Files, prefix: str, depth: int, totals: _ZipTotals | None
    ) -> Iterator[File]:
        self._count(files_listed=len(files.names))
        paths = map(PurePosixPath, (*files.names, *files.folders))
        parents = {str(parent) for path in paths for parent in path.parents}
        empty_folders = set(files.folders) - parents
        junk_folders = set(_find_junk_folders(files))
        reported_junk = set[str]()
        for name in sorted({*files.names, *empty_folders}, key=natural_order):
            if isinstance(files, Directory) and self._is_excluded(files.root, name):
                continue
            if junk := self._outermost_junk(name, junk_folders):
                if junk not in reported_junk:
                    yield skipped_file(prefix + junk, Kind.JUNK, _("it is a hidden or system file"))
                reported_junk.add(junk)
            elif name in empty_folders:
                yield skipped_file(prefix + name, Kind.OTHER, _("it is empty"))
            else:
                yield from self._read_entry(files, name, prefix, depth, totals)

    def _read_entry(
        self, files: Files, name: str, prefix: str, depth: int, totals: _ZipTotals | None
    ) -> list[File]:
        full_name = prefix + name
        try:
            if isinstance(files, Directory) and not self.follows_links:
                _require_inside(files.root, name)
            if name.lower().endswith(".zip"):
                return self._read_zip(
                    files.read(name), full_name, depth + 1, totals or _ZipTotals()
                )
            read_head = partial(self._read_head, files, name)
            classified = list(classify(full_name, read_head, self.languages))
        except InputError as error:
            if isinstance(error, DownloadTooLargeError) or (totals and totals.is_past_limits()):
                raise
            return [skipped_file(full_name, Kind.UNREADABLE, str(error))]
        if totals:
            totals.code_bytes += sum(len(file.code) for file in classified)
            totals.require_within_limits()
        return classified

    def _read_zip(self, data: bytes, name: str, depth: int, totals: _ZipTotals) -> list[File]:
        self._count(bytes_read=len(data))
        if depth > _MAX_ZIP_DEPTH:
            raise InputError(
                _("it lies in more than {most} other zips: unpack them", most=_MAX_ZIP_DEPTH)
            )
        archive = Archive(io.BytesIO(data))
        for path, entry in archive.entries.items():
            if not self._outermost_junk(path, ()):
                totals.entries += 1
                totals.unpacked_bytes += entry.file_size
        totals.require_within_limits()
        contents = list(self._walk(archive, f"{name}/", depth, totals))
        return contents or [skipped_file(name, Kind.OTHER, _("it is empty"))]

    def _read_head(self, files: Files, name: str, size: int) -> bytes:
        data = files.head(name, size)
        self._count(bytes_read=len(data))
        return data

    def _count(self, *, files_listed: int = 0, bytes_read: int = 0) -> None:
        self.files_listed += files_listed
        self.bytes_read += bytes_read
        if self.files_listed > _MAX_DOWNLOAD_FILES or self.bytes_read > MAX_UNPACKED:
            raise DownloadTooLargeError(
                f"with its zips, the download is past the limit of {_MAX_DOWNLOAD_FILES} files or "
                f"{MAX_UNPACKED >> 30} GiB: split it"
            )

    def _is_excluded(self, root: Path, name: str) -> bool:
        path = root.resolve() / name
        return any(ancestor in self.excluded for ancestor in (path, *path.parents))

    def _outermost_junk(self, name: str, junk_folders: Container[str]) -> str:
        """Returns the outermost junk folder in the path, or the path if it is junk, or nothing."""
        *folders, last = name.split("/")
        for count, folder in enumerate(folders, 1):
            path = "/".join(folders[:count])
            if _has_junk_name(folder) or path in junk_folders:
                return path
        # A student who saves with no name gets `.py`, and Windows does not hide that file.
        is_source = last.lower().removesuffix(".txt") in self.languages.endings
        return name if name in junk_folders or (_has_junk_name(last) and not is_source) else ""


def _has_junk_name(name: str) -> bool:
    return is_junk(name) or bool(_GENERATED.fullmatch(name))


def _find_junk_folders(files: Files) -> Iterator[str]:
    """Yields the hidden folders, and the folders that a file shows to have been made by a tool."""
    for name in files.names:
        if isinstance(files, Directory) and "/." in f"/{name}" and (files.root / name).is_dir():
            yield name
        elif name.endswith(_JUNK_MARKERS):
            yield str(PurePosixPath(name).parent)
        elif name.endswith(".csproj"):
            yield from (str(PurePosixPath(name).with_name(folder)) for folder in ("bin", "obj"))


def _require_inside(root: Path, name: str) -> None:
    """Refuses a link out of `root`, since a compiler's message could quote the coach's file."""
    if not Path(os.path.realpath(root / name)).is_relative_to(root.resolve()):
        raise InputError(_("{name} is a link that leads out of the hand-ins", name=quote(name)))
