"""Signs, in a file's first requests, that the file may not be what it is read as."""

import re
from collections.abc import Iterator

from answerkey.errors import quote
from answerkey_tools.replay.reading import addresses, spellings
from answerkey_tools.replay.reading.clock import agree, instants
from answerkey_tools.replay.reading.fields import Field, Record, letters
from answerkey_tools.replay.reading.ledger import Ledger
from answerkey_tools.replay.reading.records import Batch, Reading
from answerkey_tools.replay.reading.requests import REQUEST
from answerkey_tools.replay.units import SECOND

_LOOKED_AT, _DAY = 1000, 86_400 * SECOND
_STARTS = re.compile(r"(?i)(?<![\w/.-])(?:start(?:ed|ing)?|begin|incoming|received|<--)(?![\w/])")
_ENDS = re.compile(r"(?i)(?<![\w/.-])(?:end(?:ed)?|finished|completed?|response|-->)(?![\w/])")
_COUNT = re.compile(
    r"(?:total|num|n|numberof)?(?:requests?|reqs?|hits?|calls|doc|sample|)"
    r"(?:count|total|sum|s|persecond|perminute)?|[rq]p[sm]|cnt|value|throughput"
)
_BY_METRIC = {
    "metric_name": "k6 writes a row for each metric: add --where metric_name=http_reqs",
    "data.tags.scenario": "k6 writes a line for each metric: add --where metric=http_reqs",
}
_ZONE_NAME = r"(?!GET|PUT|POST|HIT|OUT|SET|NOT|TEST|REST)[A-Z]{2,3}T\b|[A-Z][a-z]++/[A-Z][a-z]\w++"
_LEFT_OUT = re.compile(rf"[\s,;|(\[\"']*+({spellings.HALF}|{spellings.ZONE}|{_ZONE_NAME})")


def check(reading: Reading, batch: Batch, times: memoryview, ledger: Ledger) -> None:
    records, when = batch.records[:_LOOKED_AT], times[:_LOOKED_AT].tolist()
    found = [*_zone(reading, records[0]), *_addresses(reading, records, ledger)]
    if not reading.is_sure:
        _ask_if_mixed(reading, Batch(batch.numbers, records), ledger)
        found += [] if ledger.options.where else _not_requests(reading, records, when)
        found += [] if ledger.options.column else _earlier(reading, records[:50], when)
    for warning in found:
        ledger.warn(warning)


def _ask_if_mixed(reading: Reading, batch: Batch, ledger: Ledger) -> None:
    """Asks where only some lines hold a request, or some begin one and others end it."""
    method, path, message = map(reading.fields.find, ["method", "path", "message"])
    first: dict[str, int] = {}
    for number, record in zip(batch.numbers, batch.records, strict=False):
        text = (message and message.get(record)) or ""
        holds = any(field and field.get(record) is not None for field in (method, path))
        first.setdefault("holds a request" if holds or REQUEST.search(text) else "none", number)
        if starts := _STARTS.search(text):
            first.setdefault("starts a request", number)
        if not starts and _ENDS.search(text):
            first.setdefault("ends one", number)
    words = "line" if reading.fields.find("line") else message.name if message else "path"
    for one, other, where in [
        ("holds a request", "none", "path~."),
        ("starts a request", "ends one", f"{words}~(?i)start|begin|incoming|received|<--"),
    ]:
        if one in first and other in first:
            fault = f"line {first[one]} {one}, but line {first[other]} "
            fault += "holds none" if other == "none" else other
            if ledger.options.where:
                ledger.warn(f"{fault}, and both count: narrow --where if they should not")
            else:
                advice = f"choose the requests, as with --where '{where}', or count every line"
                ledger.ask(f"{fault}: {advice} with --format {ledger.format}", first[other])


def _not_requests(reading: Reading, records: list[Record], when: list[int]) -> Iterator[str]:
    summed = "a row probably sums up many requests, but counts as one: give a row for each request"
    is_minutely = len(set(when)) == len(when) > 2 and not any(t % (60 * SECOND) for t in when)
    for field in reading.fields.listed:
        name, values = letters(field.name), list(filter(None, field.of(records[:200])))
        if field.name in _BY_METRIC:
            yield _BY_METRIC[field.name]
            return
        if name and _COUNT.fullmatch(name) and all(map(_is_number, values)) and {*values} - {"1"}:
            yield f"{quote(field.name)} looks like a count, so {summed}"
            return
        if name in {"requestid", "reqid", "awsrequestid"} and _is_repeated(values):
            yield f"several lines have one {quote(field.name)}, but each counts: add --where"
    path = reading.fields.find("path")
    if is_minutely and not reading.fields.find("status") and not (path and path.get(records[0])):
        yield f"every time is another whole minute, so {summed}"
    elif all(re.match(r" +\d+ \D?\d\S+( \S+)?$", reading.text(record)) for record in records):
        yield f"as `uniq -c` writes them, {summed}"


def _is_number(text: str) -> bool:
    return spellings.kind_of(text) is spellings.Kind.NUMBER


def _is_repeated(values: list[str]) -> bool:
    values = [value for value in values if value != "-"]
    return len(set(values)) < len(values)


def _earlier(reading: Reading, records: list[Record], when: list[int]) -> Iterator[str]:
    """A time that comes a little before the chosen one may be the request's own."""
    for field in reading.fields.listed:
        dates = (
            cell and (spellings.first_date(cell[:200]) or [cell])[0] for cell in field.of(records)
        )
        other = [] if field.is_clients_own else instants(dates)
        gaps = [late - early for late, early in zip(when, other, strict=False)]
        if len(set(other)) > 1 and not agree(other, when) and 0 <= min(gaps) <= max(gaps) < _DAY:
            yield (
                f"{quote(field.name)} has earlier times than {quote(reading.time.name)}: "
                "if requests arrived then, give it as --column"
            )


def _zone(reading: Reading, record: Record) -> Iterator[str]:
    cell, text = reading.time.get(record) or "", reading.text(record)
    clock = re.search(r"\d:\d\d[\d:.,]*( ?[AP]M)?$", cell)
    if clock and (found := _LEFT_OUT.match(text.partition(clock[0])[2])):
        yield (
            f"{quote(found[1])} follows the time but is not read, so the times count as UTC on a "
            "24-hour clock: name it too in --column, as in date,time,zone, or log an offset"
        )


def _addresses(reading: Reading, records: list[Record], ledger: Ledger) -> Iterator[str]:
    options, forwarded = ledger.options, reading.fields.find("forwarded")
    for name in options.keys or ["ip"] * options.profile:
        field = reading.fields.find(name)
        words = ((field and field.get(records[0])) or "").split(" ")
        if len(words) == 2 and all(word == addresses.address(word) for word in words):
            yield "of a line's two addresses, the second is the client: for the first, give --key 1"
        if not field or not forwarded or field.name == forwarded.name or options.proxies:
            continue
        keys, sent = _first_addresses(field, records), _first_addresses(forwarded, records)
        if keys and sent - keys and (len(keys) < len(sent) or all(map(addresses.is_private, keys))):
            yield (
                f"{quote(field.name)} is a proxy's address, such as {min(keys)}: "
                f"for the clients behind it, give --key {forwarded.name}"
            )


def _first_addresses(field: Field, records: list[Record]) -> set[str]:
    cells = (field.trim(cell).partition(",")[0] for cell in filter(None, field.of(records)))
    return set(filter(None, map(addresses.address, cells)))
