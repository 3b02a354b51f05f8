"""Rewrites text as people save it into text that the scanner reads.

The result has one byte for each character, so lines and offsets still point into the original.
What is mended becomes blanks. What is not, or could be read two ways, stays for the scanner to
stop at.
"""

import re
from collections.abc import Iterator

from answerkey.text import decode
from answerkey.text.titles import blank_titles

_STEP = 1 << 20

# ASCII stand-ins, which keep apart the characters that may group or split a number.
_WIDE_SPACE, _INVISIBLE = "\x1f", "\x1e"
_STAND_INS = {
    **dict.fromkeys("\xa0\udca0\u1680\u202f\u205f\u3000", _WIDE_SPACE),
    **dict.fromkeys(map(chr, range(0x2000, 0x200B)), _WIDE_SPACE),
    **dict.fromkeys("\ufeff\xad\u180e\u2060", _INVISIBLE),
    **dict.fromkeys(map(chr, [*range(0x200B, 0x2010), *range(0x202A, 0x202F)]), _INVISIBLE),
    **dict.fromkeys(map(chr, range(0x2066, 0x206A)), _INVISIBLE),
    **dict.fromkeys("\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\u201c\u201d\xab\xbb", '"'),
    **dict.fromkeys("\u2018\u2019", "'"),
    "\uff0c": ",",
    "\u3001": ",",
    "\uff1b": ";",
}
_SEPARATORS = b",;|()[]{}\"'`+\x1e\x1f"
_TO_BLANKS = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_ENDING = re.compile(rb"(?<=[\r\n])~{3,}[\s\x1a]*\Z|\x1a[\s\x1a]*\Z")

# Each pattern opens with its own character, which lets the search skip the rest quickly.
_MISPLACED = [
    re.compile(rb"\+(?:(?<=[\w.+]\+)|(?![0-9]))"),  # anything but a sign
    re.compile(rb"\.(?:(?<![0-9]\.)|(?<=[0-9]{16}\.)|(?!00?(?![0-9.])))"),  # or an exact `8.0`
    *(re.compile(rb"%c(?<=[0-9].)['`\x1e]*+(?=[0-9])" % glue) for glue in b"'`\x1e"),
]
_THOUSANDS = rb"(?<![0-9])(?<![0-9]%c)[1-9][0-9]{0,2}+(?:%c[0-9]{3}){1,6}+(?!%c?[0-9])"
_DECIMAL = re.compile(rb"(?<![0-9])(?<![0-9],)[0-9]++,[0-9]++(?!,[0-9])")


def tidy(data: bytes) -> bytearray:
    text = bytearray()
    for piece in decode.pieces(data):
        plain = _to_ascii(piece if text else blank_titles(piece))
        text += plain
        if b"?" in plain:  # the scanner will stop here, so the rest is not needed
            break
    if ending := _ENDING.search(text, max(len(text) - 1024, 0)):
        text[ending.start() :] = b" " * len(ending[0])
    for start, stop in list(_doubts(text)):
        text[start:stop] = b"?" * (stop - start)
    start = 0
    while start < len(text):  # in place, since a second copy could be half a gigabyte
        stop = start + _STEP
        if (point := text.find(b".", stop - 2, stop)) >= 0:
            stop = point
        step = text[start:stop].translate(_TO_BLANKS)
        text[start:stop] = step.replace(b".00", b"   ").replace(b".0", b"  ")
        start = stop
    return text


def _to_ascii(piece: str) -> bytes:
    for char, stand_in in _STAND_INS.items():
        piece = piece.replace(char, stand_in)
    return piece.encode("ascii", "replace")


def _doubts(text: bytearray) -> Iterator[tuple[int, int]]:
    """The first place of each kind where a separator may be part of a number."""
    for pattern in _MISPLACED:
        if found := pattern.search(text):
            yield found.span()
    for glue in (b",", _WIDE_SPACE.encode()):
        if glue in text:
            for found in re.finditer(_THOUSANDS % (glue, glue, glue), text):
                if glue + b"0" in found[0] or _has_neighbour(text, found, b" \t\x1f;|\"',"):
                    yield found.span()
                    break
    if b"," in text:
        for found in _DECIMAL.finditer(text):
            if _has_neighbour(text, found, b' \t\x1f;|"') or _in_quotes(text, found):
                yield found.span()
                break


def _has_neighbour(text: bytearray, found: re.Match[bytes], separators: bytes) -> bool:
    """Whether the line sets another number apart from this group, and so uses two separators."""
    before = text[max(found.start() - 32, 0) : found.start()].rstrip(separators)
    after = text[found.end() : found.end() + 32].lstrip(separators)
    return before[-1:].isdigit() or after[:1].isdigit()


def _in_quotes(text: bytearray, found: re.Match[bytes]) -> bool:
    """Whether the group is one quoted cell among others, as in `"1,5",2`."""
    before, after = (
        text[max(found.start() - 2, 0) : found.start()],
        text[found.end() : found.end() + 2],
    )
    return before == b',"' or after == b'",'
