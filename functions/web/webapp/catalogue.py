"""The page's part of the service's catalogues, as a module for the page."""

import json

from answerkey.messages import LANGUAGES, entries_in


def module_for(source: str) -> str:
    """It has the messages that stand in `source`. One with plural forms has a list of them."""
    catalogues = {
        language: {
            entry.msgid: list(entry.msgstr_plural.values()) or entry.msgstr
            for entry in entries_in(language)
            if entry.msgid in source
        }
        for language in LANGUAGES[1:]
    }
    text = json.dumps(catalogues, ensure_ascii=False).replace("<", "\\u003c")
    return f"export const CATALOGUES = {text};\n"
