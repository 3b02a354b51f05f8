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

# Windows ignores case, so a program written there may open INPUT.TXT. Such names are lower-cased.
_IO_FILE_NAMES = re.compile(r"\b(in|out)put\.txt\b", re.IGNORECASE)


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
    """A source file other than the main one. `path` is where the program expects to find it."""

    path: PurePosixPath
    code: bytes
    role: FileRole


@dataclass(frozen=True)
class Source:
    """A solution: the name, code and language of its main file, and its other files."""

    name: str
    code: bytes
    language: Language | None  # None for an executable
    folder: PurePosixPath = field(default_factory=PurePosixPath)  # where the main file is written
    parts: tuple[Part, ...] = ()
    fault: str = ""  # why the solution could not be read, if so
    is_guessed: bool = False  # whether the language was guessed from the content
    # `data` holds the other files that the build or the running program reads.
    data: tuple[tuple[PurePosixPath, bytes], ...] = ()

    @staticmethod
    def single_file(name: str, code: bytes) -> "Source":
        return Source(name, code, languages.load().language_for(PurePosixPath(name).suffix, ""))

    @staticmethod
    def self_test_of(language: Language) -> "Source":
        return Source(f"sum{language.endings[0]}", language.self_test.encode(), language)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def classes(self) -> list[str]:
        """The names of the Java classes that may be the entry point. Other languages have none."""
        if not (self.language and self.language.classes):
            return []
        stem = plain_stem(PurePosixPath(self.name).name)
        _public_class, main_classes = java.names_in(decode_source(self.code), stem)
        return main_classes

    @property
    def names_a_text_file(self) -> bool:
        codes = (self.code, *(part.code for part in self.parts))
        # Dropping the zero bytes finds the name in UTF-16 too.
        return any(b".txt" in code.replace(b"\0", b"").lower() for code in codes)

    @cached_property
    def digest(self) -> str:
        """A hash of all that affects judging. Copies under other names have the same digest."""
        fields = self.language, self.code, self.folder, self.parts, self.classes, self.is_guessed
        return hashlib.sha256(ascii((fields, self.data)).encode()).hexdigest()

    def files_to_build(self) -> dict[PurePosixPath, tuple[str, FileRole]]:
        """Returns the text and the role of each file to write for a build, the main file first."""
        assert self.language
        name = f"solution{self.language.endings[0]}"
        while any(part.path.name.lower() == name for part in self.parts):
            name = f"_{name}"
        files: dict[PurePosixPath, tuple[str, FileRole]] = {}
        packages = sorted({part.path.parent for part in self.parts} - {self.folder})
        for part in (Part(self.folder / name, self.code, FileRole.MAIN), *self.parts):
            text = _IO_FILE_NAMES.sub(lambda match: match[0].lower(), decode_source(part.code))
            for pattern, replacement in self.language.rewrite.items():
                text = re.sub(pattern, replacement, text)
            path = part.path
            if self.language.classes:  # Java requires a file to be named after its public class
                public_class, _main_classes = java.names_in(text, "")
                if public_class:
                    path = path.with_stem(public_class)
            role = part.role
            if self.language.packages:
                text = go.with_relative_imports(text, path.parent, packages)
                if path.parent in packages:
                    role = FileRole.IMPLICIT
            files.setdefault(path, (text, role))
        return files


def decode_source(code: bytes) -> str:
    """Decodes a file and unifies its line ends. Compilers refuse UTF-16, and some a code page."""
    encoding = decode.encoding_of(code)
    if encoding == "utf-8":
        encoding = decode.code_page_of(code)
    text = code.decode(encoding, "replace").removeprefix("\ufeff").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain_stem(name: str) -> str:
    """Strips the extensions, and the `-1` or ` (1)` that Canvas or a browser adds to a copy."""
    return re.sub(r"(-\d+| ?\(\d+\))+$", "", name[:255].partition(".")[0])
