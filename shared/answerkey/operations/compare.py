"""Compares someone's output with the answer, token by token."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest

from answerkey.errors import quote
from answerkey.operations.verdict import Verdict
from answerkey.text import decode
from answerkey.text.unpack import unpack

_LONGEST_WORD = 200
_COPIED = 24 << 20  # bytes; a smaller output may be copied, to compare it quickly
_TO_SPACES = bytes.maketrans(b"\t\r\n", b"   ")


@dataclass(frozen=True)
class Difference:
    """`expected` is None after the answer's end, and `found` after the output's."""

    case: int
    position: int
    expected: str | None
    found: str | None

    @property
    def readable(self) -> bool:
        return self.found is None or bool(re.fullmatch(r"0|-?[1-9][0-9]*", self.found))

    @property
    def verdict(self) -> Verdict:
        return Verdict.WRONG_ANSWER if self.readable else Verdict.UNREADABLE_OUTPUT

    def __str__(self) -> str:
        expected = self.expected or "the end of the output"
        found = "the end of the output" if self.found is None else quote(self.found)
        found = found.strip("`") if self.readable else f"{found}, which is not a plain integer"
        return f"case {self.case}, position {self.position}: expected {expected}, found {found}"


def first_difference(answer: bytes, output: bytes | str) -> Difference | None:
    output = unpack(output)
    if output == answer:
        return None
    starts_alike = output[:256].split()[:5] == answer[:256].split()[:5]
    if starts_alike and len(output) < _COPIED and _spaced(output) == _spaced(answer):
        return None
    pairs = zip_longest(chain.from_iterable(_words(answer)), chain.from_iterable(_words(output)))
    for index, (expected, found) in enumerate(pairs):
        if expected != found:
            return Difference(*_place(answer, index), expected, found and _as_text(found))
    return None


def _spaced(text: bytes) -> bytes:
    """Evens out the usual differences, such as CRLF and a space at the end of a line."""
    return text.translate(_TO_SPACES).replace(b"  ", b" ").replace(b"  ", b" ").strip(b" ")


def _as_text(word: str) -> str:
    """Spells out the bytes that are not UTF-8, which JSON cannot carry."""
    return word[:_LONGEST_WORD].encode(errors="surrogateescape").decode(errors="backslashreplace")


def _words(data: bytes) -> Iterator[list[str]]:
    """A piece at a time, since a list of all the words could take gigabytes."""
    unfinished = ""
    for number, piece in enumerate(decode.pieces(data)):
        words = (unfinished + (piece if number else piece.removeprefix("\ufeff"))).split()
        unfinished = words.pop()[:_LONGEST_WORD] if words and not piece[-1].isspace() else ""
        yield words
    yield unfinished.split()


def _place(answer: bytes, index: int) -> tuple[int, int]:
    """The case and position of a word. One past the end belongs to the last case."""
    case, start = 1, 0
    while True:
        stop = answer.index(b"\n", start) + 1
        length = answer.count(b" ", start, stop) + 1
        if index < length or stop == len(answer):
            return case, index + 1
        case, start, index = case + 1, stop, index - length
