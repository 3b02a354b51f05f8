"""Says what is wrong with a word that is not a number, and what to do about it."""

import re

from answerkey.messages import N_, _
from answerkey.quoting import quote
from answerkey.text.digits import MAX_DIGITS

ELLIPSIS = r"[0-9]*(\.\.\.|\u2026).*"
CUT_OFF = N_("{word} shows that the judge's page cut the test off: download the whole test")
# These characters have no width or look like a space, so quoting the word may not show them.
_INVISIBLE = re.compile(
    r"[\xad\u034f\u061c\u115f\u1160\u180b-\u180e\u200b-\u200f"
    r"\u202a-\u202e\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff]"
)
# The first pattern that matches the whole word gives the message.
_CAUSES = {
    ELLIPSIS: CUT_OFF,
    rf"[0-9]{{{MAX_DIGITS + 1}}}.*": N_("{word} is past the limit of {digits} digits"),
    r"[0-9]+": N_("{word} is past the limit of 2^63 - 1"),
    r"[-\u2212\u2013]0*[1-9][0-9]*": N_("{word} is below 0: no number may be negative"),
    r"[0-9]+([.,][0-9]+)?[eE][-+]?[0-9]+|[0-9]{16,}\.0+": N_(
        "{word} is in floating-point form and may have lost digits: export the cells as text"
    ),
    r"[0-9]{1,3}([,._'\u2019\s\udca0][0-9]{3})+": N_(
        "{word} seems to have thousands separators: write numbers without separators, and only "
        "spaces between them"
    ),
    r"[0-9]*[.,][0-9]+": N_(
        "{word} seems to be a fraction: write whole numbers with spaces between them"
    ),
    r"[0-9OoIlОоЗз]+": N_("{word} is not a number: it has a letter that looks like a digit"),
    r"\d+": N_("{word} is not written in the digits 0 to 9: retype it"),
    r".*\\n.*": N_("{word} has a backslash and an n: write real line breaks"),
}


def why_not_a_number(word: str) -> str:
    for pattern, cause in _CAUSES.items():
        if re.fullmatch(pattern, word):
            return _(cause, word=quote(word), digits=MAX_DIGITS)
    if invisible := _INVISIBLE.search(word):
        return _(
            "{word} is not a number: it has the invisible character U+{code:04X}, so retype it",
            word=quote(word),
            code=ord(invisible[0]),
        )
    return _("{word} is not a number: correct it or remove it", word=quote(word))
