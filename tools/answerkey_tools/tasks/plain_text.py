"""Converts a test's file to UTF-8 with Unix line breaks, without holding it whole in memory."""

import gzip
import hashlib
import io
import zlib
from pathlib import Path
from typing import NamedTuple

from answerkey.errors import InputError
from answerkey.testsets.files import MAX_UNPACKED
from answerkey.text import decode
from answerkey.text.unpack import describe_non_text
from answerkey_tools.files import DRAFTS

_CHUNK_SIZE = 1 << 20
_BOM = "\ufeff"
_DOS_END_OF_FILE = "\x1a"


class TestFile(NamedTuple):
    path: Path
    digest: str  # The digest covers the original file, also when `path` is a converted copy.


class PlainTextConverter:
    """A file that needs converting gets a copy in `folder`, named by its digest."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.results: dict[Path, TestFile] = {}
        self.total_size = 0

    def convert(self, path: Path, *, is_handwritten: bool = False) -> TestFile:
        """Returns the file itself if it is plain already, and otherwise a converted copy.

        No tool has checked a handwritten file, so it must be text, and it gets a final line break.
        A package's test may be binary.
        """
        real_path = path.resolve()
        if real_path not in self.results:
            digest, is_plain = _scan(path, is_handwritten)
            copy = self.folder / f"{digest}.txt"
            if not (is_plain or copy.exists()):
                self._write_copy(path, copy, is_handwritten)
            self.results[real_path] = TestFile(real_path if is_plain else copy, digest)
        return self.results[real_path]

    def delete_unused_copies(self) -> None:
        used = {file.path for file in self.results.values()}
        for path in set(self.folder.glob("*")) - used:
            path.unlink()

    def _write_copy(self, path: Path, copy: Path, is_handwritten: bool) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        draft = self.folder / DRAFTS.replace("*", "copy")
        try:
            with (
                gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file,
                draft.open("w", encoding="utf-8", errors="surrogateescape", newline="\n") as target,
            ):
                head = file.peek(_CHUNK_SIZE)
                if is_handwritten and (kind := describe_non_text(head)):
                    raise InputError(f"is {kind}: save it as plain text")
                errors = "strict" if is_handwritten else "surrogateescape"
                source = io.TextIOWrapper(file, _detect_encoding(head, is_handwritten), errors)
                self._copy_text(source, target, is_handwritten)
        except UnicodeError:
            raise InputError("is in an old code page, or is no text: save it as UTF-8") from None
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise InputError("is damaged: pack it again") from None
        draft.replace(copy)

    def _copy_text(self, source: io.TextIOBase, target: io.TextIOBase, ends_line: bool) -> None:
        chunk = source.read(_CHUNK_SIZE).removeprefix(_BOM)
        last_character = "\n"
        while chunk:
            next_chunk = source.read(_CHUNK_SIZE)
            if not next_chunk:
                chunk = chunk.removesuffix(_DOS_END_OF_FILE)
            self.total_size += target.write(chunk)
            if self.total_size > MAX_UNPACKED:
                raise InputError(f"takes the tests past the limit of {MAX_UNPACKED >> 30} GiB")
            last_character = chunk[-1:] or last_character
            chunk = next_chunk
        if ends_line and last_character != "\n":
            target.write("\n")


def _scan(path: Path, is_handwritten: bool) -> tuple[str, bool]:
    """Returns a file's digest, and whether the file can be used without converting."""
    digest = hashlib.sha256()
    has_return = is_binary = False
    is_ascii = ends_line = True
    with path.open("rb") as file:
        head = file.peek(_CHUNK_SIZE)
        while chunk := file.read(_CHUNK_SIZE):
            digest.update(chunk)
            has_return = has_return or b"\r" in chunk
            is_binary = is_binary or b"\0" in chunk
            is_ascii = is_ascii and chunk.isascii()
            ends_line = chunk.endswith(b"\n")
    if (
        path.suffix == ".gz"
        or head.startswith(_BOM.encode())
        or _detect_encoding(head, is_handwritten) != "utf-8"
    ):
        is_plain = False
    elif is_handwritten:
        is_plain = is_ascii and ends_line and not (has_return or is_binary)
    else:
        is_plain = is_binary or not has_return
    return digest.hexdigest(), is_plain


def _detect_encoding(head: bytes, is_handwritten: bool) -> str:
    """In a package, only a byte-order mark tells UTF-16 from a binary test."""
    if is_handwritten or head[:2] in {b"\xff\xfe", b"\xfe\xff"}:
        return decode.encoding_of(head)
    return "utf-8"
