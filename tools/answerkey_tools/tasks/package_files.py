"""The files of a problem's folder. It notes each one that is read, for the problem's digest."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Container, Iterator
from pathlib import Path

from answerkey.errors import InputError
from answerkey.junk import is_junk
from answerkey.quoting import quote
from answerkey.testsets.files import MAX_ENTRIES, MAX_UNPACKED
from answerkey_tools.digests import digest_of
from answerkey_tools.judge.cases import Test
from answerkey_tools.tasks.plain_text import PlainFiles

MAX_READ = 8 << 20  # bytes of a file that is no test, such as a source or `problem.xml`
_MAX_DEPTH = 30


class PackageFiles:
    """Names are relative, with forward slashes. A link is listed as what it leads to."""

    def __init__(self, root: Path, plain: PlainFiles, ignored: Container[Path] = ()) -> None:
        self.root, self.plain = root.resolve(), plain
        self.names = sorted(_Listing(self.root, ignored).names_in(self.root, "", ()))
        self.present, self.used = set(self.names), dict[str, str]()
        self.members = defaultdict[str, dict[str, None]](dict)  # of each folder, in order
        for name in self.names:
            path = name
            while path:
                folder = path.rpartition("/")[0]
                self.members[folder][path] = None
                path = folder

    def __contains__(self, name: str) -> bool:
        return name in self.present

    @property
    def digest(self) -> str:
        return digest_of(sorted(self.used.items()))

    def is_folder(self, name: str) -> bool:
        return name in self.members

    def children(self, folder: str) -> list[str]:
        return list(self.members.get(folder, ()))

    def below(self, name: str) -> list[str]:
        """The file itself, or every file in the folder."""
        if name in self:
            return [name]
        return [file for child in self.children(name) for file in self.below(child)]

    def head(self, name: str, size: int) -> bytes:
        with self.path(name).open("rb") as file:
            return file.read(size)

    def read(self, name: str) -> bytes:
        if len(data := self.head(name, MAX_READ + 1)) > MAX_READ:
            raise InputError(f"{quote(name, 200)} is past the limit of {MAX_READ >> 20} MiB")
        self.used[name] = hashlib.sha256(data).hexdigest()
        return data

    def test_file(self, name: str, *, is_typed: bool = False) -> tuple[Path, str]:
        """The file as plain text, and its digest. `is_typed` is as for `PlainFiles.of`."""
        try:
            path, self.used[name] = self.plain.of(self.path(name), is_typed=is_typed)
        except InputError as error:
            raise InputError(f"{quote(name, 200)} {error}") from None
        return path, self.used[name]

    def path(self, name: str) -> Path:
        path = self.root / name
        if name not in self:
            raise InputError(f"{quote(name, 200)} is missing")
        if not path.is_file():
            raise InputError(f"{quote(name, 200)} is a link to nothing, or no ordinary file")
        return path


def new_test(
    name: str, data: tuple[Path, str], answer: tuple[Path, str], *, is_sample: bool
) -> Test:
    """Each file comes with its digest."""
    return Test(
        name,
        "",
        data[0],
        answer[0],
        digest=data[1] + answer[1],
        is_secret=not is_sample,
        shown=(data[0], answer[0]) if is_sample else None,
    )


class _Listing:
    """It refuses as soon as a limit is passed, and before any file is read."""

    def __init__(self, root: Path, ignored: Container[Path]) -> None:
        self.root, self.ignored = root, ignored
        self.entries = self.size = 0

    def names_in(self, folder: Path, within: str, above: tuple[Path, ...]) -> Iterator[str]:
        if folder in above or len(above) > _MAX_DEPTH:
            raise InputError(f"{quote(within, 200)} is a loop of links, or lies too deep")
        with os.scandir(folder) as entries:
            for entry in entries:
                name, path = within + entry.name, Path(entry.path)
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
                if os.path.isdir(path):  # noqa: PTH112 - it is False for a loop of links
                    yield from self.names_in(path, f"{name}/", (*above, folder))
                else:
                    yield name

    def _count(self, entry: os.DirEntry[str]) -> None:
        self.entries += 1
        self.size += entry.stat(follow_symlinks=False).st_size
        if self.entries > MAX_ENTRIES:
            raise InputError(f"it is past the limit of {MAX_ENTRIES} files and folders")
        if self.size > MAX_UNPACKED:
            raise InputError(f"it is past the limit of {MAX_UNPACKED >> 30} GiB")
