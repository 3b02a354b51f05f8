"""Undoes what saving can do to a file of numbers: gzip, UTF-16 and a byte-order mark."""

import codecs
import re

from answerkey.messages import _
from answerkey.text import decode
from answerkey.text.unpack import kind_of, unpack

_UNUSUAL_SPACE = re.compile(r"[^\S \n]")


def form_of(data: bytes) -> str | None:
    """How it is encoded, in words, unless it is plain text."""
    if kind := kind_of(data):
        return kind
    if (encoding := decode.encoding_of(data)) != "utf-8":
        return encoding[:6].upper()
    return _("UTF-8 with a byte-order mark") if data.startswith(codecs.BOM_UTF8) else None


def decoded(data: bytes | str) -> bytes:
    """The same characters in UTF-8."""
    data = unpack(data)
    if decode.encoding_of(data) != "utf-8":
        data = b"".join(piece.encode() for piece in decode.pieces(data))
    return data.removeprefix(codecs.BOM_UTF8)


def with_plain_spaces(text: bytes) -> bytes:
    """Text that was copied from a web page may have no-break spaces and the like."""
    if text.isascii():
        return text
    pieces = (_UNUSUAL_SPACE.sub(" ", piece) for piece in decode.pieces(text))
    return b"".join(piece.encode(errors="surrogateescape") for piece in pieces)
