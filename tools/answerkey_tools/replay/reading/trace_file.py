"""A file's lines, a block at a time, without what editors and terminals have added."""

import io
import re
from collections.abc import Callable, Iterator

from answerkey.errors import InputError
from answerkey.text.decode import codec_of
from answerkey.text.unpack import Stream, kind_of
from answerkey_tools.replay.reading.line_counter import LineCounter
from answerkey_tools.replay.reading.records import SAMPLE_SIZE

MAX_LINE, MAX_DOCUMENT = 1 << 20, 128 << 20  # characters
_BLOCK = 1 << 18  # no more than MAX_LINE, so that only a block's last line can be too long
_STRAYS = {"\ufeff": "", "\x1a": "", "\u200b": "", "\u2212": "-"}
_STRAYS |= dict.fromkeys("\xa0\udca0\u202f", " ")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*+[mK]")
_HOLE = re.compile(r"^\0++", re.MULTILINE)
_IS_DATA = re.compile(r'(?!# ).*(?:\d:\d\d|\d{8}|\] "|HTTP/\d)|\W*+(?:\d\S*+|(?i:n/?a|null))$')


class TraceFile:
    """`head` has the sample's lines, counted from the first that is not blank."""

    def __init__(self, stream: Stream, counter: LineCounter, on_block: Callable[[], None]) -> None:
        start = re.sub(rb"\0{8,}", b"", stream.peek(4096))  # or a hole would pass for UTF-16
        if kind := kind_of(start):
            raise InputError(f"the trace is {kind}: unpack it, or save it as CSV")
        self._text, self._on_block = io.TextIOWrapper(stream, *codec_of(start)), on_block
        self.counter, self.has_holes = counter, False
        self.start = self._block(MAX_LINE)
        sample = SAMPLE_SIZE + self.start.count("\n", 0, len(self.start) - len(self.start.lstrip()))
        self.head = self.start.removesuffix("\n").split("\n", sample)[:sample]
        data = (number for number, line in enumerate(self.head) if _IS_DATA.match(line))
        self.titles = next(data, 0)  # how many lines at the top show no sign of a request

    def blocks(self, skip: int = 0) -> Iterator[tuple[range, str]]:
        """Whole lines with their numbers, after the first `skip`, which are lines of the head."""
        first, block = skip + 1, self.start
        block = "".join(block.split("\n", skip)[skip:])
        while block or (block := self._block(_BLOCK)):
            last_line = block.rfind("\n", 0, -1) + 1
            if len(block) - last_line > MAX_LINE + 1:
                block = self._without_long_line(block, last_line, first)
            elif not block.endswith("\n"):
                block += "\n"
            numbers = range(first, first := first + block.count("\n"))
            yield numbers, block
            self._on_block()
            block = ""

    def lines(self, skip: int = 0) -> Iterator[tuple[int, str]]:
        for numbers, block in self.blocks(skip):
            yield from zip(numbers, block.split("\n"), strict=False)

    def whole(self) -> str:
        text = self.start + self._text.read(MAX_DOCUMENT + 1)
        if len(text) > MAX_DOCUMENT:
            reason = f"the JSON document is past the limit of {MAX_DOCUMENT >> 20} MiB"
            raise InputError(f"{reason}: write one request a line, as `jq -c` does")
        return text

    def _without_long_line(self, block: str, last_line: int, first: int) -> str:
        """Refuses the block's last line, and leaves an empty one, so that later numbers hold."""
        reason = f"the line is past the limit of {MAX_LINE:,} characters: give one request a line"
        self.counter.refuse(reason, first + block.count("\n", 0, last_line))
        self.counter.flush()
        self.counter.lines["blank"] -= 1
        rest = block
        while rest and not rest.endswith("\n"):
            rest = self._text.readline(MAX_LINE)
        return block[:last_line] + "\n"

    def _block(self, size: int) -> str:
        block = self._read(size)
        while "\0" in block and _HOLE.search(block):
            self.has_holes, block = True, _HOLE.sub("", block)
            block += self._read(max(0, size - len(block)))
        for stray, plain in _STRAYS.items():
            if stray in block:  # much quicker than a replacement that finds nothing
                block = block.replace(stray, plain)
        return COLOUR_CODE.sub("", block) if "\x1b" in block else block

    def _read(self, size: int) -> str:
        # A line that is cut here is still past the limit once its strays are gone.
        return self._text.read(size) + self._text.readline(2 * MAX_LINE)
