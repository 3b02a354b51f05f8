"""Reads a file's lines, a block at a time, without what editors and terminals have added."""

import io
import re
from collections.abc import Callable, Iterator

from answerkey.errors import InputError
from answerkey.text.decode import codec_of
from answerkey.text.unpack import Stream, describe_non_text
from answerkey_tools.replay.reading.line_counter import LineCounter
from answerkey_tools.replay.reading.records import SAMPLE_SIZE

MAX_LINE, MAX_DOCUMENT = 1 << 20, 128 << 20  # in characters
_BLOCK_SIZE = 1 << 18  # This is at most MAX_LINE, so only a block's last line can be too long.
_REPLACEMENTS = {"\ufeff": "", "\x1a": "", "\u200b": "", "\u2212": "-"}
_REPLACEMENTS |= dict.fromkeys("\xa0\udca0\u202f", " ")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*+[mK]")
_NUL_RUN = re.compile(r"^\0++", re.MULTILINE)
_IS_DATA = re.compile(r'(?!# ).*(?:\d:\d\d|\d{8}|\] "|HTTP/\d)|\W*+(?:\d\S*+|(?i:n/?a|null))$')


class TraceFile:
    """`start` is the first block, and `head` has its lines as far as the end of the sample.

    `header_count` is how many lines at the top show no sign of a request.
    """

    def __init__(self, stream: Stream, counter: LineCounter, on_block: Callable[[], None]) -> None:
        start = re.sub(rb"\0{8,}", b"", stream.peek(4096))  # A run of NULs would pass for UTF-16.
        if kind := describe_non_text(start):
            raise InputError(f"the trace is {kind}: unpack it, or save it as CSV")
        self._text = io.TextIOWrapper(stream, *codec_of(start))
        self._on_block = on_block
        self.counter = counter
        self.options = counter.options
        self.had_nuls = False
        self.start = self._read_clean(MAX_LINE)
        size = SAMPLE_SIZE + self.start.count("\n", 0, len(self.start) - len(self.start.lstrip()))
        self.head = self.start.removesuffix("\n").split("\n", size)[:size]
        data = (number for number, line in enumerate(self.head) if _IS_DATA.match(line))
        self.header_count = next(data, 0)

    def blocks(self, skip: int = 0) -> Iterator[tuple[range, str]]:
        """Yields blocks of whole lines with their numbers, after `skip` lines of the head."""
        first = skip + 1
        block = "".join(self.start.split("\n", skip)[skip:]) or self._read_clean(_BLOCK_SIZE)
        while block:
            last_line = block.rfind("\n", 0, -1) + 1
            if len(block) - last_line > MAX_LINE + 1:
                block = self._drop_long_line(block, last_line, first)
            elif not block.endswith("\n"):
                block += "\n"
            numbers = range(first, first + block.count("\n"))
            yield numbers, block
            self._on_block()
            first = numbers.stop
            block = self._read_clean(_BLOCK_SIZE)

    def lines(self, skip: int = 0) -> Iterator[tuple[int, str]]:
        for numbers, block in self.blocks(skip):
            yield from zip(numbers, block.split("\n"), strict=False)

    def read_all(self) -> str:
        text = self.start + self._text.read(MAX_DOCUMENT + 1)
        if len(text) > MAX_DOCUMENT:
            reason = f"the JSON document is past the limit of {MAX_DOCUMENT >> 20} MiB"
            raise InputError(f"{reason}: write one request a line, as `jq -c` does")
        return text

    def _drop_long_line(self, block: str, last_line: int, first: int) -> str:
        """Refuses the block's last line, and leaves an empty one, so that later numbers hold."""
        reason = f"the line is past the limit of {MAX_LINE:,} characters: give one request a line"
        self.counter.refuse(reason, first + block.count("\n", 0, last_line))
        self.counter.flush()
        self.counter.lines["blank"] -= 1
        rest = block
        while rest and not rest.endswith("\n"):
            rest = self._text.readline(MAX_LINE)
        return block[:last_line] + "\n"

    def _read_clean(self, size: int) -> str:
        block = self._read(size)
        while "\0" in block and _NUL_RUN.search(block):
            self.had_nuls = True
            block = _NUL_RUN.sub("", block)
            block += self._read(max(0, size - len(block)))
        for char, plain in _REPLACEMENTS.items():
            if char in block:  # This test is much quicker than a replacement that finds nothing.
                block = block.replace(char, plain)
        return COLOUR_CODE.sub("", block) if "\x1b" in block else block

    def _read(self, size: int) -> str:
        # A line that is cut here is still past the limit after `_read_clean` has shortened it.
        return self._text.read(size) + self._text.readline(2 * MAX_LINE)
