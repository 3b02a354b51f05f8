"""Translates a built-in test's reason, which says what the test is for, into the user's language.

The reasons have their own catalogue, since every start of the page's function reads the layer's.
"""

from functools import cache
from pathlib import Path

from answerkey.messages import current_language


def translate_reason(reason: str) -> str:
    return _catalogue(current_language()).get(reason, reason)


@cache
def _catalogue(language: str) -> dict[str, str]:
    path = Path(__file__).with_name("locale") / f"{language}.po"
    if not path.exists():
        return {}
    import polib  # Only a translation needs polib.

    return {entry.msgid: entry.msgstr for entry in polib.pofile(path, encoding="utf-8")}
