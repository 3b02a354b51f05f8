"""Finds the fields that any line may have: its words, `name=value` pairs, and JSON that ends it.

Text in quotes or in a URL may come from a client, so no field is looked for there.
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
    """Text in quotes or square brackets counts as one word."""
    words = _WORD.findall(line)
    return words[number - 1].strip('"[]') if 0 < number <= len(words) else None


def pairs_in(line: str) -> dict[str, str]:
    start = line.find("{") if line.endswith("}") else -1
    if start >= 0 and isinstance(ending := json_records.try_parse(line[start:]), dict):
        return pairs_in(line[:start]) | json_records.flatten(ending)
    pairs = (pair.partition("=") for pair in _PAIRS.findall(line) if pair)
    return {name: value.rstrip(",").strip('"') for name, _, value in pairs}


def first_time(line: str) -> str | None:
    """Finds the first date, or else an epoch time that is first or alone, and so is not an ID."""
    line = _URL.sub(" ", re.sub(f"^{FILE_NAME}", "", line))
    if date := spellings.find_date(line):
        return date
    epochs: list[str] = spellings.EPOCH.findall(line)
    return epochs[0] if len(epochs) == 1 or (epochs and line.startswith(epochs[0])) else None


def only_address(line: str) -> str | None:
    addresses = set(find_address_lists(_URL.sub(" ", line)))
    return addresses.pop() if len(addresses) == 1 else None


def only_request_part(part: str, line: str) -> str | None:
    matches = list(REQUEST.finditer(line))
    return matches[0][part] if len(matches) == 1 else None
