"""Decompresses gzip, and refuses files that are too large or are not text."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from answerkey.errors import InputError
from answerkey.messages import N_, _
from answerkey.text.format import MAX_BYTES

Stream = io.BufferedReader | gzip.GzipFile

_GZIP_MAGIC = b"\x1f\x8b"
_FIRST_READ_BYTES = 32 << 20
_KINDS_BY_MAGIC = {
    b"PK\x03\x04": N_("a zip archive or an office document"),
    b"Rar!\x1a": N_("a RAR archive"),
    b"7z\xbc\xaf": N_("a 7z archive"),
    b"\xfd7zXZ": N_("an xz archive"),
    b"\x28\xb5\x2f\xfd": N_("a Zstandard archive"),
    b"BZh9": N_("a bzip2 archive"),
    b"\xd0\xcf\x11\xe0": N_("an office document"),
    b"%PDF-": N_("a PDF"),
    b"{\\rtf": N_("rich text"),
    b"\xff\xd8\xff": N_("a picture"),
    b"\x89PNG": N_("a picture"),
    _GZIP_MAGIC: N_("a gzip file"),
}


def unpack(data: bytes | str) -> bytes:
    if isinstance(data, str):
        data = data.encode(errors="surrogatepass")
    check_size(len(data))
    for _layer in range(2):  # a gzip file may be gzipped again for transport
        if data[:2] == _GZIP_MAGIC:
            data = _decompress(data)
    if kind := describe_non_text(data):
        raise InputError(_("the input is {kind}: unpack it, or save it as plain text", kind=kind))
    return data


@contextmanager
def open_decompressed(file: Stream) -> Iterator[Stream]:
    """Yields the file as a stream, decompressed if it is gzip. Refuses damaged gzip data."""
    try:
        yield gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == _GZIP_MAGIC else file
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(_("the gzip data is damaged or cut off: compress it again")) from None


def head(data: bytes, size: int) -> bytes:
    """Returns the first `size` bytes, decompressed if the data is gzip."""
    if data[:2] != _GZIP_MAGIC:
        return data[:size]
    with open_decompressed(io.BufferedReader(io.BytesIO(data))) as stream:
        return stream.read(size)


def describe_non_text(data: bytes) -> str | None:
    """Names the file's type for a message, if its first bytes show that it is not text."""
    if data[257:262] == b"ustar":
        return _("a tar archive")
    for magic, kind in _KINDS_BY_MAGIC.items():
        if data[: len(magic)] == magic:
            return _(kind)
    return None


def check_size(size: int, *, is_inflated: bool = False) -> None:
    if size <= MAX_BYTES:
        return
    if is_inflated:
        raise InputError(
            _("the gzip data inflates past the limit of {most} MiB: split it", most=MAX_BYTES >> 20)
        )
    raise InputError(_("the input is past the limit of {most} MiB: split it", most=MAX_BYTES >> 20))


def _decompress(data: bytes) -> bytes:
    """Large data is measured before it is kept, so a gzip bomb is refused in constant memory."""
    with open_decompressed(io.BufferedReader(io.BytesIO(data))) as stream:
        first_part = stream.read(_FIRST_READ_BYTES)
        size = stream.seek(MAX_BYTES + 1)  # stops at the end of the data, if that comes sooner
        check_size(size, is_inflated=True)
        if size == len(first_part):
            return first_part
        del first_part
        stream.seek(0)
        return stream.read(size)
