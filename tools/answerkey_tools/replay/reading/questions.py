"""Stops where a file's records may not be what they are read as, and names the option."""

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
from answerkey_tools.replay.units import DAY, MINUTE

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
_ZONE_OR_AM_PM = re.compile(rf"[\s,;|(\[\"']*+({spellings.AM_PM}|{spellings.ZONE}|{_ZONE_NAME})")
_ZONE_FIELDS = {"zone", "timezone", "tz", "offset", "utcoffset"}
_RECENT = range(15 * 10**17, 20 * 10**17)  # 2017 to 2033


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
        _ask_if_rows_are_counts(fields, time)
    if not options.request_id:
        _ask_if_lines_are_mixed(fields)


def ask_if_time_is_incomplete(fields: Fields, time: Field, options: Options) -> None:
    """Asks where a zone, AM or PM, or the time of arrival stands in the record but is not read."""
    _ask_if_zone_is_unread(fields, time, options)
    if options.column is not None or fields.records.time is not None:
        return
    times = parse_sample(fields.sample(time)[:50])
    for field in (field for field in fields.listed if not field.is_client_controlled):
        other = parse_sample(find_date(cell) or cell for cell in fields.sample(field)[:50])
        gaps = [late - early for late, early in zip(times, other, strict=False)]
        is_earlier = gaps and 0 <= min(gaps) <= max(gaps) < DAY
        if is_earlier and len(set(other)) > 1 and not are_same_moments(other, times):
            fault = f"{quote(field.name)} has earlier times than {quote(time.name)}"
            raise InputError(f"{fault}: give the one at which requests arrived as --column")


def ask_if_unit_is_too_small(time: int, options: Options) -> None:
    factors = [factor for factor in (10**3, 10**6, 10**9) if 0 < options.unit * factor <= 10**9]
    if not options.as_logged and any(time * factor in _RECENT for factor in factors):
        fault = "the times lie in 1970, but a larger unit makes them recent"
        raise InputError(f"{fault}: check --unit, or give --as-logged")


def _ask_if_zone_is_unread(fields: Fields, time: Field, options: Options) -> None:
    clock = re.search(r"(?<![-+\d:])\d\d?:\d\d[\d:.,]*( ?[AP]M)?$", fields.first_value(time))
    if not clock:
        return
    unread = {}  # This maps an option to the text that the option would read.
    for field in (field for field in fields.listed if field.name not in time.sources):
        value = fields.first_value(field)
        if bare_name(field.name) in _ZONE_FIELDS or re.fullmatch(spellings.AM_PM, value):
            unread[f"--column {time.name},{field.name}"] = value
    line = fields.first_value(column(RAW_TEXT))
    unread["--column with its field too"] = line.partition(clock[0])[2]
    for option, text in unread.items():
        match = _ZONE_OR_AM_PM.match(text)
        if match and match[1] not in {"UTC", "GMT", "Z"}:
            fault = f"{quote(match[1])} stands by the time, but is not read"
            if re.fullmatch(spellings.AM_PM, match[1]) and not clock[1]:
                raise InputError(f"{fault}: give {printable(option)}")
            if not options.zone:
                raise InputError(f"{fault}: give --zone, like Asia/Kolkata, or {printable(option)}")


def _ask_if_kinds_differ(fields: Fields) -> None:
    for field in fields.listed:
        values = list(dict.fromkeys(fields.sample_values(field)))
        if field.name == "upstream_cluster":  # Istio also logs the calls that a service makes.
            directions = {value.partition("|")[0] for value in values}
            if directions >= {"inbound", "outbound"}:
                fault = "some calls come in and others go out"
                raise _where_question(fault, f"{field.name}~^inbound")
        elif bare_name(field.name) in _KINDS_OF_LINE and len(values) > 1:
            likeliest = max(values, key=lambda value: bool(re.search("access|reqs|inbound", value)))
            fault = f"the lines are of more than one {quote(field.name)}"
            raise _where_question(fault, f"{field.name}={likeliest}")


def _ask_if_ids_repeat(fields: Fields) -> None:
    for field in fields.listed:
        if _REQUEST_ID.search(field.name) and not field.is_client_controlled:
            values = [value for value in fields.sample_values(field) if value != "-"]
            if len(set(values)) < len(values):
                fault = f"several lines have one {quote(field.name)}"
                advice = f"to count them once, give --request-id {printable(field.name)}"
                raise InputError(f"{fault}: {advice}; {_EACH_LINE}")


def _ask_if_rows_are_counts(fields: Fields, time: Field) -> None:
    """A count has a usual name, or is any number in a table that has one row a minute."""
    times = parse_sample(fields.sample(time))
    is_minutely = len(set(times)) == len(times) > 2 and not any(ns % MINUTE for ns in times)
    is_minutely = is_minutely and not (fields.find("status") or fields.find("path"))
    for field in (field for field in fields.listed if field.name not in time.sources):
        name = bare_name(field.name)
        is_traefiks_serial = field.name == "RequestCount" and fields.find("StartUTC")
        if is_minutely or (name and _COUNT.fullmatch(name) and not is_traefiks_serial):
            values = set(fields.sample_values(field)) - {"1", "1.0"}
            if values and all(map(NUMBER.fullmatch, values)):
                fault = f"{quote(field.name)} looks like a count, so a row may be many requests"
                advice = f"give --count {printable(shlex.quote(field.name))}"
                raise InputError(f"{fault}: {advice}; {_EACH_LINE}")


def _ask_if_lines_are_mixed(fields: Fields) -> None:
    """Asks where only some records hold a request, or begin one, or are calls to other servers."""
    method, path, message = map(fields.find, ["method", "path", "message"])
    missing = [None] * len(fields.numbers)
    columns = [fields.sample(field) if field else missing for field in (method, path, message)]
    first_line: dict[str, int] = {}  # by what the line does
    for number, verb, target, cell in zip(fields.numbers, *columns, strict=True):
        text = cell or ""
        holds = verb is not None or target is not None or REQUEST_HINT.search(text)
        first_line.setdefault("holds a request" if holds else "holds none", number)
        if re.search(_STARTS, text):
            first_line.setdefault("starts a request", number)
        elif re.search(_ENDS, text):
            first_line.setdefault("ends one", number)
        if re.match("https?://", target or "") or re.search(rf"(?:{METHODS}) https?://", text):
            first_line.setdefault("calls another server", number)
        elif (target or "").startswith("/") or re.search(rf"(?:{METHODS}) /", text):
            first_line.setdefault("asks for a path", number)
    text_field = message.name if message else ""
    if path or method:
        has_request = "path~." if path else "method~."
    else:
        has_request = f"{text_field}~{METHODS}"
    starts = f"{text_field}~(?i)start|begin|before|incoming|receiv|<--"
    is_local = f"{path.name if path else text_field}!~https?://"
    for kind, other, where in [
        ("holds a request", "holds none", has_request),
        ("starts a request", "ends one", starts),
        ("asks for a path", "calls another server", is_local),
    ]:
        if kind in first_line and other in first_line:
            fault = f"line {first_line[kind]} {kind}, but line {first_line[other]} {other}"
            raise _where_question(fault, where)


def _where_question(fault: str, where: str) -> InputError:
    advice = f"choose the requests, as with --where {printable(shlex.quote(where))}"
    return InputError(f"{fault}: {advice}; {_EACH_LINE}")
