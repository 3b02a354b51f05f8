"""Gives a test's file as a judge on Linux has it, however it was saved. None is read whole."""

import gzip
import hashlib
import io
import zlib
from pathlib import Path

from answerkey.errors import InputError
from answerkey.testsets.files import MAX_UNPACKED
from answerkey.text import decode
from answerkey.text.unpack import kind_of
from answerkey_tools.files import DRAFTS

_PIECE = 1 << 20
_BOM, _END_OF_FILE = "\ufeff", "\x1a"


class PlainFiles:
    """A file that is not plain already gets a copy in `folder`, named by its digest."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.found, self.size = folder, dict[Path, tuple[Path, str]](), 0

    def of(self, path: Path, *, is_typed: bool = False) -> tuple[Path, str]:
        """The plain file, and the digest of the one that was given.

        A typed file is one that no tool has checked. It must be text, and gets a last line break.
        """
        if (real := path.resolve()) not in self.found:
            digest, is_plain = _scanned(path, is_typed)
            copy = self.folder / f"{digest}.txt"
            if not (is_plain or copy.exists()):
                self._copy(path, copy, is_typed)
            self.found[real] = real if is_plain else copy, digest
        return self.found[real]

    def drop_unused(self) -> None:
        used = {path for path, _digest in self.found.values()}
        for path in set(self.folder.glob("*")) - used:
            path.unlink()

    def _copy(self, path: Path, copy: Path, is_typed: bool) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        draft, errors = self.folder / DRAFTS.replace("*", "copy"), "surrogateescape"
        try:
            with (
                gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file,
                draft.open("w", encoding="utf-8", errors=errors, newline="\n") as plain,
            ):
                head = file.peek(_PIECE)
                if is_typed and (kind := kind_of(head)):
                    raise InputError(f"is {kind}: save it as plain text")
                encoding = _encoding_of(head, is_typed)
                self._write(
                    io.TextIOWrapper(file, encoding, None if is_typed else errors), plain, is_typed
                )
        except UnicodeError:
            raise InputError("is in an old code page, or is no text: save it as UTF-8") from None
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise InputError("is damaged: pack it again") from None
        draft.replace(copy)

    def _write(self, text: io.TextIOBase, plain: io.TextIOBase, is_typed: bool) -> None:
        piece, last = text.read(_PIECE).removeprefix(_BOM), "\n"
        while piece:
            following = text.read(_PIECE)
            piece = piece if following else piece.removesuffix(_END_OF_FILE)
            self.size += plain.write(piece)
            if self.size > MAX_UNPACKED:
                raise InputError(f"takes the tests past the limit of {MAX_UNPACKED >> 30} GiB")
            piece, last = following, piece[-1:] or last
        if is_typed and last != "\n":
            plain.write("\n")


def _scanned(path: Path, is_typed: bool) -> tuple[str, bool]:
    """Its digest, and whether it can be used as it is. A package's binary test can."""
    digest, has_return, is_ascii, is_binary, last = hashlib.sha256(), False, True, False, b"\n"
    with path.open("rb") as file:
        head = file.peek(_PIECE)
        while piece := file.read(_PIECE):
            digest.update(piece)
            has_return, is_binary = has_return or b"\r" in piece, is_binary or b"\0" in piece
            is_ascii, last = is_ascii and piece.isascii(), piece[-1:]
    if (
        path.suffix == ".gz"
        or head.startswith(_BOM.encode())
        or _encoding_of(head, is_typed) != "utf-8"
    ):
        is_plain = False
    elif is_typed:
        is_plain = is_ascii and last == b"\n" and not (has_return or is_binary)
    else:
        is_plain = is_binary or not has_return
    return digest.hexdigest(), is_plain


def _encoding_of(head: bytes, is_typed: bool) -> str:
    """In a package, only a byte-order mark tells UTF-16 from a binary test."""
    return (
        decode.encoding_of(head) if is_typed or head[:2] in {b"\xff\xfe", b"\xfe\xff"} else "utf-8"
    )
