"""Stops where a file's first records may not be what they are read as, and names the option."""

import re
import shlex

from answerkey.errors import InputError
from answerkey.quoting import printable, quote
from answerkey_tools.replay.reading import spellings
from answerkey_tools.replay.reading.fields import Field, Fields, bare_name, column
from answerkey_tools.replay.reading.options import Options
from answerkey_tools.replay.reading.records import RAW_TEXT
from answerkey_tools.replay.reading.requests import METHODS, REQUEST_HINT
from answerkey_tools.replay.reading.spellings import NUMBER, find_date
from answerkey_tools.replay.reading.time_parser import are_same_moments, parse_sample
from answerkey_tools.replay.units import SECOND

_DAY = 86_400 * SECOND
_EACH_LINE = "if each line is one request, give --each-line"
_STARTS = r"(?i)(?<![\w/.-])(start(ed|ing)?|begin|before|incoming|received|request:|<--)(?![\w/])"
_ENDS = r"(?i)(?<![\w/.-])(end(ed)?|finished|completed?|after request|response|-->)(?![\w/])"
_COUNT = re.compile(
    r"(?:total|num|n|numberof)?(?:requests?|reqs?|hits?|calls|doc|sample|item|)"
    r"(?:count|total|sum|s|persecond|perminute)?|count(?:raw|of.*)|[rq]p[sm]|cnt|value|throughput"
    r"|sample(?:interval|rate)"
)
_REQUEST_ID = re.compile(r"(?i)req(?:uest)?[-_.]?id$")
_KINDS_OF_LINE = {"logger", "loggername", "direction", "spankind", "metric", "metricname"}
_ZONE_NAME = r"(?!GET|PUT|POST|HIT|OUT|SET|NOT|TEST|REST)[A-Z]{2,3}T\b|[A-Z][a-z]++/[A-Z][a-z]\w++"
_UNREAD = re.compile(rf"[\s,;|(\[\"']*+({spellings.AM_PM}|{spellings.ZONE}|{_ZONE_NAME})")
_ZONE_FIELDS = {"zone", "timezone", "tz", "offset", "utcoffset"}


def ask_if_not_requests(fields: Fields, time: Field, options: Options) -> None:
    """Asks where a record may be several requests, a part of one, or a call that went out."""
    if options.each_line or options.format == "lines":
        return
    _ask_if_kinds_differ(fields)
    if not options.request_id:
        _ask_if_ids_repeat(fields)
    if fields.records.are_requests:
        return
    if not options.count:
        _ask_if_sums(fields, time)
    if not options.request_id:
        _ask_if_mixed(fields)


def ask_if_time_is_incomplete(fields: Fields, time: Field, options: Options) -> None:
    """Asks where a zone, AM or PM, or the time of arrival stands in the record but is not read."""
    if clock := re.search(r"(?<![-+\d:])\d\d?:\d\d[\d:.,]*( ?[AP]M)?$", fields.first(time)):
        unread = [one for one in fields.listed if one.name not in time.sources]
        beside = {
            f"--column {time.name},{one.name}": fields.first(one)
            for one in unread
            if bare_name(one.name) in _ZONE_FIELDS
            or re.fullmatch(spellings.AM_PM, fields.first(one))
        }
        beside["--column with its field too"] = fields.first(column(RAW_TEXT)).partition(clock[0])[
            2
        ]
        for option, text in beside.items():
            if not (found := _UNREAD.match(text)) or found[1] in {"UTC", "GMT", "Z"}:
                continue
            fault = f"{quote(found[1])} stands by the time, but is not read"
            if re.fullmatch(spellings.AM_PM, found[1]) and not clock[1]:
                raise InputError(f"{fault}: give {printable(option)}")
            if not options.zone:
                raise InputError(f"{fault}: give --zone, like Asia/Kolkata, or {printable(option)}")
    if options.column is not None or fields.records.time is not None:
        return
    times = parse_sample(fields.sample(time)[:50])
    for field in (field for field in fields.listed if not field.is_client_controlled):
        other = parse_sample(find_date(cell) or cell for cell in fields.sample(field)[:50])
        gaps = [late - early for late, early in zip(times, other, strict=False)]
        is_earlier = bool(gaps) and 0 <= min(gaps) <= max(gaps) < _DAY
        if is_earlier and len(set(other)) > 1 and not are_same_moments(other, times):
            fault = f"{quote(field.name)} has earlier times than {quote(time.name)}"
            raise InputError(f"{fault}: give the one at which requests arrived as --column")


