"""Compares an output with the answer as a judge does: token by token, split on ASCII white space.

The package's `check.cpp` and the page's `compare.js` do the same. One table of cases, in
`tests/comparison/`, tests all three.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise, zip_longest
from typing import NamedTuple

from answerkey.messages import _
from answerkey.operations.verdict import Verdict
from answerkey.quoting import quote
from answerkey.text import recode

_LONGEST_TOKEN = 200
_PIECE = 1 << 20  # the bytes that are split into tokens at a time
_COPY_LIMIT = 24 << 20  # a smaller output may be copied, to compare it quickly
_TO_SPACES = bytes.maketrans(b"\t\r\n", b"   ")
_NONBLANK_LINE, _ANY_LINE = re.compile(rb"\S.*"), re.compile(rb".*\n|.+")
_UP_TO_CLOSING_WORDS = re.compile(rb"(?s:.*)^[ \t]*-?[0-9].*", re.MULTILINE)
_TWO_ON_A_LINE = re.compile(rb"\S[ \t]+\S")

# A mismatch is an index, the expected token and the found one. None means that the text has ended.
Mismatch = tuple[int, bytes | None, bytes | None]


@dataclass(frozen=True)
class Difference:
    """The first place where an output differs from the answer.

    `expected` or `found` is None if that side has ended: its line if `by_line`, or else all of it.
    """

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


class _WrongLine(NamedTuple):
    difference: Difference
    is_empty: bool
    next_is_right: bool
    answers_next_case: bool


def first_difference(answer: bytes, output: bytes) -> Difference | None:
    """Returns None if `output`, the exact bytes that a program printed, matches the answer."""
    if not (mismatch := _first_mismatch(answer, output)):
        return None
    index, expected, found = mismatch
    by_token = Difference(*_locate(answer, index), _decode(expected), _decode(found))
    if not by_token.readable and (form := recode.describe_encoding(output)):
        return replace(by_token, form=form)
    # After a line that is too short or too long, the tokens differ only in some later case.
    numbers = without_closing_words(output)
    by_line = _line_difference(answer, numbers, by_token.case)
    if not by_line:
        return by_token
    if by_line.verdict is by_token.verdict:
        return by_line
    only_closing_words_are_unreadable = _first_mismatch(answer, numbers) == (index, expected, None)
    if only_closing_words_are_unreadable and by_line.case < by_token.case:
        return by_line
    return by_token


def without_closing_words(output: bytes) -> bytes:
    """Leaves out what follows the last line of numbers, such as an IDE's "Process finished"."""
    match = _UP_TO_CLOSING_WORDS.match(output)
    return match[0] if match else b""


def disagreement(answer: bytes, claimed: bytes | str) -> Difference | None:
    """Compares a saved file of answers. Its encoding is forgiven, since no program is judged."""
    if claimed == answer:
        return None
    return first_difference(answer, recode.with_plain_spaces(recode.to_utf8(claimed)))


def _first_mismatch(answer: bytes, output: bytes) -> Mismatch | None:
    if output == answer:
        return None
    starts_alike = output[:256].split()[:5] == answer[:256].split()[:5]
    if starts_alike and len(output) < _COPY_LIMIT and _tidy_spaces(output) == _tidy_spaces(answer):
        return None
    pairs = zip_longest(
        chain.from_iterable(_tokenize(answer)), chain.from_iterable(_tokenize(output))
    )
    for index, (expected, found) in enumerate(pairs):
        if expected != found:
            return index, expected, found
    return None


def _line_difference(answer: bytes, output: bytes, token_case: int) -> Difference | None:
    """Returns None unless the output is seen to give each case a line.

    `token_case` is the case in which the tokens first differ.
    """
    cases = answer.count(b"\n")
    if cases == 1:
        return None
    if _has_lines(output, _ANY_LINE, cases):
        wrong = _first_wrong_line(answer, output, _ANY_LINE)
        if wrong and (not wrong.is_empty or wrong.next_is_right):
            return wrong.difference
    if not (wrong := _first_wrong_line(answer, output, _NONBLANK_LINE)):
        return None
    if _has_lines(output, _NONBLANK_LINE, cases):
        return wrong.difference
    if not _TWO_ON_A_LINE.search(output):
        return None
    if wrong.next_is_right:
        return wrong.difference
    if wrong.answers_next_case and wrong.difference.case < token_case:
        case = wrong.difference.case
        [line] = islice(_NONBLANK_LINE.finditer(answer), case - 1, case)
        return Difference(case, 1, _decode(line[0].partition(b" ")[0]), None, by_line=True)
    return None


def _has_lines(output: bytes, line: re.Pattern[bytes], count: int) -> bool:
    return sum(1 for _line in islice(line.finditer(output), count + 1)) == count


def _first_wrong_line(answer: bytes, output: bytes, line: re.Pattern[bytes]) -> _WrongLine | None:
    def with_next(pattern: re.Pattern[bytes], text: bytes) -> Iterator[tuple[bytes, bytes]]:
        return pairwise(chain((match[0].rstrip() for match in pattern.finditer(text)), [b""]))

    pairs = zip(with_next(_NONBLANK_LINE, answer), with_next(line, output), strict=False)
    for case, ((right, next_right), (printed, next_printed)) in enumerate(pairs, 1):
        if mismatch := _first_mismatch(right, printed):
            index, expected, found = mismatch
            return _WrongLine(
                Difference(case, index + 1, _decode(expected), _decode(found), by_line=True),
                is_empty=not printed,
                next_is_right=bool(next_right) and not _first_mismatch(next_right, next_printed),
                answers_next_case=not _first_mismatch(next_right, printed),
            )
    return None


def _tidy_spaces(text: bytes) -> bytes:
    """Evens out the usual differences, such as CRLF and a space at the end of a line."""
    return text.translate(_TO_SPACES).replace(b"  ", b" ").replace(b"  ", b" ").strip(b" ")


def _decode(token: bytes | None) -> str | None:
    """Escapes the bytes that are not UTF-8, which JSON cannot carry."""
    return None if token is None else token[:_LONGEST_TOKEN].decode(errors="backslashreplace")


def _tokenize(data: bytes) -> Iterator[list[bytes]]:
    """Yields the tokens a piece at a time, since a list of them all could take gigabytes."""
    unfinished = b""
    for start in range(0, len(data), _PIECE):
        piece = data[start : start + _PIECE]
        tokens = (unfinished + piece).split()
        unfinished = b"" if piece[-1:].isspace() else tokens.pop()[:_LONGEST_TOKEN]
        yield tokens
    yield unfinished.split()


def _locate(answer: bytes, index: int) -> tuple[int, int]:
    """Returns a token's case and position. A token past the end belongs to the last case."""
    case, start = 1, 0
    while True:
        stop = answer.index(b"\n", start) + 1
        length = answer.count(b" ", start, stop) + 1
        if index < length or stop == len(answer):
            return case, index + 1
        case += 1
        start = stop
        index -= length
