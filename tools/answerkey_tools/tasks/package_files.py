"""Lists and reads a problem's files, and records each file read for the problem's digest."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Container, Iterator
from pathlib import Path
from posixpath import dirname

from answerkey.errors import InputError
from answerkey.junk import is_junk
from answerkey.quoting import quote
from answerkey.testsets.files import MAX_ENTRIES, MAX_UNPACKED
from answerkey_tools.digests import digest_of
from answerkey_tools.judge.testcase import Test
from answerkey_tools.tasks.plain_text import PlainTextConverter, TestFile

_MAX_READ_BYTES = 8 << 20  # This limits sources and settings, but not tests.
_MAX_DEPTH = 30


class PackageFiles:
    """Names are relative, with forward slashes. A link to a folder is listed as a folder."""

    def __init__(self, root: Path, converter: PlainTextConverter, ignored: Container[Path]) -> None:
        self.root = root.resolve()
        self.converter = converter
        self.names = sorted(_FolderWalker(self.root, ignored).walk(self.root, "", ()))
        self.used: dict[str, str] = {}  # This maps each file that was read to its digest.
        self._name_set = set(self.names)
        self._children = defaultdict[str, dict[str, None]](dict)  # Each value is an ordered set.
        for name in self.names:
            path = name
            while path:
                self._children[dirname(path)][path] = None
                path = dirname(path)

    def __contains__(self, name: str) -> bool:
        return name in self._name_set

    @property
    def digest(self) -> str:
        return digest_of(sorted(self.used.items()))

    def is_folder(self, name: str) -> bool:
        return name in self._children

    def children(self, folder: str) -> list[str]:
        return list(self._children.get(folder, ()))

    def files_under(self, name: str) -> list[str]:
        """Returns every file in a folder at any depth, or `name` alone if it is a file."""
        if name in self:
            return [name]
        return [file for child in self.children(name) for file in self.files_under(child)]

    def head(self, name: str, size: int) -> bytes:
        with self.require_file(name).open("rb") as file:
            return file.read(size)

    def read(self, name: str) -> bytes:
        data = self.head(name, _MAX_READ_BYTES + 1)
        if len(data) > _MAX_READ_BYTES:
            raise InputError(f"{quote(name, 200)} is past the limit of {_MAX_READ_BYTES >> 20} MiB")
        self.used[name] = hashlib.sha256(data).hexdigest()
        return data

    def test_file(self, name: str, *, is_handwritten: bool = False) -> TestFile:
        """Returns an input or an answer as plain text. See `PlainTextConverter.convert`."""
        path = self.require_file(name)
        try:
            file = self.converter.convert(path, is_handwritten=is_handwritten)
        except InputError as error:
            raise InputError(f"{quote(name, 200)} {error}") from None
        self.used[name] = file.digest
        return file

    def require_file(self, name: str) -> Path:
        path = self.root / name
        if name not in self:
            raise InputError(f"{quote(name, 200)} is missing")
        if not path.is_file():
            raise InputError(f"{quote(name, 200)} is a link to nothing, or no ordinary file")
        return path


def make_package_test(name: str, data: TestFile, answer: TestFile, *, is_sample: bool) -> Test:
    return Test(
        name,
        "",
        data.path,
        answer.path,
        digest=data.digest + answer.digest,
        is_secret=not is_sample,
        sample_files=(data.path, answer.path) if is_sample else None,
    )


class _FolderWalker:
    """The walker refuses a package as soon as it passes a limit, before any file is read."""

    def __init__(self, root: Path, ignored: Container[Path]) -> None:
        self.root = root
        self.ignored = ignored
        self.entry_count = 0
        self.total_bytes = 0

    def walk(self, folder: Path, prefix: str, ancestors: tuple[Path, ...]) -> Iterator[str]:
        if folder in ancestors or len(ancestors) > _MAX_DEPTH:
            raise InputError(f"{quote(prefix, 200)} is a loop of links, or lies too deep")
        with os.scandir(folder) as entries:
            for entry in entries:
                name = prefix + entry.name
                path = Path(entry.path)
                if (is_junk(entry.name) and entry.name != ".timelimit") or path in self.ignored:
                    continue
                self._count(entry)
                if entry.is_symlink():
                    path = Path(os.path.realpath(path))
                    if not path.is_relative_to(self.root):
                        raise InputError(
                            f"{quote(name, 200)} is a link that leads out of the package: "
                            "put a copy in its place, or remove it"
                        )
                if os.path.isdir(path):  # noqa: PTH112 - isdir is False for a loop of links
                    yield from self.walk(path, f"{name}/", (*ancestors, folder))
                else:
                    yield name

    def _count(self, entry: os.DirEntry[str]) -> None:
        self.entry_count += 1
        self.total_bytes += entry.stat(follow_symlinks=False).st_size
        if self.entry_count > MAX_ENTRIES:
            raise InputError(f"it is past the limit of {MAX_ENTRIES} files and folders")
        if self.total_bytes > MAX_UNPACKED:
            raise InputError(f"it is past the limit of {MAX_UNPACKED >> 30} GiB")