def _ask_if_kinds_differ(fields: Fields) -> None:
    for field in fields.listed:
        values = list(dict.fromkeys(filter(None, fields.sample(field))))
        if field.name == "upstream_cluster":  # Istio logs the calls that a service makes too
            directions = {value.partition("|")[0] for value in values}
            if directions >= {"inbound", "outbound"}:
                raise _choosing("some calls come in and others go out", f"{field.name}~^inbound")
        elif bare_name(field.name) in _KINDS_OF_LINE and len(values) > 1:
            likeliest = max(values, key=lambda value: bool(re.search("access|reqs|inbound", value)))
            fault = f"the lines are of more than one {quote(field.name)}"
            raise _choosing(fault, f"{field.name}={likeliest}")


def _ask_if_ids_repeat(fields: Fields) -> None:
    for field in fields.listed:
        if _REQUEST_ID.search(field.name) and not field.is_client_controlled:
            values = [value for value in fields.sample(field) if value and value != "-"]
            if len(set(values)) < len(values):
                fault = f"several lines have one {quote(field.name)}"
                advice = f"to count them once, give --request-id {printable(field.name)}"
                raise InputError(f"{fault}: {advice}; {_EACH_LINE}")


def _ask_if_sums(fields: Fields, time: Field) -> None:
    """A count has a usual name, or is the number beside times that are each another minute."""
    times = parse_sample(fields.sample(time))
    is_minutely = len(set(times)) == len(times) > 2 and not any(t % (60 * SECOND) for t in times)
    is_minutely = is_minutely and not (fields.find("status") or fields.find("path"))
    for field in (field for field in fields.listed if field.name not in time.sources):
        is_serial = field.name == "RequestCount" and fields.find("StartUTC")  # Traefik's
        is_named = (
            bare_name(field.name) and _COUNT.fullmatch(bare_name(field.name)) and not is_serial
        )
        if is_named or is_minutely:
            values = set(filter(None, fields.sample(field))) - {"1", "1.0"}
            if values and all(map(NUMBER.fullmatch, values)):
                fault = f"{quote(field.name)} looks like a count, so a row may be many requests"
                advice = f"give --count {printable(shlex.quote(field.name))}"
                raise InputError(f"{fault}: {advice}; {_EACH_LINE}")


def _ask_if_mixed(fields: Fields) -> None:
    """Asks where only some records hold a request, or begin one, or are calls to other servers."""
    method, path, message = map(fields.find, ["method", "path", "message"])
    nothing = [None] * len(fields.numbers)
    columns = [fields.sample(one) if one else nothing for one in (method, path, message)]
    first = dict[str, int]()
    for number, verb, target, cell in zip(fields.numbers, *columns, strict=True):
        text = cell or ""
        holds = verb is not None or target is not None or REQUEST_HINT.search(text)
        first.setdefault("holds a request" if holds else "holds none", number)
        if re.search(_STARTS, text):
            first.setdefault("starts a request", number)
        elif re.search(_ENDS, text):
            first.setdefault("ends one", number)
        if re.match("https?://", target or "") or re.search(rf"(?:{METHODS}) https?://", text):
            first.setdefault("calls another server", number)
        elif (target or "").startswith("/") or re.search(rf"(?:{METHODS}) /", text):
            first.setdefault("asks for a path", number)
    words = message.name if message else ""
    holding = "path~." if path else "method~." if method else f"{words}~{METHODS}"
    for one, other, where in [
        ("holds a request", "holds none", holding),
        ("starts a request", "ends one", f"{words}~(?i)start|begin|before|incoming|receiv|<--"),
        ("asks for a path", "calls another server", f"{path.name if path else words}!~https?://"),
    ]:
        if one in first and other in first:
            raise _choosing(f"line {first[one]} {one}, but line {first[other]} {other}", where)


def _choosing(fault: str, where: str) -> InputError:
    advice = f"choose the requests, as with --where {printable(shlex.quote(where))}"
    return InputError(f"{fault}: {advice}; {_EACH_LINE}")
