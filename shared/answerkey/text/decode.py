"""Turns bytes into text. charset-normalizer chooses the encoding, among those that a caller allows.

An input or a log is taken to be Unicode, and never a code page, since a wrong code page could turn
a stray byte into a space. Such a byte is decoded as a surrogate, which the reader then refuses.
"""

import codecs
import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice

UNICODE = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
CODE_PAGES = ("cp1251", "cp866", "koi8-r", "cp1252")

_PIECE = 1 << 20
_SAMPLE = 4096
_MOST_WORDS = 99


def encoding_of(data: bytes) -> str:
    """Returns the Unicode encoding of a file. A byte-order mark states it, and needs no guess."""
    for encoding in UNICODE:
        if data.startswith("\ufeff".encode(encoding)):
            return encoding
    # In UTF-16 and UTF-32, each digit and space has a zero byte. A few stray ones prove nothing.
    head = data[:_SAMPLE]
    if 2 * head.count(0) <= sum(map(head.count, b"0123456789 \r\n")):
        return "utf-8"
    # The sample starts at the first zero byte, after any long title in another script. It may start
    # or end inside a surrogate pair, which would rule UTF-16 out, so surrogates become letters.
    start = head.find(0) // 4 * 4
    sample = re.sub(rb"[\xd8-\xdf]", b"N", data[start : start + _SAMPLE])
    if len(sample) > 16:  # A tiny sample has no character to spare.
        sample = sample[: len(sample) // 4 * 4]  # The file may end with half a character.
    return _likeliest(sample, ("utf-8", "utf-16-be", "utf-16-le", "utf-32-be", "utf-32-le"))


def code_page_of(data: bytes, code_pages: Sequence[str] = CODE_PAGES) -> str:
    """Returns UTF-8 if the data is valid in it, or else the likeliest of the code pages."""
    if is_utf8(data):
        return "utf-8"
    # The library misjudges a text that is short or mostly ASCII, such as `print("Да")`. So it gets
    # only the words that tell code pages apart, repeated to the length that it needs.
    words = (word[0] for word in re.finditer(rb"[A-Za-z\x80-\xff]+", data))
    foreign_words = islice((word for word in words if not word.isascii()), _MOST_WORDS)
    return _likeliest(b"".join(word + b" " for word in foreign_words) * 20, code_pages)


def _likeliest(sample: bytes, encodings: Sequence[str]) -> str:
    """Asks charset-normalizer. Of the encodings that fit equally well, the earliest wins."""
    from charset_normalizer import from_bytes

    # Numbers look like noise to the library, so no amount of noise may rule an encoding out.
    matches = from_bytes(sample[:_SAMPLE], cp_isolation=list(encodings), threshold=math.inf)
    by_name = {codecs.lookup(match.encoding).name: match for match in matches}
    fitting = [name for name in encodings if name in by_name]
    return min(fitting, key=by_name.__getitem__, default=encodings[0])


def is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def codec_of(data: bytes) -> tuple[str, str]:
    """Returns the Unicode encoding of a file, and the error handler to use with it."""
    encoding = encoding_of(data)
    return encoding, "surrogateescape" if encoding == "utf-8" else "replace"


def pieces(data: bytes) -> Iterator[str]:
    """Decodes a file a piece at a time, since the whole text could take gigabytes."""
    chunks = (data[at : at + _PIECE] for at in range(0, len(data), _PIECE))
    return codecs.iterdecode(chunks, *codec_of(data))


def excerpt(data: bytes, start: int, stop: int) -> str:
    """Returns the characters from `start` to `stop` of the decoded text."""
    text = ""
    for piece in pieces(data):
        text += piece[max(start, 0) : stop]
        start -= len(piece)
        stop -= len(piece)
        if stop <= 0:
            break
    return text
