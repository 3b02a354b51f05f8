"""Which field is a request's time, and which is its duration."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from answerkey.errors import InputError, quote
from answerkey_tools.replay.reading.clock import agree, instants
from answerkey_tools.replay.reading.fields import Field, Fields, Record, either, joined, letters
from answerkey_tools.replay.reading.options import Options
from answerkey_tools.replay.reading.spellings import Kind, first_date, kind_of
from answerkey_tools.replay.units import SECOND

# By their letters alone. An arrival comes before the time of logging.
_ARRIVALS = {"startutc", "starteddatetime", "requesttime", "requesttimeepoch"}
_TIMES = {"time", "timestamp", "ts", "t", "datetime", "date", "eventtime", "timelocal", "timeiso"}
_TIMES |= {"starttime", "startedat", "realtimetimestamp", "msec"}
UNNAMED_DURATION = "seconds_taken"
_DURATIONS = {"requesttime", "reqtime", "rt", "secondstaken"}  # nginx's $request_time


def is_time_name(name: str) -> bool:
    return letters(name) in _ARRIVALS or letters(name) in _TIMES


def parts_of(column: str) -> list[str]:
    """The one name, or those of a date, a time and perhaps its zone."""
    parts = re.split(r"\s*[,+]\s*" if re.search("[,+]", column) else r"\s+", column.strip())
    return parts if len(parts) <= 3 else [column]


def of(fields: Fields, sample: list[Record], options: Options) -> Field:
    """The time of a record with named fields."""
    if options.column is not None:
        field = joined(chosen(fields, options.column))
        cells = field.of(sample)
        is_inside = _usual_kind(cells) is Kind.TEXT and any(map(date_in, cells))
        return (
            Field(field.name, lambda r: date_in(field.get(r)), place=field.place)
            if is_inside
            else field
        )
    usual = (f for f in fields.listed if is_time_name(f.name) and not f.is_clients_own)
    return finest(joined(_plain(fields, sample, options.unit)), usual, sample)


def chosen(fields: Fields, column: str) -> list[Field]:
    """The fields that --column names."""
    for names in ([column], parts_of(column)):
        if len(found := list(filter(None, map(fields.find, names)))) == len(names):
            return found
    fault = f"column {column} holds no timestamps" if column.isdecimal() else None
    raise _asking(fault or f"no column is named {quote(column)}", fields)


def _plain(fields: Fields, sample: list[Record], unit: int) -> list[Field]:
    """The field of times with a usual name, or else the only one; or a date with its clock."""
    own = [field for field in fields.listed if not field.is_clients_own]
    kinds = [_usual_kind(field.of(sample)) for field in own]

    def holding(*wanted: Kind) -> list[list[Field]]:
        return [[field] for field, kind in zip(own, kinds, strict=True) if kind in wanted]

    def called(found: list[list[Field]], usual: set[str]) -> list[list[Field]]:
        """Those with a usual name that lie least deep in the JSON."""
        found = [parts for parts in found if letters(parts[-1].name) in usual]
        least = min((parts[-1].name.count(".") for parts in found), default=0)
        return [parts for parts in found if parts[-1].name.count(".") == least]

    def is_spelt_out(number: Field) -> bool:
        """With a unit, the user has asked for a number. `finest` comes back to $msec."""
        given = [] if unit and letters(number.name) != "msec" else instants(number.of(sample))
        return any(agree(given, instants(joined(date).of(sample))) for date in dates)

    dates = holding(Kind.STAMP) + [
        day + clock for day in holding(Kind.DAY) for clock in holding(Kind.CLOCK)
    ]
    epochs = [parts for parts in holding(Kind.EPOCH) if not is_spelt_out(parts[0])]
    found = called(dates + epochs, _ARRIVALS) or called(dates + epochs, _TIMES)
    found = found or dates + (epochs if unit and dates and not holding(Kind.STAMP) else [])
    # A small number may be a duration, whatever its name.
    # A day or a clock alone is taken only so that its fault is named.
    found = found or holding(Kind.DAY, Kind.CLOCK) or holding(Kind.EPOCH, Kind.NUMBER)
    if len(found) == 1:
        return found[0]
    fault = "more than one column could be the time" if found else "no timestamps were found"
    raise _asking(fault, fields)


def finest(own: Field, others: Iterable[Field], sample: list[Record]) -> Field:
    """Where `own` has whole seconds, another field that gives the same times with fractions."""
    coarse = instants(own.of(sample))
    for other in others if _is_whole(coarse) else ():
        if not _is_whole(fine := instants(other.of(sample))) and agree(fine, coarse):
            return replace(either(other, own), is_epoch=True)
    return own


def duration(fields: Fields, time: Field, sample: list[Record], options: Options) -> Field | None:
    """The seconds that a request took, in a log that has the time at which it ended."""
    if options.duration is not None:
        return None if options.duration == "none" else fields.named(options.duration)
    named = [field for field in fields.listed if letters(field.name) in _DURATIONS]
    named.sort(key=lambda field: field.name == UNNAMED_DURATION)
    for field in named if not re.search("start|arriv|begin", letters(time.name)) else ():
        values = field.of(sample)
        is_seconds = any("." in (value or "") for value in values)
        if is_seconds and _usual_kind(values) is Kind.NUMBER and not field.is_clients_own:
            return field
    return None


def date_in(text: str | None) -> str | None:
    found = first_date(text[:500]) if text else None
    return found[0] if found else None


def _is_whole(times: list[int]) -> bool:
    return not any(time % SECOND for time in times)


def _usual_kind(cells: list[str | None]) -> Kind:
    """The commonest kind, where a time wins over text unless it is rare."""
    counts = Counter(kind_of(cell) for cell in cells[:50] if cell)
    counts[Kind.TEXT] //= 3
    return counts.most_common(1)[0][0]


def _asking(fault: str, fields: Fields) -> InputError:
    return InputError(f"{fault}: give --column, by name or number, from {fields.choices}")
