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
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Runner

_PIECE, _LONGEST_SHOWN = 1 << 18, 200
_NUMBER = re.compile(rb"[+-]?(\d++\.?\d*+|\.\d++)([eE][+-]?\d++)?")
_WORD_OR_SPACE = re.compile(rb"\S+|\s")


@dataclass(frozen=True)
class TokenChecker:
    """A checker. With a tolerance, each number of the answer may be off by either."""

    minds_case: bool = True
    minds_spaces: bool = False
    absolute: float | None = None
    relative: float | None = None

    def __call__(self, runner: Runner, test: Test, output: Path) -> Result:
        if _is_same(test.answer, output) or not (found := self.difference(test.answer, output)):
            return Result(Verdict.ACCEPTED)
        expected, printed = (
            _("the end of the output") if word is None else quote(word)
            for word in (found.expected, found.found)
        )
        detail = _(
            "word {at}: expected {expected}, found {found}",
            at=found.position,
            expected=expected,
            found=printed,
        )
        return Result(Verdict.WRONG_ANSWER, detail, difference=found)

    def difference(self, answer: Path, output: Path) -> Difference | None:
        answers, outputs = self._pieces(answer), self._pieces(output)
        expected, found, words = list[bytes](), list[bytes](), 0
        while True:
            expected, found = expected or next(answers, []), found or next(outputs, [])
            count = min(len(expected), len(found))
            at = self._first_mismatch(expected[:count], found[:count])
            words += self._count_words(expected[:at])
            if at < count or (not count and (expected or found)):
                return Difference(1, words + 1, _shown(expected, at), _shown(found, at))
            if not count:
                return None
            del expected[:count], found[:count]

    def _first_mismatch(self, expected: list[bytes], found: list[bytes]) -> int:
        pairs = enumerate(zip(expected, found, strict=True)) if expected != found else ()
        wrong = (at for at, (right, own) in pairs if right != own and not self._fits(right, own))
        return next(wrong, len(expected))

    def _fits(self, expected: bytes, found: bytes) -> bool:
        has_tolerance = self.absolute is not None or self.relative is not None
        if has_tolerance and (right := _number(expected)) is not None:
            allowed = max(self.absolute or 0, (self.relative or 0) * abs(right))
            return (own := _number(found)) is not None and abs(own - right) <= allowed
        return not self.minds_case and expected.lower() == found.lower()

    def _count_words(self, tokens: list[bytes]) -> int:
        return sum(not one.isspace() for one in tokens) if self.minds_spaces else len(tokens)

    def _pieces(self, path: Path) -> Iterator[list[bytes]]:
        """Its tokens, some at a time. No list is empty, and no token is cut."""
        split = _WORD_OR_SPACE.findall if self.minds_spaces else bytes.split
        unfinished = bytearray()
        with path.open("rb") as file:
            while piece := file.read(_PIECE):
                last = b"" if piece[-1:].isspace() else piece.rsplit(None, 1)[-1]
                if len(last) == len(piece):
                    unfinished += piece
                    continue
                tokens = split(bytes(unfinished) + piece.removesuffix(last))
                unfinished[:] = last
                yield from filter(None, [tokens])
        if unfinished:
            yield [bytes(unfinished)]


def _is_same(first: Path, second: Path) -> bool:
    with first.open("rb") as one, second.open("rb") as other:
        while (piece := one.read(_PIECE)) == other.read(_PIECE):
            if not piece:
                return True
    return False


def _number(token: bytes) -> float | None:
    return number if _NUMBER.fullmatch(token) and math.isfinite(number := float(token)) else None


def _shown(tokens: list[bytes], at: int) -> str | None:
    return tokens[at][:_LONGEST_SHOWN].decode(errors="backslashreplace") if tokens else None
