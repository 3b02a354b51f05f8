"""Undoes what saving can do to a file of numbers: gzip, UTF-16 and a byte-order mark."""

import codecs
import re

from answerkey.messages import _
from answerkey.text import decode
from answerkey.text.unpack import describe_non_text, unpack

_UNUSUAL_SPACE = re.compile(r"[^\S \n]")


def describe_encoding(data: bytes) -> str | None:
    """Names the file's type or encoding for a message, or returns None for plain UTF-8."""
    if kind := describe_non_text(data):
        return kind
    encoding = decode.encoding_of(data)
    if encoding != "utf-8":
        return encoding[:6].upper()  # UTF-16 or UTF-32, without the byte order
    return _("UTF-8 with a byte-order mark") if data.startswith(codecs.BOM_UTF8) else None


def to_utf8(data: bytes | str) -> bytes:
    """Returns the text decompressed and in UTF-8, without a byte-order mark."""
    data = unpack(data)
    if decode.encoding_of(data) != "utf-8":
        data = b"".join(piece.encode() for piece in decode.pieces(data))
    return data.removeprefix(codecs.BOM_UTF8)


def with_plain_spaces(text: bytes) -> bytes:
    """Replaces no-break spaces and the like, which text copied from a web page may have."""
    if text.isascii():
        return text
    pieces = (_UNUSUAL_SPACE.sub(" ", piece) for piece in decode.pieces(text))
    return b"".join(piece.encode(errors="surrogateescape") for piece in pieces)
