"""Tells the headings above an input from its data."""

import re

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
_LOOKS_LIKE_DIGITS = re.compile(r"\W*[OoIl\u041e\u043e]+\W*")
_FENCE = re.compile(r"\W*(```|~~~) ?[a-z][\w+-]*\s*", re.IGNORECASE)
_NUMBERED = re.compile(
    r"""[\W_]*
    (?: (?:sample|example|test|пример|тест) (?:\s+(?:input|case))? \s*[#№]? | input \s*[#№] )
    \s*\d{1,3} (?:\W+input)? (?:\W*copy)? [\W_]*""",
    re.IGNORECASE | re.VERBOSE,
)


def blank_titles(text: str) -> str:
    """Turns the title lines at the top into spaces."""
    end = next((line.start() for line in _LINE.finditer(text) if not _is_title(line[0])), 0)
    return _LINE.sub(lambda line: " " * len(line[0]), text[:end]) + text[end:]


def _is_title(line: str) -> bool:
    """A line with a digit may be data, unless it is a fence or a heading like `Sample 2`."""
    if not any(map(str.isdigit, line)):
        return not _LOOKS_LIKE_DIGITS.fullmatch(line)
    if len(line) > 200:
        return False
    cyrillic = line.encode(errors="surrogateescape").decode("cp1251", "replace")
    return bool(
        _FENCE.fullmatch(line) or _NUMBERED.fullmatch(line) or _NUMBERED.fullmatch(cyrillic)
    )
