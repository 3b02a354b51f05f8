"""Finds the problems that the name of a file, a folder or an assignment mentions."""

import re
from collections.abc import Iterable

from answerkey import problems

_MIN_WORD_LENGTH = 3  # A shorter word cannot stand for a built-in problem.


def find_mentioned_problems(text: str, names: Iterable[str]) -> set[str]:
    """One word, such as `mex`, mentions a built-in problem. Any other needs its whole name."""
    words = _long_words(text)

    def is_mentioned(name: str) -> bool:
        if name not in problems.names():
            return contains_name(text, name)
        parts, joined = name.split("-"), name.replace("-", "")
        return any(word in parts or joined.startswith(word) for word in words)

    return set(filter(is_mentioned, names))


def is_named_after(heading: str, name: str) -> bool:
    """Says whether the heading has each word of a built-in problem's name, or its start (`MEX`).

    Only the built-in names are rare enough to be recognised among other words.
    """
    words = _long_words(heading)
    return name in problems.names() and all(
        any(map(part.startswith, words)) for part in name.split("-")
    )


def _long_words(text: str) -> list[str]:
    return [word for word in re.findall(r"[a-z]+", text.lower()) if len(word) >= _MIN_WORD_LENGTH]


def contains_name(text: str, name: str) -> bool:
    """Matches in any case and with any separators, but not inside a word or as a file's ending."""
    parts = "[ _.-]?".join(map(re.escape, re.findall(r"[^\W\d_]+|\d+", name) or [name]))
    return bool(re.search(rf"(?<![^\W_])(?<!\.){parts}(?![^\W_])", text, re.IGNORECASE))
