"""JSON: an object a line, or a document with a list of them, such as a HAR file."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import chain, islice

from answerkey.errors import InputError, quote
from answerkey_tools.replay.reading import fields
from answerkey_tools.replay.reading.fields import Field
from answerkey_tools.replay.reading.ledger import Ledger
from answerkey_tools.replay.reading.source import Source
from answerkey_tools.replay.reading.spellings import Kind, kind_of

Path = tuple[str, ...]
# Where HAR, CloudWatch Logs, CloudTrail and Elasticsearch keep their lists.
_LISTS = [("log", "entries"), ("events",), ("Records",), ("hits", "hits")]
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


def value_at(path: Path) -> Field[object]:
    def get(record: object) -> str | None:
        value = _inside(record, path)
        if value is None and path and isinstance(above := _inside(record, path[:-1]), dict):
            return "" if path[-1] in above else None  # null is an empty value
        if isinstance(value, list) and value:  # as Caddy writes a header
            value = value[0]
        if isinstance(value, bool):
            return json.dumps(value)
        return value if isinstance(value, str) else None

    return get


def read(source: Source, head: list[str], ledger: Ledger) -> str | None:
    """Says what it read, or None if the file is not JSON."""
    filled = [line for line in head if line.strip()]
    first = parsed(filled[0])
    objects = [found for line in filled if isinstance(found := parsed(line), dict)]
    wraps = first is not None and _list_in(first, alone=len(filled) == 1) is not None
    if 2 * len(objects) >= len(filled) and not wraps and not _is_list(filled):
        return _take(_lines(source, ledger), list(objects), ledger, "JSON lines")
    if not _OPENING.match(source.start) or (isinstance(first, list) and len(filled) > 1):
        return None
    if isinstance(first, dict) and not wraps:
        return _take(_lines(source, ledger), list(objects), ledger, "JSON lines")
    entries, ledger.by_entry = _entries(source.whole()), True
    sample = list(islice(entries, ledger.options.sample))
    records = [record for _, record in sample]
    return _take(chain(sample, entries), records, ledger, "a JSON document") if sample else ""


def _is_list(lines: list[str]) -> bool:
    return lines[0].lstrip().startswith(("[", "{")) and lines[-1].strip() in {"]", "}", "]}"}


def _take(
    records: Iterable[tuple[int, object]], sample: list[object], ledger: Ledger, form: str
) -> str:
    paths = list(dict.fromkeys(path for record in sample for path in _paths(record, ())))
    names = [".".join(path) for path in paths]
    # A field may first appear after the sample.
    for name, _ in ledger.options.where:
        if not name.isdecimal() and name.casefold() not in {"ip", *map(str.casefold, names)}:
            paths.append(tuple(name.split(".")))
            names.append(name)
    at: Callable[[int], Field[object]] = list(map(value_at, paths)).__getitem__
    found, time = fields.time_of(names, at, sample, ledger.options)
    name = " and ".join(quote(names[index]) for index in found)
    if (
        ledger.options.column is None
        and names[found[0]]
        and not fields.is_time_name(names[found[0]])
    ):
        values = filter(None, map(time, sample))
        if kind_of(next(values, "")) is Kind.NUMBER:
            raise InputError(f"no field plainly is the time: give --column, if it is {name}")
    for caution in fields.cautions(names, ledger.options):
        ledger.warn(caution)
    lacks = f"the request has no field {name}: check --column, or choose requests with --where"
    ledger.take(records, time, lambda name: fields.named(names, at, name), lambda _: lacks)
    return f"field {name} of {form}" if names[found[0]] else f"the values of {form}"


def _lines(source: Source, ledger: Ledger) -> Iterator[tuple[int, object]]:
    for number, line in source.lines():
        if isinstance(record := parsed(line), dict):
            if record.get("type") == "Metric" and "metric" in record:  # k6 declares each metric
                ledger.lines["headers"] += 1
            else:
                yield number, record
        elif line.strip():
            ledger.refuse(f"{quote(line)} is not one whole JSON object", number)
        else:
            ledger.lines["blank"] += 1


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
    known = (_inside(document, path) for path in [(), *_LISTS])
    found = [entries for entries in known if isinstance(entries, list)]
    if not alone:  # the pages of an export, or requests that hold lists of their own
        values = document.values() if isinstance(document, dict) else []
        kinds = {kind_of(value) for value in values if isinstance(value, str)}
        return found[0] if found and not kinds & {Kind.STAMP, Kind.EPOCH} else None
    inner = (_inside(document, path) for path in _paths(document, ()))
    found = found[:1] or [
        entries
        for entries in inner
        if isinstance(entries, list) and entries and _is_request(entries[0])
    ]
    if len(found) > 1:
        raise InputError("the JSON document holds several lists: keep that of the requests")
    return found[0] if found else None


def _is_request(entry: object) -> bool:
    is_time = isinstance(entry, str) and kind_of(entry) in {Kind.STAMP, Kind.EPOCH}
    return is_time or isinstance(entry, dict)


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
