"""A solution as it was handed in, and the files that are written out to build it."""

import hashlib
import re
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from pathlib import PurePosixPath

from answerkey.text import decode
from answerkey_tools.judge import go, java, languages
from answerkey_tools.judge.languages import Language

_FILES = re.compile(r"\b(in|out)put\.txt\b", re.IGNORECASE)  # on Windows, in any case


class FileRole(IntEnum):
    """Says when a file goes on the compiler's command line.

    The first build has only the MAIN files. If it fails, the next adds the REFERENCED ones, and
    the last adds the UNREFERENCED ones.
    """

    MAIN = 1
    REFERENCED = 2  # The program names this file or its header.
    UNREFERENCED = 3  # Nothing names this file, but it has no `main`, so it may belong.
    IMPLICIT = 4  # The compiler finds this file by itself, so it is never on the command line.


@dataclass(frozen=True)
class Part:
    """One more file of a solution, at the path and under the name by which it is used."""

    path: PurePosixPath
    code: bytes
    role: FileRole


@dataclass(frozen=True)
class Source:
    name: str
    code: bytes
    language: Language | None  # None for an executable
    folder: PurePosixPath = field(default_factory=PurePosixPath)  # where it lies among its parts
    parts: tuple[Part, ...] = ()
    fault: str = ""  # why it could not be read
    is_guessed: bool = False  # its language, from its content
    data: tuple[tuple[PurePosixPath, bytes], ...] = ()  # files that it reads, built or running

    @staticmethod
    def alone(name: str, code: bytes) -> "Source":
        return Source(name, code, languages.load().of(PurePosixPath(name).suffix, ""))

    @staticmethod
    def self_test_of(language: Language) -> "Source":
        return Source(f"sum{language.endings[0]}", language.self_test.encode(), language)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def classes(self) -> list[str]:
        """In Java, those that may be the one to run."""
        if not (self.language and self.language.classes):
            return []
        return java.names_in(text_of(self.code), plain_stem(PurePosixPath(self.name).name))[1]

    @property
    def names_a_text_file(self) -> bool:
        codes = (self.code, *(part.code for part in self.parts))
        return any(b".txt" in code.replace(b"\0", b"").lower() for code in codes)  # in UTF-16 too

    @cached_property
    def digest(self) -> str:
        """It is the same for two solutions that are judged alike, whatever they are called."""
        whole = self.language, self.code, self.folder, self.parts, self.classes, self.is_guessed
        return hashlib.sha256(ascii((whole, self.data)).encode()).hexdigest()

    def laid_out(self) -> dict[PurePosixPath, tuple[str, FileRole]]:
        """The text of each file to write. Its own is the first."""
        assert self.language
        name = f"solution{self.language.endings[0]}"
        while any(part.path.name.lower() == name for part in self.parts):
            name = f"_{name}"
        files: dict[PurePosixPath, tuple[str, FileRole]] = {}
        packages = sorted({part.path.parent for part in self.parts} - {self.folder})
        for part in (Part(self.folder / name, self.code, FileRole.MAIN), *self.parts):
            path, text = part.path, _FILES.sub(lambda found: found[0].lower(), text_of(part.code))
            for pattern, replacement in self.language.rewrite.items():
                text = re.sub(pattern, replacement, text)
            if self.language.classes and (public := java.names_in(text, "")[0]):
                path = path.with_stem(public)
            role = part.role
            if self.language.packages:
                text = go.with_relative_imports(text, path.parent, packages)
                role = FileRole.IMPLICIT if path.parent in packages else role
            files.setdefault(path, (text, role))
        return files


def text_of(code: bytes) -> str:
    """Compilers refuse UTF-16, and some refuse a comment in a Windows code page."""
    encoding = decode.encoding_of(code)
    if encoding == "utf-8":
        encoding = decode.code_page_of(code)
    text = code.decode(encoding, "replace").removeprefix("\ufeff").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain_stem(name: str) -> str:
    """Without its endings, or the mark that Canvas or a browser gives a second copy."""
    return re.sub(r"(-\d+| ?\(\d+\))+$", "", name[:255].partition(".")[0])
