"""Rewrites text as people save it into text that the scanner reads.

The result has one byte for each character, so lines and offsets still point into the original.
Separators become spaces. Anything wrong or ambiguous stays, and the scanner stops there.
"""

import re
from collections.abc import Iterator

from answerkey.text import decode
from answerkey.text.pastes import blank_titles

_CHUNK = 1 << 15
_OVERLAP = 256  # a search looks this far past its chunk, so that no number is cut in two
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
# A closing code fence, or the end-of-file mark of DOS, may follow the input.
_TRAILER = re.compile(rb"(?<=[\r\n])~{3,}[\s\x1a]*\Z|\x1a[\s\x1a]*\Z")

# These match a character that is unsafe to turn into a space. Each starts with that character,
# which makes the search fast.
_MISPLACED = [
    re.compile(rb"\+(?:(?<=[\w.+]\+)|(?![0-9]))"),  # a plus that is not a number's sign
    # A point is safe only in a form such as `8.0` or `8.00`, and after fewer than 16 digits.
    re.compile(rb"\.(?:(?<![0-9]\.)|(?<=[0-9]{16}\.)|(?!00?(?![0-9.])))"),
    # A quote mark or an invisible character between two digits may be inside a number.
    *(re.compile(rb"%c(?<=[0-9].)['`\x1e]*+(?=[0-9])" % mark) for mark in b"'`\x1e"),
]
_THOUSANDS = rb"(?<![0-9])(?<![0-9]%c)[1-9][0-9]{0,2}+(?:%c[0-9]{3}){1,6}+(?!%c?[0-9])"
_DECIMAL_COMMA = re.compile(rb"(?<![0-9])(?<![0-9],)[0-9]++,[0-9]++(?!,[0-9])")
# A comma may be inside a number if there is a second kind of separator, or a group like `,050`.
_COMMA_IN_NUMBER = [
    re.compile(hint) for hint in (rb" (?<=[ ,0-9] )[,0-9]", rb",,[0-9]", rb",0[0-9]{2}")
]
_CELL_SEPARATORS = b" \t\x1f;|\"',"


def normalize(data: bytes) -> bytearray:
    text = bytearray()
    for piece in decode.pieces(data):
        ascii_piece = _to_ascii(piece if text else blank_titles(piece))
        text += ascii_piece
        if b"?" in ascii_piece:  # the scanner will stop here, so the rest is not needed
            break
    if trailer := _TRAILER.search(text, max(len(text) - 1024, 0)):
        text[trailer.start() :] = b" " * len(trailer[0])
    for start, stop in _find_ambiguous_spans(text):
        text[start:stop] = b"?" * (stop - start)
    _blank_separators(text)
    return text


def _blank_separators(text: bytearray) -> None:
    """Turns separators, `.0` and `.00` into spaces, in place: a copy could be half a gigabyte."""
    start = 0
    while start < len(text):
        stop = start + _CHUNK
        point = text.find(b".", stop - 2, stop)
        if point >= 0:  # keep a `.00` within one chunk
            stop = point
        chunk = text[start:stop].translate(_TO_BLANKS)
        text[start:stop] = chunk.replace(b".00", b"   ").replace(b".0", b"  ")
        start = stop


def _to_ascii(piece: str) -> bytes:
    for char, replacement in _REPLACEMENTS.items():
        piece = piece.replace(char, replacement)
    return piece.encode("ascii", "replace")


def _find_ambiguous_spans(text: bytearray) -> Iterator[tuple[int, int]]:
    """Finds the first place of each kind where a separator may be part of a number."""
    matches = [pattern.search(text) for pattern in _MISPLACED]
    for mark in (b",", _WIDE_SPACE.encode()):
        groups = _find_groups(text, re.compile(_THOUSANDS % (mark, mark, mark)), mark)
        for group in groups:
            if mark + b"0" in group[0] or _has_neighbour(group, _CELL_SEPARATORS):
                matches.append(group)
                break
    matches.append(next(filter(_is_fraction, _find_groups(text, _DECIMAL_COMMA, b",")), None))
    return (match.span() for match in matches if match)


def _find_groups(
    text: bytearray, pattern: re.Pattern[bytes], mark: bytes
) -> Iterator[re.Match[bytes]]:
    """Finds digits joined by `mark`. `pattern` is slow, so only chunks with a hint are searched."""
    if mark not in text:
        return
    table = bytes.maketrans(_CELL_SEPARATORS + mark, b" " * len(_CELL_SEPARATORS) + b",")
    for start in range(0, len(text), _CHUNK):
        stop = start + _CHUNK
        chunk = text[max(start - _OVERLAP, 0) : stop + _OVERLAP].translate(table)
        if re.search(rb",[0-9]", chunk) and any(hint.search(chunk) for hint in _COMMA_IN_NUMBER):
            groups = pattern.finditer(text, start, stop + _OVERLAP)
            yield from (group for group in groups if group.start() < stop)


def _has_neighbour(group: re.Match[bytes], separators: bytes) -> bool:
    """Whether another number is next to this group, so that the line uses two separators."""
    before = group.string[max(group.start() - 32, 0) : group.start()].rstrip(separators)
    after = group.string[group.end() : group.end() + 32].lstrip(separators)
    return before[-1:].isdigit() or after[:1].isdigit()


def _is_fraction(group: re.Match[bytes]) -> bool:
    """Whether the group is one cell among others, as in `1,5;2` or `"1,5",2`."""
    text = group.string
    start, stop = group.span()
    quoted = text.endswith(b',"', 0, start) or text.startswith(b'",', stop)
    return quoted or _has_neighbour(group, b' \t\x1f;|"')
