"""Recognises the files that systems and editors leave beside a user's own."""

import re

_JUNK = re.compile(
    r"\..*|.*~|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini", re.IGNORECASE | re.DOTALL
)


def is_junk(path: str) -> bool:
    """Says whether the file, or a folder that it is in, is hidden, a backup or a system's own."""
    return any(map(_JUNK.fullmatch, path.split("/")))
