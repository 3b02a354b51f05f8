"""Compares an output with the answer as a judge does: token by token, split on ASCII white space.

The package's `check.cpp` and the page's `compare.js` do the same. One table of cases, in
`tests/comparison/`, holds all three to it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest

from answerkey.errors import quote
from answerkey.messages import _
from answerkey.operations.verdict import Verdict
from answerkey.text import saved

_LONGEST_TOKEN, _PIECE = 200, 1 << 20
_COPIED = 24 << 20  # bytes; a smaller output may be copied, to compare it quickly
_TO_SPACES = bytes.maketrans(b"\t\r\n", b"   ")
_FILLED_LINE, _ANY_LINE = re.compile(rb"\S.*"), re.compile(rb".*\n|.+")

# A token's index, the answer's token and the output's.
Mismatch = tuple[int, bytes | None, bytes | None]


@dataclass(frozen=True)
class Difference:
    """`expected` or `found` is None past its end: that of the case's line, if `by_line`."""

    case: int
    position: int
    expected: str | None
    found: str | None
    by_line: bool = False
    form: str | None = None  # how the output is encoded, if not as plain text

    @property
    def readable(self) -> bool:
        return self.found is None or bool(re.fullmatch(r"0|-?[1-9][0-9]*", self.found))

    @property
    def verdict(self) -> Verdict:
        return Verdict.WRONG_ANSWER if self.readable else Verdict.UNREADABLE_OUTPUT

    def __str__(self) -> str:
        end = _("the end of the line") if self.by_line else _("the end of the output")
        found = end if self.found is None else quote(self.found)
        if not self.readable:
            found = _("{word}, which is not a plain integer", word=found)
        text = _(
            "case {case}, position {at}: expected {expected}, found {found}",
            case=self.case,
            at=self.position,
            expected=self.expected or end,
            found=found.strip("`") if self.readable else found,
        )
        if self.form:
            text += _("; the output is {form}, and a judge takes only plain text", form=self.form)
        return text


def first_difference(answer: bytes, output: bytes) -> Difference | None:
    """`output` is what a program printed, byte for byte."""
    if not (mismatch := _mismatch(answer, output)):
        return None
    index, expected, found = mismatch
    by_token = Difference(*_place(answer, index), _text(expected), _text(found))
    if not by_token.readable and (form := saved.form_of(output)):
        return replace(by_token, form=form)
    # After a line that is too short or too long, the tokens differ only in some later case.
    by_line = _line_difference(answer, output)
    return by_line if by_line and by_line.verdict is by_token.verdict else by_token


def disagreement(answer: bytes, claimed: bytes | str) -> Difference | None:
    """`claimed` is someone's file of answers. Reading it kindly cannot pass a wrong program."""
    if claimed == answer:
        return None
    return first_difference(answer, saved.with_plain_spaces(saved.decoded(claimed)))


def _mismatch(answer: bytes, output: bytes) -> Mismatch | None:
    if output == answer:
        return None
    starts_alike = output[:256].split()[:5] == answer[:256].split()[:5]
    if starts_alike and len(output) < _COPIED and _spaced(output) == _spaced(answer):
        return None
    pairs = zip_longest(chain.from_iterable(_tokens(answer)), chain.from_iterable(_tokens(output)))
    for index, (expected, found) in enumerate(pairs):
        if expected != found:
            return index, expected, found
    return None


def _line_difference(answer: bytes, output: bytes) -> Difference | None:
    """None unless the output has one line a case, with the blank lines between them or without."""
    cases, output = answer.count(b"\n"), output.strip()
    for line in (_FILLED_LINE, _ANY_LINE) if cases > 1 else ():
        if sum(1 for _line in islice(line.finditer(output), cases + 1)) == cases:
            pairs = zip(_FILLED_LINE.finditer(answer), line.finditer(output), strict=True)
            for case, (right, printed) in enumerate(pairs, 1):
                if mismatch := _mismatch(right[0], printed[0].rstrip()):
                    index, expected, found = mismatch
                    return Difference(case, index + 1, _text(expected), _text(found), by_line=True)
    return None


def _spaced(text: bytes) -> bytes:
    """Evens out the usual differences, such as CRLF and a space at the end of a line."""
    return text.translate(_TO_SPACES).replace(b"  ", b" ").replace(b"  ", b" ").strip(b" ")


def _text(token: bytes | None) -> str | None:
    """Spells out the bytes that are not UTF-8, which JSON cannot carry."""
    return None if token is None else token[:_LONGEST_TOKEN].decode(errors="backslashreplace")


def _tokens(data: bytes) -> Iterator[list[bytes]]:
    """A piece at a time, since a list of all the tokens could take gigabytes."""
    unfinished = b""
    for start in range(0, len(data), _PIECE):
        piece = data[start : start + _PIECE]
        tokens = (unfinished + piece).split()
        unfinished = b"" if piece[-1:].isspace() else tokens.pop()[:_LONGEST_TOKEN]
        yield tokens
    yield unfinished.split()


def _place(answer: bytes, index: int) -> tuple[int, int]:
    """The case and position of a token. One past the end belongs to the last case."""
    case, start = 1, 0
    while True:
        stop = answer.index(b"\n", start) + 1
        length = answer.count(b" ", start, stop) + 1
        if index < length or stop == len(answer):
            return case, index + 1
        case, start, index = case + 1, stop, index - length
