"""The fields that any line of a log may have: its words, `name=value`, and JSON that ends it.

What stands in quotes or in a URL may be a client's own text, so no field is looked for there.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from answerkey_tools.replay.formats import documents
from answerkey_tools.replay.reading import spellings
from answerkey_tools.replay.reading.fields import Field, Fields, either
from answerkey_tools.replay.reading.requests import QUOTED

Line = re.Match[str]
_WORD = re.compile(rf'"{QUOTED}"?|\[[^\[\]]*+\]|\S+')
_CLIENTS_TEXT = rf'"{QUOTED}"?|(?<![^\s=])(?:/|https?://)\S*+'
_PAIR = re.compile(
    rf'(?<![^\s,])([^\s,=:"/]++)(?:=|: (?![^\s=]++=))(?=("{QUOTED}"|[^\s,]*+))|{_CLIENTS_TEXT}'
)
_OWN = {"ip", "method", "status"}  # a pair does not take their place


def fields_of(own: list[Field], sample: list[Line]) -> Fields:
    names = [name for line in sample for name in _values(line.string) if not name.isdecimal()]
    listed = {field.name: field for field in own}
    if "forwarded" in listed and not any(listed["forwarded"].of(sample)):
        del listed["forwarded"]  # a pair may hold it
    for name in dict.fromkeys(names):
        pair, given = _named(name), listed.get(name)
        if given and name in _OWN:
            listed[name] = either(given, pair)
        else:
            listed[name] = either(pair, given) if given else pair
    listed.setdefault("line", Field("line", attrgetter("string")))
    return Fields(list(listed.values()), _named, _word)


def other_times(fields: Fields) -> Iterator[Field]:
    """nginx's $msec, with a name or without, and then a shipper's time before the line."""
    yield from (field for field in fields.listed if not field.is_clients_own)
    yield Field("msec", lambda line: _text_of(spellings.EPOCH.search(unquoted(line.string))))
    yield Field("prefix", lambda line: _text_of(spellings.first_date(line.string[:60])))


def unquoted(line: str) -> str:
    return re.sub(_CLIENTS_TEXT, " ", line)


def numbered(line: str) -> list[str]:
    """Quotes and square brackets make one word of what they hold."""
    return [word.strip('"[]') for word in _WORD.findall(line)]


def _word(number: int) -> Field:
    def get(line: Line) -> str | None:
        words = numbered(line.string)
        return words[number - 1] if 0 < number <= len(words) else None

    return Field(str(number), get)


def _named(name: str) -> Field:
    def get(line: Line) -> str | None:
        text = line.string
        # The usual case, and much the quickest.
        if '"' not in text and (at := text.find(pair)) >= 0:
            return text[at + len(pair) :].partition(" ")[0].partition(",")[0].partition("\t")[0]
        return _values(text).get(name)

    pair = f" {name}="
    return Field(name, get)


@lru_cache(256)  # the sample, whose fields are read one after another
def _values(line: str) -> dict[str, str]:
    start = line.find("{") if line.rstrip().endswith("}") else -1
    if start >= 0 and isinstance(ending := documents.parsed(line[start:]), dict):
        return _values(line[:start]) | documents.flat(ending)
    pairs = {name: value for name, value in reversed(_PAIR.findall(line)) if name}
    inner = _values(pairs["msg"][1:-1]) if pairs.get("msg", "")[:1] == '"' else {}
    return inner | {name: pairs[name].strip('"') for name in reversed(pairs)}


def _text_of(found: Line | None) -> str | None:
    return found[0] if found else None
