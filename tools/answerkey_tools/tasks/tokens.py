"""Compares an output with an answer word by word, as Kattis's default validator does."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from answerkey.messages import _
from answerkey.operations.compare import Difference
from answerkey.operations.verdict import Verdict
from answerkey.quoting import quote
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Runner
from answerkey_tools.judge.testcase import Test

_CHUNK_SIZE = 1 << 18
_MAX_SHOWN_BYTES = 200
_NUMBER = re.compile(rb"[+-]?(\d++\.?\d*+|\.\d++)([eE][+-]?\d++)?")
_WORD_OR_SPACE = re.compile(rb"\S+|\s")


@dataclass(frozen=True)
class TokenChecker:
    """A number is accepted if it is within either the `absolute` or the `relative` tolerance."""

    case_sensitive: bool = True
    space_sensitive: bool = False
    absolute: float | None = None
    relative: float | None = None

    def __call__(self, runner: Runner, test: Test, output: Path) -> Result:
        if _have_same_bytes(test.answer, output):
            return Result(Verdict.ACCEPTED)
        difference = self.find_difference(test.answer, output)
        if not difference:
            return Result(Verdict.ACCEPTED)
        detail = _(
            "word {at}: expected {expected}, found {found}",
            at=difference.position,
            expected=_describe(difference.expected),
            found=_describe(difference.found),
        )
        return Result(Verdict.WRONG_ANSWER, detail, difference=difference)

    def find_difference(self, answer: Path, output: Path) -> Difference | None:
        answer_batches = self._read_tokens(answer)
        output_batches = self._read_tokens(output)
        expected: list[bytes] = []
        actual: list[bytes] = []
        words = 0
        while True:
            expected = expected or next(answer_batches, [])
            actual = actual or next(output_batches, [])
            if not (expected or actual):
                return None
            count = min(len(expected), len(actual))  # The count is 0 if one file has ended.
            index = self._count_matching(expected[:count], actual[:count])
            words += self._count_words(expected[:index])
            if index < count or count == 0:
                return Difference(1, words + 1, _text_at(expected, index), _text_at(actual, index))
            del expected[:count], actual[:count]

    def _count_matching(self, expected: list[bytes], actual: list[bytes]) -> int:
        """Returns how many tokens match before the first mismatch."""
        if expected != actual:
            for index, (wanted, printed) in enumerate(zip(expected, actual, strict=True)):
                if wanted != printed and not self._is_close(wanted, printed):
                    return index
        return len(expected)

    def _is_close(self, expected: bytes, actual: bytes) -> bool:
        has_tolerance = self.absolute is not None or self.relative is not None
        if has_tolerance and (wanted := _parse_float(expected)) is not None:
            allowed = max(self.absolute or 0, (self.relative or 0) * abs(wanted))
            printed = _parse_float(actual)
            return printed is not None and abs(printed - wanted) <= allowed
        return not self.case_sensitive and expected.lower() == actual.lower()

    def _count_words(self, tokens: list[bytes]) -> int:
        return sum(not token.isspace() for token in tokens) if self.space_sensitive else len(tokens)

    def _read_tokens(self, path: Path) -> Iterator[list[bytes]]:
        """Yields a file's tokens in batches. No batch is empty, and no token is cut."""
        split = _WORD_OR_SPACE.findall if self.space_sensitive else bytes.split
        unfinished = bytearray()
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK_SIZE):
                tail = b"" if chunk[-1:].isspace() else chunk.rsplit(None, 1)[-1]
                if len(tail) == len(chunk):
                    unfinished += chunk
                    continue
                tokens = split(bytes(unfinished) + chunk.removesuffix(tail))
                unfinished[:] = tail
                if tokens:
                    yield tokens
        if unfinished:
            yield [bytes(unfinished)]


def _have_same_bytes(first: Path, second: Path) -> bool:
    with first.open("rb") as first_file, second.open("rb") as second_file:
        while (chunk := first_file.read(_CHUNK_SIZE)) == second_file.read(_CHUNK_SIZE):
            if not chunk:
                return True
    return False


def _parse_float(token: bytes) -> float | None:
    number = float(token) if _NUMBER.fullmatch(token) else math.nan
    return number if math.isfinite(number) else None


def _text_at(tokens: list[bytes], index: int) -> str | None:
    return tokens[index][:_MAX_SHOWN_BYTES].decode(errors="backslashreplace") if tokens else None


def _describe(word: str | None) -> str:
    return _("the end of the output") if word is None else quote(word)
