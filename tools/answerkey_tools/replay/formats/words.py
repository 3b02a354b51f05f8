"""The parts that any line may have: its words, `name=value`, and JSON that ends it.

What stands in quotes or in a URL may be a client's own text, so no field is looked for there.
"""

import re

from answerkey_tools.replay.formats import json_records
from answerkey_tools.replay.reading import spellings
from answerkey_tools.replay.reading.addresses import find_address_lists
from answerkey_tools.replay.reading.requests import QUOTED, REQUEST

PAIR = rf'[-\w.@]++=(?:"{QUOTED}"|\S*+)'
# grep puts this before a line. A rotated file's name may hold a date of its own.
FILE_NAME = r"\S{0,200}?[._](?:log|txt|out)(?:[-._][-.\w]*+(?::\d\d:\d\d[-.\w]*+)?)?:"
_URL = re.compile(r'(?<![^\s="])(?:/|https?://)[^\s"]*+')
_WORD = re.compile(rf'"{QUOTED}"?|\[[^\[\]]*+\]|\S+')
_PAIRS = re.compile(rf'(?<![^\s,])({PAIR})|"{QUOTED}"?|{_URL.pattern}')


def word_at(number: int, line: str) -> str | None:
    """Quotes and square brackets make one word of what they hold."""
    words = _WORD.findall(line)
    return words[number - 1].strip('"[]') if 0 < number <= len(words) else None


def pairs_in(line: str) -> dict[str, str]:
    start = line.find("{") if line.endswith("}") else -1
    if start >= 0 and isinstance(ending := json_records.parsed(line[start:]), dict):
        return pairs_in(line[:start]) | json_records.flat(ending)
    pairs = (pair.partition("=") for pair in _PAIRS.findall(line) if pair)
    return {name: value.rstrip(",").strip('"') for name, _, value in pairs}


def first_time(line: str) -> str | None:
    """The first date. An identifier can look like a time, so a number must be first, or alone."""
    line = _URL.sub(" ", re.sub(f"^{FILE_NAME}", "", line))
    if date := spellings.find_date(line):
        return date
    found: list[str] = spellings.EPOCH.findall(line)
    return found[0] if len(found) == 1 or (found and line.startswith(found[0])) else None


def only_address(line: str) -> str | None:
    found = set(find_address_lists(_URL.sub(" ", line)))
    return found.pop() if len(found) == 1 else None


def of_only_request(part: str, line: str) -> str | None:
    found = list(REQUEST.finditer(line))
    return found[0][part] if len(found) == 1 else None
