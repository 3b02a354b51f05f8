"""From what a user sends to bytes of text: gzip is inflated, and the size is held to its limit."""

import io

from answerkey.errors import InputError
from answerkey.text.format import MAX_BYTES

_GZIP = b"\x1f\x8b"
_INFLATED_ON_TRUST = 32 << 20
_OTHER_FILES = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"Rar!\x1a": "a RAR archive",
    b"7z\xbc\xaf": "a 7z archive",
    b"\xfd7zXZ": "an xz archive",
    b"\x28\xb5\x2f\xfd": "a Zstandard archive",
    b"BZh9": "a bzip2 archive",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    _GZIP: "gzipped three times or more",
}


def unpack(data: bytes | str) -> bytes:
    if isinstance(data, str):
        data = data.encode(errors="surrogatepass")
    check_size(len(data))
    for _ in range(2):  # a gzip file may be gzipped again for transport
        if data[:2] == _GZIP:
            data = _inflate(data)
    if kind := kind_of(data):
        raise InputError(f"the input is {kind}: unpack it, or save it as plain text")
    return data


def kind_of(data: bytes) -> str | None:
    """What the file is, if its first bytes show that it is not text."""
    return next((kind for mark, kind in _OTHER_FILES.items() if data[: len(mark)] == mark), None)


def check_size(size: int, what: str = "the input is") -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} past the limit of {MAX_BYTES >> 20} MiB: split it")


def _inflate(data: bytes) -> bytes:
    import gzip
    import zlib

    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            # Measure before keeping, so that a bomb is refused in constant memory.
            kept: list[bytes] = []
            while chunk := stream.read(1 << 20):
                check_size(stream.tell(), "the gzip data inflates")
                if stream.tell() <= _INFLATED_ON_TRUST:
                    kept.append(chunk)
            size = stream.tell()
            if size <= _INFLATED_ON_TRUST:
                return b"".join(kept)
            stream.rewind()
            return stream.read(size)
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut off: compress it again") from None
