"""Chooses the fields of a request's time and of its duration."""

import re
from dataclasses import replace
from itertools import pairwise

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.replay.reading.fields import Field, Fields, bare_name, column, join_fields
from answerkey_tools.replay.reading.options import Options
from answerkey_tools.replay.reading.spellings import DATE_ONLY, NUMBER, find_date
from answerkey_tools.replay.reading.time_parser import parse_sample
from answerkey_tools.replay.units import SECOND

# These names are compared with a field's `bare_name`. An arrival is preferred to other times.
_ARRIVALS = {"startutc", "starteddatetime", "requesttime", "requesttimeepoch"}
_TIMES = {"time", "timestamp", "ts", "t", "datetime", "date", "eventtime", "timelocal", "timeiso"}
_TIMES |= {"starttime", "startedat", "realtimetimestamp", "msec"}
_DURATIONS = {"requesttime", "reqtime", "rt", "requesttimeus", "requesttimems"}


def is_time_name(name: str) -> bool:
    return bare_name(name) in _ARRIVALS or bare_name(name) in _TIMES


def parts_of(name: str) -> list[str]:
    """Splits --column into the names of a date, a time and perhaps a zone, if it has several."""
    parts = re.split(r"\s*[,+]\s*" if re.search("[,+]", name) else r"\s+", name.strip())
    return parts if len(parts) <= 4 else [name]


def choose_time(fields: Fields, options: Options) -> Field:
    """Prefers $msec, then the format's own time, then a usual name, then the only time there is."""
    if options.column is not None and fields.records.format != "times":
        return _find_named_time(fields, options.column)
    plain = [field for field in fields.listed if not field.is_client_controlled]
    days = [field for field in plain if re.fullmatch(DATE_ONLY, fields.first_value(field))]
    split = [pair for pair in pairwise(plain) if pair[0] in days]  # A time may follow its date.
    timed = [field for field in [*plain, *map(join_fields, split)] if _holds_times(fields, field)]
    if msec := [field for field in timed if bare_name(field.name) == "msec"]:
        return msec[0]
    if fields.records.time:
        return column(fields.records.time)
    # Of a date and a number, the date is preferred, unless --unit was given.
    dates = [field for field in timed if not NUMBER.fullmatch(fields.first_value(field))]
    numbers = [field for field in timed if field not in dates]
    kinds = (numbers, dates) if options.unit else (dates, numbers)
    for candidates in (
        *(_with_usual_name(kind, usual) for usual in (_ARRIVALS, _TIMES) for kind in kinds),
        dates or numbers,
        _with_usual_name(plain, _ARRIVALS | _TIMES),  # This finds small numbers and faulty times.
    ):
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            raise _column_question("more than one column could be the time", fields)
    raise _column_question("no field plainly is the time", fields)


def choose_duration(fields: Fields, time: Field, options: Options) -> Field | None:
    """Finds the field of how long a request took, in a log whose times are when requests ended."""
    if options.duration is not None:
        return None if options.duration == "none" else fields.require(options.duration)
    if re.search("start|arriv|begin", bare_name(time.name)):
        return None
    candidates = [field for field in fields.listed if bare_name(field.name) in _DURATIONS]
    for field in sorted(candidates, key=unit_of):
        values = [value for value in fields.sample_values(field) if value != "-"]
        is_from_nginx = fields.records.are_requests or any("." in value for value in values)
        if is_from_nginx and values and NUMBER.fullmatch(values[0].rstrip("mus")):
            return field
    return None


def unit_of(duration: Field) -> int:
    """A duration counts seconds, unless its name ends otherwise."""
    return {"ms": 10**6, "us": 10**3}.get(duration.name[-2:].lower(), SECOND)


def _find_named_time(fields: Fields, name: str) -> Field:
    """In a text, such as a message, the time is the first date."""
    for names in ([name], parts_of(name)):
        parts = list(filter(None, map(fields.find, names)))
        if len(parts) == len(names):
            field = join_fields(parts)
            value = fields.first_value(field)
            is_text = not parse_sample([value]) and find_date(value)
            return replace(field, combine=find_date) if is_text and not field.combine else field
    raise _column_question(f"no column is named {quote(name)}", fields)


def _holds_times(fields: Fields, field: Field) -> bool:
    return any(parse_sample([cell]) for cell in fields.sample_values(field)[:3])


def _with_usual_name(candidates: list[Field], usual: set[str]) -> list[Field]:
    """Returns the candidates with a usual name that lie least deep in the JSON."""
    named = [field for field in candidates if bare_name(field.name) in usual]
    min_depth = min((field.name.count(".") for field in named), default=0)
    return [field for field in named if field.name.count(".") == min_depth]


def _column_question(fault: str, fields: Fields) -> InputError:
    return InputError(f"{fault}: give --column, by name or number, from {fields.choices}")
