"""Estimates a request's memory and time, so that a function refuses it instead of being killed.

The costs here are upper bounds over the slowest inputs known. `make capacity` checks them.
"""

import io
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from answerkey.aws.errors import TooLargeError
from answerkey.errors import InputError
from answerkey.messages import _, for_programmers
from answerkey.text.format import MAX_BYTES
from answerkey.text.unpack import check_size, describe_non_text, open_decompressed, unpack

_RUNTIME_BYTES = 130 << 20  # the memory of Python, the libraries and the event
_SECONDS_PER_WORK = 25e-9  # on one whole core
_MEGABYTES_PER_CORE = 1769  # Lambda gives a smaller function only a part of a core
_TIME_MARGIN = 2  # allows for slower processors, and for moving the data
_DIGITS_AS_ONES = bytes(ord("1" if byte in b"0123456789" else " ") for byte in range(256))
_WORDS_AS_ONES = bytes(ord("1" if byte > ord(" ") else " ") for byte in range(256))


class Size(NamedTuple):
    """The size of a text, after any gzip is decompressed."""

    bytes: int = 0
    numbers: int = 0

    @property
    def work(self) -> int:
        return self.bytes + 10 * self.numbers

    def plus(self, other: "Size") -> "Size":
        return Size(self.bytes + other.bytes, self.numbers + other.numbers)


class Capacity:
    """The memory and time of one invocation.

    A refusal advises raising `parameter`, the stack's parameter for memory, or the `alternative`.
    """

    def __init__(self, context: Any, parameter: str, alternative: str) -> None:
        self.megabytes = float(getattr(context, "memory_limit_in_mb", math.inf))
        self.context = context
        self.seconds = self.seconds_left()
        self.memory = self.megabytes * 2**20 - _RUNTIME_BYTES
        cores = min(self.megabytes / _MEGABYTES_PER_CORE, 1)
        self.work = self.seconds * cores / _SECONDS_PER_WORK / _TIME_MARGIN
        self.advice = f"deploy with a larger {parameter}, or {alternative}"

    def seconds_left(self) -> float:
        clock = getattr(self.context, "get_remaining_time_in_millis", None)
        return clock() / 1000 if clock else math.inf  # a call from outside Lambda has no clock

    def admit(self, *texts: bytes | str, per_byte: int, per_number: int) -> None:
        """Refuses texts that are too large. `per_byte` and `per_number` are bytes of memory."""
        self._admit(texts, per_byte, per_number)

    def admit_json(self, body: bytes) -> None:
        self._admit([body], per_byte=7, per_number=0)  # a character may take four bytes in Python
        if (text := unpack(body)) is not body:  # a little gzip may hold very many JSON values
            values = text.count(b",") + text.count(b":")
            self.require(Size(len(text), values), per_byte=7, per_number=200)

    def require(self, size: Size, per_byte: int, per_number: int) -> None:
        if shortage := self._shortage(size, per_byte, per_number):
            raise TooLargeError(shortage + for_programmers(f": {self.advice}"))

    def _admit(self, texts: Sequence[bytes | str], per_byte: int, per_number: int) -> None:
        length = sum(map(len, texts))
        is_gzip = any(isinstance(text, bytes) and describe_non_text(text) for text in texts)
        if is_gzip or self._shortage(Size(length, length // 2 + 1), per_byte, per_number):
            size = Size()  # the worst case may not fit, so it is worth counting
            for text in texts:
                text_size = measure(text, self.work)
                check_size(text_size.bytes, is_inflated=True)
                size = size.plus(text_size)
            self.require(size, per_byte, per_number)

    def _shortage(self, size: Size, per_byte: int, per_number: int) -> str | None:
        """Returns a message if the function has too little memory or time for this size."""
        if per_byte * size.bytes + per_number * size.numbers > self.memory:
            return _(
                "this needs more memory than the function's {most} MB", most=int(self.megabytes)
            )
        if size.work > self.work:
            return _(
                "this needs more time than the function has, which is enough for {most} units of "
                "work (1 for each byte and 10 for each number)",
                most=int(self.work),
            )
        return None


def count_words(data: bytes) -> int:
    return data.translate(_WORDS_AS_ONES).count(b"1 ") + 1


def measure(text: bytes | str, max_work: float) -> Size:
    """Measures in constant memory, and stops past `max_work` or past the reader's limit."""
    data = text if isinstance(text, bytes) else text.encode(errors="surrogatepass")
    size = Size()
    with (
        suppress(InputError),  # the reader will report damaged gzip
        open_decompressed(io.BufferedReader(io.BytesIO(data))) as once,
        open_decompressed(once) as twice,  # the reader takes gzip inside gzip
    ):
        while size.work <= max_work and size.bytes <= MAX_BYTES:
            chunk = twice.read(1 << 20)
            if not chunk:
                break
            mask = chunk.translate(_DIGITS_AS_ONES, delete=b"\0")  # UTF-16 has zeros among digits
            size = size.plus(Size(len(chunk), mask.count(b"1 ") + 1))
    return size
