"""Rewrites text as people save it into text that the scanner reads.

The result has one byte for each character, so lines and offsets still point into the original.
Separators become spaces. Anything wrong or ambiguous stays, and the scanner stops there.
"""

import re
from collections.abc import Iterator

from answerkey.text import decode
from answerkey.text.pastes import blank_titles

_STEP, _MARGIN = 1 << 15, 256
# Wide spaces and invisible characters get their own bytes, since they may be inside a number.
_WIDE_SPACE, _INVISIBLE = "\x1f", "\x1e"
_REPLACEMENTS = {
    **dict.fromkeys("\xa0\udca0\u1680\u202f\u205f\u3000", _WIDE_SPACE),
    **dict.fromkeys(map(chr, range(0x2000, 0x200B)), _WIDE_SPACE),
    **dict.fromkeys("\ufeff\xad\u180e\u2060", _INVISIBLE),
    **dict.fromkeys(map(chr, [*range(0x200B, 0x2010), *range(0x202A, 0x202F)]), _INVISIBLE),
    **dict.fromkeys(map(chr, range(0x2066, 0x206A)), _INVISIBLE),
    **dict.fromkeys("\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\u201c\u201d\xab\xbb", '"'),
    **dict.fromkeys("\u2018\u2019", "'"),
    **dict.fromkeys("\uff0c\u3001", ","),
    "\uff1b": ";",
}
_SEPARATORS = b",;|()[]{}\"'`+\x1e\x1f"
_TO_BLANKS = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_ENDING = re.compile(rb"(?<=[\r\n])~{3,}[\s\x1a]*\Z|\x1a[\s\x1a]*\Z")

# Each pattern starts with a fixed character, which makes the search fast.
_MISPLACED = [
    re.compile(rb"\+(?:(?<=[\w.+]\+)|(?![0-9]))"),  # anything but a sign
    re.compile(rb"\.(?:(?<![0-9]\.)|(?<=[0-9]{16}\.)|(?!00?(?![0-9.])))"),  # or an exact `8.0`
    *(re.compile(rb"%c(?<=[0-9].)['`\x1e]*+(?=[0-9])" % mark) for mark in b"'`\x1e"),
]
_THOUSANDS = rb"(?<![0-9])(?<![0-9]%c)[1-9][0-9]{0,2}+(?:%c[0-9]{3}){1,6}+(?!%c?[0-9])"
_DECIMAL = re.compile(rb"(?<![0-9])(?<![0-9],)[0-9]++,[0-9]++(?!,[0-9])")
# Signs that a comma may be inside a number: a second kind of separator, or a group like `,050`.
_HINTS = [re.compile(hint) for hint in (rb" (?<=[ ,0-9] )[,0-9]", rb",,[0-9]", rb",0[0-9]{2}")]
_BETWEEN_CELLS = b" \t\x1f;|\"',"


def normalize(data: bytes) -> bytearray:
    text = bytearray()
    for piece in decode.pieces(data):
        plain = _to_ascii(piece if text else blank_titles(piece))
        text += plain
        if b"?" in plain:  # the scanner will stop here, so the rest is not needed
            break
    if ending := _ENDING.search(text, max(len(text) - 1024, 0)):
        text[ending.start() :] = b" " * len(ending[0])
    for start, stop in _ambiguous(text):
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
    for char, replacement in _REPLACEMENTS.items():
        piece = piece.replace(char, replacement)
    return piece.encode("ascii", "replace")


def _ambiguous(text: bytearray) -> Iterator[tuple[int, int]]:
    """The first place of each kind where a separator may be part of a number."""
    firsts = [pattern.search(text) for pattern in _MISPLACED]
    for mark in (b",", _WIDE_SPACE.encode()):
        groups = _groups(text, re.compile(_THOUSANDS % (mark, mark, mark)), mark)
        thousands = (g for g in groups if mark + b"0" in g[0] or _has_neighbour(g, _BETWEEN_CELLS))
        firsts.append(next(thousands, None))
    firsts.append(next(filter(_is_fraction, _groups(text, _DECIMAL, b",")), None))
    return (found.span() for found in firsts if found)


def _groups(text: bytearray, pattern: re.Pattern[bytes], mark: bytes) -> Iterator[re.Match[bytes]]:
    """The pattern is slow, so it is tried only on the parts of the text that have a hint."""
    table = bytes.maketrans(_BETWEEN_CELLS + mark, b" " * len(_BETWEEN_CELLS) + b",")
    for start in range(0, len(text) if mark in text else 0, _STEP):
        stop = start + _STEP
        part = text[max(start - _MARGIN, 0) : stop + _MARGIN].translate(table)
        if re.search(rb",[0-9]", part) and any(hint.search(part) for hint in _HINTS):
            yield from (
                g for g in pattern.finditer(text, start, stop + _MARGIN) if g.start() < stop
            )


def _has_neighbour(group: re.Match[bytes], separators: bytes) -> bool:
    """Whether another number is next to this group, so that the line uses two separators."""
    before = group.string[max(group.start() - 32, 0) : group.start()].rstrip(separators)
    after = group.string[group.end() : group.end() + 32].lstrip(separators)
    return before[-1:].isdigit() or after[:1].isdigit()


def _is_fraction(group: re.Match[bytes]) -> bool:
    """Whether the group is one cell among others, as in `1,5;2` or `"1,5",2`."""
    text, (start, stop) = group.string, group.span()
    quoted = text.endswith(b',"', 0, start) or text.startswith(b'",', stop)
    return quoted or _has_neighbour(group, b' \t\x1f;|"')
