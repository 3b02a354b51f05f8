"""Detects the common mistakes in a program's input and output. `advice` explains them."""

import re
from decimal import Decimal

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.advice import Advice, Mistake
from answerkey_tools.judge.results import Result

_MODULE = re.compile(r"(?:No module named|Cannot find (?:module|package)) '([^'\n]+)'")
_FILE = re.compile(
    r"(?:[Nn]o such file or directory(?::|, open)|Could not find file) ['\"]([^'\"\n]+)"
    r"|(?:FileNotFound|NoSuchFile)Exception: (?!Could )(\S+)|open (\S+): no such file"
)
_END_OF_INPUT = re.compile(r"EOFError|NoSuchElementException|ReadAfterEOFException|panic: EOF")
# A prompt has a letter or one of `:>=?`, but is not a number such as `1e+18` or `nan`.
_PROMPT = re.compile(r"(?!-?([\d.]+e|nan|inf|None)).*([^\W\d_]|[:>=?])", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d_]")
_SIGN = re.compile("[:>=?]")
_LABEL = re.compile(r"[^\W\d_][^\n:>=?]{0,60}[:>=?]")
_BLANK_LIST_PUNCTUATION = bytes.maketrans(b"[](){},;'\"", b" " * 10)
_DECIMAL = re.compile(rb"-?\d{1,40}(\.\d{0,40})?([eE]\+?\d\d?)?")
# A program that prints a whole answer this short and still times out is taken to wait for Enter.
_SHORT_LENGTH = 1000


def diagnose(failed: Result, output: bytes, answer: bytes) -> Advice | None:
    verdict = failed.verdict
    if verdict is Verdict.CRASH:
        advice = _diagnose_crash(failed.errors, output, answer)
        return advice or _diagnose_exit_code(failed, output, answer)
    is_wrong = verdict in {Verdict.WRONG_ANSWER, Verdict.UNREADABLE_OUTPUT}
    if is_wrong and (advice := _diagnose_format(output, answer)):
        return advice
    is_short = len(answer) < _SHORT_LENGTH
    if verdict is Verdict.TIME_LIMIT and is_short and _has_answered(output, answer):
        return Advice(Mistake.ENTER)
    if verdict is Verdict.WRONG_ANSWER and not output.strip():
        return Advice(Mistake.SILENCE)
    if verdict is Verdict.UNREADABLE_OUTPUT and failed.difference:
        token = failed.difference.found
        if token and not failed.difference.form and _PROMPT.match(token):
            return Advice(Mistake.PROMPT, token)
    if verdict is Verdict.WRONG_ANSWER and (label := _find_label(output, answer)):
        return Advice(Mistake.PROMPT, label)
    return None


def diagnose_interaction(failed: Result, time_limit: float) -> Advice | None:
    if failed.verdict is Verdict.TIME_LIMIT and failed.seconds < time_limit / 2:
        return Advice(Mistake.NO_FLUSH)
    if failed.verdict is not Verdict.CRASH:
        return None
    return _diagnose_crash(failed.errors, b"", b"")


def _diagnose_crash(errors: str, output: bytes, answer: bytes) -> Advice | None:
    if match := _MODULE.search(errors):
        return Advice(Mistake.MODULE, match[1])
    if match := _FILE.search(errors):
        return Advice(Mistake.FILE, match[1] or match[2] or match[3])
    if _END_OF_INPUT.search(errors):
        has_answered = _has_answered(output, answer)
        return Advice(Mistake.ENTER if has_answered else Mistake.READS_PAST_THE_END)
    return None


def _diagnose_exit_code(failed: Result, output: bytes, answer: bytes) -> Advice | None:
    is_right = bool(answer.strip()) and output.split() == answer.split()
    return Advice(Mistake.EXIT_CODE) if is_right and (failed.exit_code or 0) > 0 else None


def _diagnose_format(output: bytes, answer: bytes) -> Advice | None:
    """Detects an output whose values are right, but are written in the wrong way."""
    expected, printed = answer.split(), output.translate(_BLANK_LIST_PUNCTUATION).split()
    if len(printed) != len(expected) or output.split() == expected:
        return None
    if printed == expected:
        return Advice(Mistake.BRACKETS)
    is_same = all(
        token == integer
        or (integer.removeprefix(b"-").isdigit() and _is_decimal_of(token, integer))
        for token, integer in zip(printed, expected, strict=True)
    )
    return Advice(Mistake.DECIMALS) if is_same else None


def _is_decimal_of(word: bytes, integer: bytes) -> bool:
    is_decimal = bool(_DECIMAL.fullmatch(word)) and not word.lstrip(b"-").isdigit()
    return is_decimal and Decimal(word.decode()) == Decimal(integer.decode())


def _has_answered(output: bytes, answer: bytes) -> bool:
    """Tells whether the output starts with the whole answer, and no number comes next."""
    expected, printed = answer.split(), output.split()
    rest = printed[len(expected) :]
    if rest and rest[0].isdigit():
        return False
    return bool(expected) and printed[: len(expected)] == expected


def _find_label(output: bytes, answer: bytes) -> str:
    """Returns a label that the program printed, or "".

    An answer may itself have words, so only two forms count: words before one of `:>=?` that is not
    the answer's, and words before a whole answer that has no letters.
    """
    printed, expected = (text.decode(errors="replace").strip() for text in (output, answer))
    before = printed.removesuffix(expected) if expected and printed.endswith(expected) else ""
    searched = before if _SIGN.search(expected) else printed
    if label := _LABEL.search(searched[:_SHORT_LENGTH]):
        return label[0]
    is_label = before[-1:].isspace() and _LETTER.match(before) and not _LETTER.search(expected)
    return before.strip()[:60] if is_label else ""
