"""A file's text, a block at a time, so that only its times and keys stay in memory."""

import io
from collections.abc import Callable, Iterator

from answerkey.errors import InputError
from answerkey.text.decode import codec_of
from answerkey.text.unpack import Stream, kind_of

MAX_LINE, MAX_DOCUMENT = 1 << 20, 128 << 20  # characters
_BLOCK = 1 << 20  # no more than MAX_LINE, so that only a block's last line can be too long
# What editors and spreadsheets slip in.
_STRAYS = {"\ufeff": "", "\x1a": "", "\u200b": "", "\u2212": "-"}
_STRAYS |= dict.fromkeys("\xa0\udca0\u202f", " ")


class Source:
    def __init__(self, stream: Stream, on_block: Callable[[], object]) -> None:
        start = stream.peek(4096)
        if kind := kind_of(start):
            raise InputError(f"the trace is {kind}: unpack it, or save it as CSV")
        self._text, self._on_block = io.TextIOWrapper(stream, *codec_of(start)), on_block
        self.start = self._block()

    def head(self, count: int) -> list[str]:
        """The first lines, counted from the first that is not blank."""
        count += self.start.count("\n", 0, len(self.start) - len(self.start.lstrip()))
        return self.start.removesuffix("\n").split("\n", count)[:count]

    def check_start(self) -> None:
        """Refuses a long line before any time is spent on it."""
        next(self.blocks(), None)

    def blocks(self, skip: int = 0) -> Iterator[tuple[range, str]]:
        """Whole lines with their numbers, after the first `skip`, which are lines of the head."""
        first, block = 1, self.start
        while block:
            block = block if block.endswith("\n") else f"{block}\n"
            numbers = range(first, first := first + block.count("\n"))
            if len(block) - block.rfind("\n", 0, -1) - 2 > MAX_LINE:
                reason = f"the line is past the limit of {MAX_LINE:,} characters"
                raise InputError(f"{reason}: give one request a line", numbers[-1])
            yield numbers[skip:], block.split("\n", skip)[-1]
            self._on_block()
            block, skip = self._block(), 0

    def lines(self, skip: int = 0) -> Iterator[tuple[int, str]]:
        for numbers, block in self.blocks(skip):
            yield from zip(numbers, block.split("\n"), strict=False)

    def whole(self) -> str:
        text = self.start + self._text.read(MAX_DOCUMENT + 1)
        if len(text) > MAX_DOCUMENT:
            reason = f"the JSON document is past the limit of {MAX_DOCUMENT >> 20} MiB"
            raise InputError(f"{reason}: write one request a line, as `jq -c` does")
        return text

    def _block(self) -> str:
        # A line that is cut here is still past the limit once its strays are gone.
        block = self._text.read(_BLOCK) + self._text.readline(2 * MAX_LINE)
        for stray, plain in _STRAYS.items():
            if stray in block:  # much quicker than a replacement that finds nothing
                block = block.replace(stray, plain)
        return block
