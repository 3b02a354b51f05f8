"""JSON: an object a line, or a document with a list of them, such as a HAR file."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial
from itertools import chain, islice

from answerkey.errors import InputError, quote
from answerkey_tools.replay.reading import timing
from answerkey_tools.replay.reading.fields import Field, Fields
from answerkey_tools.replay.reading.ledger import Ledger
from answerkey_tools.replay.reading.origins import kept
from answerkey_tools.replay.reading.records import Reading, batched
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


def flat(record: object) -> dict[str, str]:
    """Each value under its dotted path."""
    values = ((".".join(path), _value_at(path, record)) for path in _paths(record, ()))
    return {name: value for name, value in values if value is not None}


def read(source: Source, ledger: Ledger) -> Reading | None:
    filled = [line for line in source.head if line.strip()]
    first = parsed(filled[0])
    objects: list[object] = [found for line in filled if isinstance(found := parsed(line), dict)]
    wraps = first is not None and _list_in(first, alone=len(filled) == 1) is not None
    is_list = filled[0].lstrip().startswith(("[", "{")) and filled[-1].strip() in {"]", "}", "]}"}
    if not wraps and (isinstance(first, dict) or (2 * len(objects) >= len(filled) and not is_list)):
        return of_objects(_lines(source, ledger), objects, ledger)
    if not _OPENING.match(source.start) or (isinstance(first, list) and len(filled) > 1):
        return None
    entries, ledger.by_entry = _entries(source.whole()), True
    sample = list(islice(entries, ledger.options.sample))
    return of_objects(chain(sample, entries), [record for _, record in sample], ledger)


def of_objects(
    records: Iterable[tuple[int, object]], sample: list[object], ledger: Ledger
) -> Reading:
    options = ledger.options
    paths = dict.fromkeys(path for record in sample for path in _paths(record, ()))
    fields = Fields([Field(".".join(path), partial(_value_at, path)) for path in paths], _late)
    if not sample:
        return Reading([], [], fields, _late(""))
    sample = kept(sample, fields, options)
    time = timing.of(fields, sample, options)
    if options.column is None:
        is_small = kind_of(next(filter(None, time.of(sample)), "")) is Kind.NUMBER
        if is_small and time.name and not timing.is_time_name(time.name):
            fault = "no field plainly is the time"
            raise InputError(f"{fault}: give --column, if it is {quote(time.name)}")
    lacks = f"the request has no field {quote(time.name)}: check --column, or choose requests"
    return Reading(batched(records), sample, fields, time, f"{lacks} with --where")


def _late(name: str) -> Field:
    """A field may first appear after the sample."""
    return Field(name, partial(_value_at, tuple(name.split("."))))


def _value_at(path: Path, record: object) -> str | None:
    value = _inside(record, path)
    if value is None and path and isinstance(above := _inside(record, path[:-1]), dict):
        return "" if path[-1] in above else None  # null is an empty value
    if isinstance(value, list) and value:  # as Caddy writes a header
        value = value[0]
    if isinstance(value, bool):
        return json.dumps(value)
    return value if isinstance(value, str) else None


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
    if not alone and _has_time(document):  # a request may hold lists of its own
        return None
    known = (_inside(document, path) for path in [(), *_LISTS])
    inner = (_inside(document, path) for path in _paths(document, ()))
    lists = [entries for entries in inner if isinstance(entries, list) and entries]
    found = [entries for entries in known if isinstance(entries, list)][:1]
    found = found or [entries for entries in lists if _has_time(entries[0])]
    if alone and not found and not _has_time(document):
        found = [entries for entries in lists if isinstance(entries[0], dict)]
    if len(found) > 1:
        raise InputError("the JSON document holds several lists: keep that of the requests")
    return found[0] if found else None


def _has_time(record: object) -> bool:
    values = (_inside(record, path) for path in _paths(record, ()))
    return any(isinstance(v, str) and kind_of(v) in {Kind.STAMP, Kind.EPOCH} for v in values)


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
