"""Reads JSON: one object a line, or documents with a list of objects, such as a HAR file."""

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

JsonPath = tuple[str, ...]
_DOCUMENT_START = re.compile(r'\s*+(\{\s*+"|\[\s*+(\{\s*+"|("[^"\n]*+"|[\d.]++)\s*+,|\]\s*+$))')
_NON_SPACE = re.compile(r"\S")
_MAX_DEPTH = 8


def _as_text(text: str) -> str:
    """Numbers stay text, since a float would round a time. Go writes 1.7723592001e+09."""
    return f"{Decimal(text):f}" if text[-4:].lower() == "e+09" or text[-2:] == "E9" else text


_DECODER = json.JSONDecoder(parse_float=_as_text, parse_int=str, parse_constant=str, strict=False)


def try_parse(line: str) -> object:
    with suppress(ValueError, RecursionError):
        return _DECODER.decode(line)
    return None


def flatten(record: object) -> dict[str, str]:
    """Returns each value under its dotted path."""
    values = ((".".join(path), _text_at(path, record)) for path in _leaf_paths(record, ()))
    return {name: value for name, value in values if value is not None}


def read(source: TraceFile) -> Records | None:
    lines = [line for line in source.head if line.strip()][:200]
    objects = [value for value in map(try_parse, lines) if isinstance(value, dict)]
    is_document = _DOCUMENT_START.match(source.start) and not isinstance(try_parse(lines[0]), dict)
    is_document = is_document and (not objects or lines[0].rstrip()[-1] in "[{,")
    if is_document or (objects and _find_requests(objects[0], is_only=len(lines) == 1) is not None):
        source.counter.record_noun = "entry"
        rows = _read_entries(source.read_all())
    elif 2 * len(objects) >= len(lines):
        rows = _read_lines(source)
    else:
        return None
    paths: dict[str, JsonPath] = {}  # A key may hold a dot, so a name cannot just be split.

    def names_in(record: object) -> list[str]:
        by_name = {".".join(path): path for path in _leaf_paths(record, ())}
        paths.update(by_name)
        return list(by_name)

    def getter(name: str) -> Callable[[object], str | None]:
        path = paths.get(name, tuple(name.split(".")))
        return repr if name == RAW_TEXT else partial(_text_at, path)

    return from_rows("json", rows, names_in, getter)


def _text_at(path: JsonPath, record: object) -> str | None:
    value = _value_at(record, path)
    if value is None and path and isinstance(parent := _value_at(record, path[:-1]), dict):
        return "" if path[-1] in parent else None  # A null is an empty value, not a missing field.
    if isinstance(value, list) and value:  # Caddy writes each header as a list.
        value = value[0]
    if isinstance(value, bool):
        return json.dumps(value)
    return value if isinstance(value, str) else None


def _read_lines(source: TraceFile) -> Iterator[tuple[int, object]]:
    for number, line in source.lines():
        record = try_parse(line)
        if isinstance(record, dict):
            if record.get("type") == "Metric" and "metric" in record:  # k6 declares each metric.
                source.counter.lines["headers"] += 1
            else:
                yield number, record
        elif line.strip():
            source.counter.refuse(f"{quote(line)} is not one whole JSON object", number)
        else:
            source.counter.lines["blank"] += 1


def _read_entries(text: str) -> Iterator[tuple[int, object]]:
    """Yields the entries of one document or of several in a row, numbered from 1."""
    position = count = 0
    while start := _NON_SPACE.search(text, position):
        try:
            document, position = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise InputError(f"the JSON is broken or cut off: {error.msg}", error.lineno) from None
        except RecursionError:
            raise InputError("the JSON is nested too deeply") from None
        is_only = not count and not _NON_SPACE.search(text, position)
        entries = _find_requests(document, is_only=is_only)
        if entries is None:
            entries = [document] if isinstance(document, dict) else []
        yield from enumerate(entries, count + 1)
        count += len(entries)


def _find_requests(document: object, *, is_only: bool) -> list[object] | None:
    """Returns the document's list of requests, or None if the document is itself one request.

    `is_only` says that the file has no other document. Such a document is searched for a list even
    if it has a time of its own.
    """
    if not is_only and isinstance(document, dict) and _has_time(document):
        return None  # A request may hold lists of its own.
    entries = _value_at(document, ("log", "entries")) or document  # HAR also has a list of pages.
    if isinstance(entries, list):
        return entries
    values = [_value_at(document, path) for path in _leaf_paths(document, ())]
    lists = [value for value in values if isinstance(value, list) and value and _has_time(value[0])]
    if len(lists) > 1:
        raise InputError("the JSON document holds several lists: keep that of the requests")
    return lists[0] if lists else None


def _has_time(record: object) -> bool:
    return any(map(holds_time, flatten(record).values()))


def _value_at(value: object, path: JsonPath) -> object:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _leaf_paths(value: object, parent: JsonPath) -> Iterator[JsonPath]:
    if not isinstance(value, dict):
        yield parent
    elif len(parent) < _MAX_DEPTH:
        for name, inner in value.items():
            yield from _leaf_paths(inner, (*parent, name))
