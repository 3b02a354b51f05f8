"""Decodes text of an unknown encoding, a piece at a time.

Digits are ASCII in UTF-8 and in every code page, so only UTF-16 and UTF-32 need telling apart.
Bytes that are not UTF-8 pass through as surrogates.
"""

import codecs
from collections.abc import Iterator

_PIECE = 1 << 20
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")


def encoding_of(data: bytes) -> str:
    for encoding in _WIDE:
        if data.startswith("\ufeff".encode(encoding)):
            return encoding
    head = data[:4096]
    if b"\0" in head:
        readings = {encoding: head.decode(encoding, "replace") for encoding in _WIDE}
        scores = {
            encoding: sum(map(reading.count, "0123456789 \r\n"))
            for encoding, reading in readings.items()
            if "\0" not in reading
        }
        if scores and 2 * max(scores.values()) > sum(map(head.count, b"0123456789 \r\n")):
            return max(scores, key=scores.__getitem__)
    return "utf-8"


def pieces(data: bytes) -> Iterator[str]:
    encoding = encoding_of(data)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    chunks = (data[at : at + _PIECE] for at in range(0, len(data), _PIECE))
    return codecs.iterdecode(chunks, encoding, errors)


def excerpt(data: bytes, start: int, stop: int) -> str:
    """The characters from `start` to `stop` of the decoded text."""
    found = ""
    for piece in pieces(data):
        found += piece[max(start, 0) : stop]
        start, stop = start - len(piece), stop - len(piece)
        if stop <= 0:
            break
    return found
