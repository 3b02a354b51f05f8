"""JSON: an object a line, or a document with a list of them, such as a HAR file."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.replay.reading.records import RAW_TEXT, Records, from_rows
from answerkey_tools.replay.reading.spellings import holds_time
from answerkey_tools.replay.reading.trace_file import TraceFile

Path = tuple[str, ...]
_OPENING = re.compile(r'\s*+(\{\s*+"|\[\s*+(\{\s*+"|("[^"\n]*+"|[\d.]++)\s*+,|\]\s*+$))')
_MORE = re.compile(r"\S")
_DEEPEST = 8


def _number(text: str) -> str:
    """Numbers stay text, since a float would round a time. Go writes 1.7723592001e+09."""
    return f"{Decimal(text):f}" if text[-4:].lower() == "e+09" or text[-2:] == "E9" else text


_DECODER = json.JSONDecoder(parse_float=_number, parse_int=str, parse_constant=str, strict=False)


def parsed(line: str) -> object:
    with suppress(ValueError, RecursionError):
        return _DECODER.decode(line)
    return None


def flat(record: object) -> dict[str, str]:
    """Each value under its dotted path."""
    values = ((".".join(path), _value_at(path, record)) for path in _paths(record, ()))
    return {name: value for name, value in values if value is not None}


def read(source: TraceFile) -> Records | None:
    filled = [line for line in source.head if line.strip()][:200]
    objects = [found for line in filled if isinstance(found := parsed(line), dict)]
    is_document = _OPENING.match(source.start) and not isinstance(parsed(filled[0]), dict)
    is_document = is_document and (not objects or filled[0].rstrip()[-1] in "[{,")
    if is_document or (objects and _list_in(objects[0], alone=len(filled) == 1) is not None):
        rows, source.counter.numbered = _entries(source.whole()), "entry"
    elif 2 * len(objects) >= len(filled):
        rows = _lines(source)
    else:
        return None
    paths = dict[str, Path]()  # a name may have a dot of its own

    def names_in(record: object) -> list[str]:
        own = {".".join(path): path for path in _paths(record, ())}
        paths.update(own)
        return list(own)

    def getter(name: str) -> Callable[[object], str | None]:
        return (
            repr if name == RAW_TEXT else partial(_value_at, paths.get(name, (*name.split("."),)))
        )

    return from_rows("json", rows, names_in, getter)


def _value_at(path: Path, record: object) -> str | None:
    value = _inside(record, path)
    if value is None and path and isinstance(above := _inside(record, path[:-1]), dict):
        return "" if path[-1] in above else None  # null is an empty value
    if isinstance(value, list) and value:  # as Caddy writes a header
        value = value[0]
    if isinstance(value, bool):
        return json.dumps(value)
    return value if isinstance(value, str) else None


def _lines(source: TraceFile) -> Iterator[tuple[int, object]]:
    counter = source.counter
    for number, line in source.lines():
        if isinstance(record := parsed(line), dict):
            if record.get("type") == "Metric" and "metric" in record:  # k6 declares each metric
                counter.lines["headers"] += 1
            else:
                yield number, record
        elif line.strip():
            counter.refuse(f"{quote(line)} is not one whole JSON object", number)
        else:
            counter.lines["blank"] += 1


def _entries(text: str) -> Iterator[tuple[int, object]]:
    """The entries of one document or of several in a row, numbered from 1."""
    at, count = 0, 0
    while more := _MORE.search(text, at):
        try:
            document, at = _DECODER.raw_decode(text, more.start())
        except json.JSONDecodeError as error:
            raise InputError(f"the JSON is broken or cut off: {error.msg}", error.lineno) from None
        except RecursionError:
            raise InputError("the JSON is nested too deeply") from None
        entries = _list_in(document, alone=not count and not _MORE.search(text, at))
        if entries is None and isinstance(document, dict):
            entries = [document]
        yield from enumerate(entries or [], count + 1)
        count += len(entries or [])


def _list_in(document: object, *, alone: bool) -> list[object] | None:
    """The list of requests, or None if this is one request. `alone` says that no other follows."""
    if not alone and isinstance(document, dict) and _has_time(document):  # it may hold lists
        return None
    inner = [_inside(document, path) for path in _paths(document, ())]
    found = [one for one in inner if isinstance(one, list) and any(map(_has_time, one[:1]))]
    if isinstance(entries := _inside(document, ("log", "entries")) or document, list):
        return entries  # a HAR file has a list of pages too
    if len(found) > 1:
        raise InputError("the JSON document holds several lists: keep that of the requests")
    return found[0] if found else None


def _has_time(record: object) -> bool:
    return any(map(holds_time, flat(record).values()))


def _inside(value: object, path: Path) -> object:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _paths(value: object, above: Path) -> Iterator[Path]:
    if not isinstance(value, dict):
        yield above
    elif len(above) < _DEEPEST:
        for name, inner in value.items():
            yield from _paths(inner, (*above, name))
