"""Puts a user's text into a message, in a form that no terminal or log will obey."""


def printable(text: str) -> str:
    """Escapes whatever a terminal would hide or obey."""
    return "".join(char if char.isprintable() else _escape(char) for char in text)


def quote(text: str, width: int = 40) -> str:
    """Returns the first `width` characters, escaped and between backticks."""
    return f"`{printable(text[:width])}{'...' if len(text) > width else ''}`"


def _escape(char: str) -> str:
    is_undecoded_byte = "\udc80" <= char <= "\udcff"
    return f"\\x{ord(char) - 0xDC00:02x}" if is_undecoded_byte else ascii(char)[1:-1]
