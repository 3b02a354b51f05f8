"""Turns bytes into text. charset-normalizer guesses the encoding, when a guess is needed.

Digits are ASCII in every code page, so a code page is guessed only for titles and file names.
In data, a byte that is not UTF-8 stays a surrogate: a wrong guess could turn it into a space.
"""

import codecs
import math
import re
from collections.abc import Iterator
from itertools import islice

_PIECE, _SAMPLE = 1 << 20, 4096
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")


def guess(data: bytes, *candidates: str) -> list[str]:
    """The candidates that can decode the start of `data`, likeliest first. Ties keep order."""
    from charset_normalizer import from_bytes

    # Tables of numbers look like noise to the library, so no amount of noise rejects a candidate.
    matches = from_bytes(data[:_SAMPLE], cp_isolation=list(candidates), threshold=math.inf)
    found = {codecs.lookup(match.encoding).name: match for match in matches}
    return sorted((name for name in candidates if name in found), key=found.__getitem__)


def is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def encoding_of(data: bytes) -> str:
    """UTF-16 and UTF-32 have a byte-order mark or many zero bytes. The rest counts as UTF-8."""
    head = data[:_SAMPLE]
    found = [name for name in _WIDE if head.startswith("\ufeff".encode(name))]
    if not found and 2 * head.count(0) > sum(map(head.count, b"0123456789 \r\n")):
        # Skip a long title, and replace surrogates, since the sample may end inside a pair.
        sample = data[(start := head.find(0) // 4 * 4) : start + _SAMPLE]
        found = guess(re.sub(rb"[\xd8-\xdf]", b"N", sample), "utf-8", *sorted(_WIDE))
    return found[0] if found else "utf-8"


def codec_of(data: bytes) -> tuple[str, str]:
    """The encoding, and the error handler to use with it."""
    encoding = encoding_of(data)
    return encoding, "surrogateescape" if encoding == "utf-8" else "replace"


def pieces(data: bytes) -> Iterator[str]:
    chunks = (data[at : at + _PIECE] for at in range(0, len(data), _PIECE))
    return codecs.iterdecode(chunks, *codec_of(data))


def excerpt(data: bytes, start: int, stop: int) -> str:
    """The characters from `start` to `stop` of the decoded text."""
    found = ""
    for piece in pieces(data):
        found += piece[max(start, 0) : stop]
        start, stop = start - len(piece), stop - len(piece)
        if stop <= 0:
            break
    return found


def code_page_of(data: bytes, *candidates: str) -> str:
    """UTF-8, or the likeliest candidate, for a text of which few words may be outside ASCII."""
    if is_utf8(data):
        return "utf-8"
    # The library needs a longer text than a name, so the words that are not ASCII are repeated.
    words = (word[0] for word in re.finditer(rb"[A-Za-z\x80-\xff]+", data))
    foreign = islice((word for word in words if not word.isascii()), 99)
    return guess(b"".join(word + b" " for word in foreign) * 20, *candidates)[0]
