"""Explains the common mistakes in a program's input and output. `mistakes` detects them."""

from dataclasses import dataclass
from enum import StrEnum, auto

from answerkey.messages import N_, _
from answerkey.quoting import quote


class Mistake(StrEnum):
    PROMPT = auto()
    ENTER = auto()
    READS_PAST_THE_END = auto()
    MODULE = auto()
    FILE = auto()
    SILENCE = auto()
    NO_FLUSH = auto()
    BRACKETS = auto()
    DECIMALS = auto()
    EXIT_CODE = auto()


_MESSAGES = {
    Mistake.PROMPT: N_(
        "It prints a prompt or a label, such as {subject}. A judge takes that as part of the "
        "answer, so print the answer alone."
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
        "It opens the file {subject}, which a judge does not have. Read standard input, and write "
        "to standard output."
    ),
    Mistake.SILENCE: N_("It prints nothing. Read standard input, and write to standard output."),
    Mistake.NO_FLUSH: N_(
        "It waits for the judge, and the judge waits for it. Flush the output after each line, "
        "and remove any wait for Enter."
    ),
    Mistake.BRACKETS: N_(
        "It prints the right values, but with brackets, commas or quotes. Print them with only "
        "spaces between them."
    ),
    Mistake.DECIMALS: N_(
        "It prints the right values, but as decimals, such as `1.0`. Print whole numbers."
    ),
    Mistake.EXIT_CODE: N_(
        "It prints the right answer, but its exit code is not 0, which a judge takes for a crash. "
        "End with `return 0`."
    ),
}
# A subject comes from the program and could repeat a secret test, so a caller may leave it out.
_MESSAGES_WITHOUT_SUBJECT = {
    Mistake.PROMPT: N_(
        "It prints a prompt or a label. A judge takes that as part of the answer, so print the "
        "answer alone."
    ),
    Mistake.MODULE: N_(
        "It imports a module that is missing. A judge has only the standard library, and your own "
        "modules must be handed in too."
    ),
    Mistake.FILE: N_(
        "It opens a file that a judge does not have. Read standard input, and write to standard "
        "output."
    ),
}


@dataclass(frozen=True)
class Advice:
    mistake: Mistake
    subject: str = ""

    def __str__(self) -> str:
        if not self.subject and self.mistake in _MESSAGES_WITHOUT_SUBJECT:
            return _(_MESSAGES_WITHOUT_SUBJECT[self.mistake])
        return _(_MESSAGES[self.mistake], subject=quote(self.subject))
