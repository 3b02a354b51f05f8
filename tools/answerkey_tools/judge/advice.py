"""Names, in plain words, the failures that come from how a program talks to the judge."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto

from answerkey.errors import quote
from answerkey.messages import N_, _
from answerkey.operations.compare import first_difference
from answerkey.operations.verdict import Verdict

_MODULE = re.compile(r"No module named '([^'\n]+)'")
_FILE = re.compile(
    r"No such file or directory: '([^'\n]+)'|(?:FileNotFound|NoSuchFile)Exception: (\S+)"
)
_END_OF_INPUT = re.compile(r"EOFError|NoSuchElementException")
# A word or the end of a question, but not a number in another form, such as `1e+18` or `nan`.
_PROMPT = re.compile(r"(?!-?([\d.]+e|nan|inf|None)).*([^\W\d_]|[:>=?])", re.IGNORECASE)
_SHORT = 1000  # bytes of an answer that no program needs all of its time to find


class Mistake(StrEnum):
    PROMPT = auto()
    ENTER = auto()
    READS_PAST_THE_END = auto()
    MODULE = auto()
    FILE = auto()
    SILENCE = auto()


_WORDS = {
    Mistake.PROMPT: N_(
        "It prints a prompt or a label, such as {subject}. A judge takes that as part of the "
        "answer, so print the numbers alone."
    ),
    Mistake.ENTER: N_(
        "It waits for Enter after the answer, and on a judge nobody presses it. Remove that wait."
    ),
    Mistake.READS_PAST_THE_END: N_(
        "It reads past the end of the input. Check which numbers share a line, and remove any "
        "wait for Enter."
    ),
    Mistake.MODULE: N_(
        "It imports the module {subject}, which is missing. A judge has only the standard "
        "library, and your own modules must be handed in too."
    ),
    Mistake.FILE: N_(
        "It opens the file {subject}, which a judge does not have. Read standard input, or "
        "input.txt in the working folder."
    ),
    Mistake.SILENCE: N_(
        "It prints nothing. Read standard input or input.txt, and write to standard output or "
        "output.txt."
    ),
}


@dataclass(frozen=True)
class Advice:
    mistake: Mistake
    subject: str = ""

    def __str__(self) -> str:
        return _(_WORDS[self.mistake], subject=quote(self.subject))


def advice_on(verdict: Verdict, errors: str, output: bytes, answer: bytes) -> Advice | None:
    if verdict is Verdict.CRASH:
        return _on_crash(errors, output, answer)
    if verdict is Verdict.TIME_LIMIT and len(answer) < _SHORT and _is_answered(output, answer):
        return Advice(Mistake.ENTER)
    if verdict is Verdict.WRONG_ANSWER and not output.strip():
        return Advice(Mistake.SILENCE)
    if verdict is Verdict.UNREADABLE_OUTPUT and (found := first_difference(answer, output)):
        is_prompt = found.found and not found.form and _PROMPT.match(found.found)
        return Advice(Mistake.PROMPT, found.found or "") if is_prompt else None
    return None


def _on_crash(errors: str, output: bytes, answer: bytes) -> Advice | None:
    if found := _MODULE.search(errors):
        return Advice(Mistake.MODULE, found[1])
    if found := _FILE.search(errors):
        return Advice(Mistake.FILE, found[1] or found[2])
    if _END_OF_INPUT.search(errors):
        return Advice(Mistake.ENTER if _is_answered(output, answer) else Mistake.READS_PAST_THE_END)
    return None


def _is_answered(output: bytes, answer: bytes) -> bool:
    """Whether the output starts with the whole answer."""
    difference = first_difference(answer, output)
    return difference is None or (difference.expected is None and not difference.readable)
