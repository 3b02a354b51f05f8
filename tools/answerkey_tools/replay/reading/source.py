"""A file's lines, a block at a time, without what editors, terminals and grep have added."""

import io
import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from answerkey.errors import InputError
from answerkey.text.decode import codec_of
from answerkey.text.unpack import Stream, kind_of

MAX_LINE, MAX_DOCUMENT = 1 << 20, 128 << 20  # characters
_BLOCK = 1 << 18  # no more than MAX_LINE, so that only a block's last line can be too long
_STRAYS = {"\ufeff": "", "\x1a": "", "\u200b": "", "\u2212": "-"}
_STRAYS |= dict.fromkeys("\xa0\udca0\u202f", " ")
COLOUR = re.compile(r"\x1b\[[\d;]*+[mK]")
_HOLE = re.compile(r"^\0++", re.MULTILINE)
_DATED = r"(?:[-._][-.\w]*+(?:(?<=\d\d):\d\d:\d\d(?=[.:]))?+[-.\w]*+)?"
_FILE_NAME = rf"[-./\\:\w~]{{0,200}}?[._](?:log|txt|jsonl?|csv|out){_DATED}:"


class Source:
    """`head` has the first `sample` lines, counted from the first that is not blank."""

    def __init__(self, stream: Stream, sample: int, on_block: Callable[[], object]) -> None:
        start = re.sub(rb"\0{8,}", b"", stream.peek(4096))  # or a hole would pass for UTF-16
        if kind := kind_of(start):
            raise InputError(f"the trace is {kind}: unpack it, or save it as CSV")
        self._text, self._on_block = io.TextIOWrapper(stream, *codec_of(start)), on_block
        self.has_holes = False
        self._prefix: re.Pattern[str] | None = None
        self.start = self._block(MAX_LINE)
        self._prefix = _prefix_of(self.start.split("\n", 9)[:9])
        self.start = self._prefix.sub("", self.start) if self._prefix else self.start
        sample += self.start.count("\n", 0, len(self.start) - len(self.start.lstrip()))
        self.head = self.start.removesuffix("\n").split("\n", sample)[:sample]

    def blocks(self, skip: int = 0) -> Iterator[tuple[range, list[str]]]:
        """Lines with their numbers, after the first `skip`, which are lines of the head."""
        first, block = 1, self.start
        while block:
            lines = block.split("\n")
            if not lines[-1]:
                lines.pop()
            numbers = range(first, first := first + len(lines))
            if len(lines[-1]) > MAX_LINE:
                reason = f"the line is past the limit of {MAX_LINE:,} characters"
                raise InputError(f"{reason}: give one request a line", numbers[-1])
            yield numbers[skip:], lines[skip:]
            self._on_block()
            block, skip = self._block(_BLOCK), 0

    def lines(self, skip: int = 0) -> Iterator[tuple[int, str]]:
        for numbers, lines in self.blocks(skip):
            yield from zip(numbers, lines, strict=True)

    def whole(self) -> str:
        text = self.start + self._text.read(MAX_DOCUMENT + 1)
        if len(text) > MAX_DOCUMENT:
            reason = f"the JSON document is past the limit of {MAX_DOCUMENT >> 20} MiB"
            raise InputError(f"{reason}: write one request a line, as `jq -c` does")
        return text

    def _block(self, size: int) -> str:
        block = self._read(size)
        while "\0" in block and _HOLE.search(block):
            self.has_holes, block = True, _HOLE.sub("", block)
            block += self._read(max(0, size - len(block)))
        for stray, plain in _STRAYS.items():
            if stray in block:  # much quicker than a replacement that finds nothing
                block = block.replace(stray, plain)
        block = COLOUR.sub("", block) if "\x1b" in block else block
        return self._prefix.sub("", block) if self._prefix else block

    def _read(self, size: int) -> str:
        # A line that is cut here is still past the limit once its strays are gone.
        return self._text.read(size) + self._text.readline(2 * MAX_LINE)


def _prefix_of(lines: list[str]) -> re.Pattern[str] | None:
    """What grep puts before each line: the file's name, the line's number, or both."""
    lines = [line for line in lines if line]
    name = _FILE_NAME if all(re.match(_FILE_NAME, line) for line in lines) else ""
    found = [re.match(rf"({name})(\d{{1,12}}):", line) for line in lines]
    places = [(place[1], int(place[2])) for place in found if place]
    # An IPv6 address starts as a line's number does, but does not count up.
    if len(places) == len(lines) > 1 and all(a[0] != b[0] or a < b for a, b in pairwise(places)):
        name += r"\d++:"
    return re.compile(f"^{name}", re.MULTILINE) if name else None
