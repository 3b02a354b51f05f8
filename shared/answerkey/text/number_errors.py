"""Says what is wrong with a word that is not a number, and what to do about it."""

import re

from answerkey.errors import quote
from answerkey.text.digits import MAX_DIGITS

ELLIPSIS = r"[0-9]*(\.\.\.|\u2026).*"
CUT_OFF = "shows that the judge's page cut the test off: download the whole test"
_CAUSES = {
    ELLIPSIS: CUT_OFF,
    rf"[0-9]{{{MAX_DIGITS + 1}}}.*": f"is past the limit of {MAX_DIGITS} digits",
    r"[0-9]+": "is past the limit of 2^63 - 1",
    r"[-\u2212\u2013]0*[1-9][0-9]*": "is below 0: no number may be negative",
    r"[0-9]+([.,][0-9]+)?[eE][-+]?[0-9]+|[0-9]{16,}\.0+": "is in floating-point form and may have "
    "lost digits: export the cells as text",
    r"[0-9]{1,3}([,._'\u2019\s\udca0][0-9]{3})+": "seems to have thousands separators: write "
    "numbers without separators, and only spaces between them",
    r"[0-9]*[.,][0-9]+": "seems to be a fraction: write whole numbers with spaces between them",
    r"[0-9OoIlОоЗз]+": "is not a number: it has a letter that looks like a digit",
    r"\d+": "is not written in the digits 0 to 9: retype it",
    r".*\\n.*": "has a backslash and an n: write real line breaks",
}


def why_not_a_number(word: str) -> str:
    causes = (cause for pattern, cause in _CAUSES.items() if re.fullmatch(pattern, word))
    return f"{quote(word)} {next(causes, 'is not a number: correct it or remove it')}"
