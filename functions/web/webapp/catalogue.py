"""Writes the translations of the page's messages as a JavaScript module."""

import json

from answerkey.messages import LANGUAGES, load_catalogue


def catalogue_module(source: str) -> str:
    """Translates each message that occurs in `source`. A plural message gets a list of forms."""
    catalogues = {
        language: {
            entry.msgid: list(entry.msgstr_plural.values()) or entry.msgstr
            for entry in load_catalogue(language)
            if entry.msgid in source
        }
        for language in LANGUAGES[1:]
    }
    text = json.dumps(catalogues, ensure_ascii=False).replace("<", "\\u003c")
    return f"export const CATALOGUES = {text};\n"
