"""Which field is a request's time, and which is its duration."""

import re
from dataclasses import replace
from itertools import pairwise

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.replay.reading.fields import Field, Fields, bare_name, column, joined
from answerkey_tools.replay.reading.options import Options
from answerkey_tools.replay.reading.spellings import DATE_ONLY, NUMBER, find_date
from answerkey_tools.replay.reading.time_parser import parse_sample
from answerkey_tools.replay.units import SECOND

# These names are matched by their letters alone. An arrival comes before the time of logging.
_ARRIVALS = {"startutc", "starteddatetime", "requesttime", "requesttimeepoch"}
_TIMES = {"time", "timestamp", "ts", "t", "datetime", "date", "eventtime", "timelocal", "timeiso"}
_TIMES |= {"starttime", "startedat", "realtimetimestamp", "msec"}
_DURATIONS = {"requesttime", "reqtime", "rt", "requesttimeus", "requesttimems"}


def is_time_name(name: str) -> bool:
    return bare_name(name) in _ARRIVALS or bare_name(name) in _TIMES


def parts_of(name: str) -> list[str]:
    """The one name, or those of a date, a time and perhaps its zone."""
    parts = re.split(r"\s*[,+]\s*" if re.search("[,+]", name) else r"\s+", name.strip())
    return parts if len(parts) <= 4 else [name]


def time_of(fields: Fields, options: Options) -> Field:
    """$msec, or the time that the format knows, or the one with a usual name, or the only one."""
    if options.column is not None and fields.records.format != "times":
        return _chosen(fields, options.column)
    own = [field for field in fields.listed if not field.is_client_controlled]
    days = [pair for pair in pairwise(own) if re.fullmatch(DATE_ONLY, fields.first(pair[0]))]
    timed = [field for field in [*own, *map(joined, days)] if _holds_times(fields, field)]
    if msec := [field for field in timed if bare_name(field.name) == "msec"]:
        return msec[0]
    if fields.records.time:
        return column(fields.records.time)
    # Of a date and a number, the date is preferred, unless --unit was given.
    dates = [field for field in timed if not NUMBER.fullmatch(fields.first(field))]
    numbers = [field for field in timed if field not in dates]
    kinds = (numbers, dates) if options.unit else (dates, numbers)
    for found in (
        *(_named(one, usual) for usual in (_ARRIVALS, _TIMES) for one in kinds),
        dates or numbers,
        _named(own, _ARRIVALS | _TIMES),  # a small number, or a time whose fault is then named
    ):
        if len(found) == 1:
            return found[0]
        if found:
            break
    fault = "more than one column could be the time" if found else "no field plainly is the time"
    raise _asking(fault, fields)


def duration_of(fields: Fields, time: Field, options: Options) -> Field | None:
    """The field of how long a request took, in a log that has the time at which it ended."""
    if options.duration is not None:
        return None if options.duration == "none" else fields.named(options.duration)
    if re.search("start|arriv|begin", bare_name(time.name)):
        return None
    named = [one for one in fields.listed if bare_name(one.name) in _DURATIONS]
    for field in sorted(named, key=unit_of):
        values = [value for value in fields.sample(field) if value and value != "-"]
        is_nginxs = fields.records.are_requests or any("." in value for value in values)
        if is_nginxs and values and NUMBER.fullmatch(values[0].rstrip("mus")):
            return field
    return None


def unit_of(duration: Field) -> int:
    """A duration counts seconds, unless its name ends otherwise."""
    return {"ms": 10**6, "us": 10**3}.get(duration.name[-2:].lower(), SECOND)


def _chosen(fields: Fields, name: str) -> Field:
    """In a text, such as a message, the time is the first date."""
    for names in ([name], parts_of(name)):
        if len(found := list(filter(None, map(fields.find, names)))) == len(names):
            field = joined(found)
            is_text = not parse_sample([fields.first(field)]) and find_date(fields.first(field))
            return replace(field, combine=find_date) if is_text and not field.combine else field
    raise _asking(f"no column is named {quote(name)}", fields)


def _holds_times(fields: Fields, field: Field) -> bool:
    return any(parse_sample([cell]) for cell in list(filter(None, fields.sample(field)))[:3])


def _named(found: list[Field], usual: set[str]) -> list[Field]:
    """Those with a usual name that lie least deep in the JSON."""
    found = [field for field in found if bare_name(field.name) in usual]
    least = min((field.name.count(".") for field in found), default=0)
    return [field for field in found if field.name.count(".") == least]


def _asking(fault: str, fields: Fields) -> InputError:
    return InputError(f"{fault}: give --column, by name or number, from {fields.choices}")
