"""Named fields: which one an option means, and which one plainly is the time."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from answerkey.errors import InputError, quote
from answerkey_tools.errors import CallError
from answerkey_tools.replay.reading.addresses import client_in
from answerkey_tools.replay.reading.options import Options
from answerkey_tools.replay.reading.spellings import PADDING, Kind, kind_of

Record = TypeVar("Record")
Field = Callable[[Record], str | None]

# Names are compared by their letters alone. An arrival comes before the time of logging.
_ARRIVALS = {"startutc", "starteddatetime", "requesttime", "requesttimeepoch"}
_TIMES = {"time", "timestamp", "ts", "t", "datetime", "date", "eventtime", "timelocal", "msec"}
_TIMES |= {"starttime", "realtimetimestamp"}
_CLIENTS = ["clientip", "cip", "remoteaddr", "remoteip", "sourceip", "sourceipaddress"]
_CLIENTS += ["clienthost", "clientaddr", "remoteaddress", "ipaddress", "ip", "client"]
_CLIENTS += ["log", "message"]  # these hold a whole line of an access log
_NOT_REQUESTS = {
    "metric_name": "k6 writes a row for each metric: add --where metric_name=http_reqs",
    "data.tags.scenario": "k6 writes a line for each metric: add --where metric=http_reqs",
    "Requests/s": "each row sums up many requests, as in Locust's history, but counts as one",
}


def is_time_name(name: str) -> bool:
    return _letters(name) in _ARRIVALS or _letters(name) in _TIMES


def parts_of(column: str) -> list[str]:
    """The one name, or the names of a date and a time."""
    parts = re.split(r"\s*[,+]\s*" if re.search("[,+]", column) else r"\s+", column.strip())
    return parts if len(parts) == 2 else [column]


def joined(day: Field[Record], clock: Field[Record]) -> Field[Record]:
    return lambda record: " ".join((part(record) or "").strip(PADDING) for part in (day, clock))


def matcher(
    where: Iterable[tuple[str, str]], field: Callable[[str], Field[Record]]
) -> Callable[[Record], bool]:
    """Every field must match, and any of a field's values will do."""
    values: dict[str, set[str]] = {}
    for name, value in where:
        values.setdefault(name, set()).add(value)
    tests = [(field(name), allowed) for name, allowed in values.items()]
    return lambda record: all(get(record) in allowed for get, allowed in tests)


def cautions(names: Sequence[str], options: Options) -> list[str]:
    return [] if options.where else [_NOT_REQUESTS[name] for name in names if name in _NOT_REQUESTS]


def named(names: Sequence[str], at: Callable[[int], Field[Record]], name: str) -> Field[Record]:
    """The field that --key or --where means. `at` gives a field by its place in `names`."""
    if (index := _index(names, name)) is not None:
        return at(index)
    letters = list(map(_letters, names))
    for client in _CLIENTS if name.casefold() == "ip" else []:
        if client in letters:
            text = at(letters.index(client))
            return lambda record: client_in(text(record) or "")
    if name.casefold() == "ip" and not any(names):  # a log with tabs or bars between its fields
        cells = list(map(at, range(len(names))))
        return lambda record: client_in(" ".join(cell(record) or "" for cell in cells))
    raise CallError(f"no field is named {quote(name)}: choose from {_choices(names)}")


def time_of(
    names: Sequence[str],
    at: Callable[[int], Field[Record]],
    sample: list[Record],
    options: Options,
) -> tuple[list[int], Field[Record]]:
    """The places of the time's one or two fields, and the time."""
    if options.column is not None:
        found = _chosen(names, options.column)
    else:
        keeps = matcher(options.where, lambda name: named(names, at, name))
        sample = (list(filter(keeps, sample)) or sample)[:50]
        kinds = [_usual_kind(map(at(index), sample)) for index in range(len(names))]
        found = _plain_time(names, kinds, options.unit)
    return found, at(found[0]) if len(found) == 1 else joined(*map(at, found))


def _chosen(names: Sequence[str], column: str) -> list[int]:
    for parts in ([column], parts_of(column)):
        found = [index for part in parts if (index := _index(names, part)) is not None]
        if len(found) == len(parts):
            return found
    fault = f"column {column} holds no timestamps" if column.isdecimal() else None
    raise _asking(fault or f"no column is named {quote(column)}", names)


def _plain_time(names: Sequence[str], kinds: list[Kind], unit: int) -> list[int]:
    def of(*wanted: Kind) -> list[list[int]]:
        return [[index] for index, kind in enumerate(kinds) if kind in wanted]

    def called(found: list[list[int]], usual: set[str]) -> list[list[int]]:
        """Those with a usual name that lie least deep in the JSON."""
        found = [places for places in found if _letters(names[places[-1]]) in usual]
        least = min((names[places[-1]].count(".") for places in found), default=0)
        return [places for places in found if names[places[-1]].count(".") == least]

    stamps, epochs = of(Kind.STAMP), of(Kind.EPOCH)
    found = stamps + [day + clock for day in of(Kind.DAY) for clock in of(Kind.CLOCK)]
    if unit and found and not stamps:
        found += epochs
    elif unit or not found:
        found += called(epochs, _ARRIVALS | _TIMES)
    found = called(found, _ARRIVALS) or called(found, _TIMES) or found
    # A small number may be a duration, whatever its name.
    # A day or a clock alone is taken only so that its fault is named.
    found = found or of(Kind.DAY, Kind.CLOCK) or of(Kind.EPOCH, Kind.NUMBER)
    if len(found) == 1:
        return found[0]
    if not found:
        raise _asking("no timestamps were found", names)
    raise _asking("more than one column could be the time", names)


def _usual_kind(cells: Iterable[str | None]) -> Kind:
    """The commonest kind, where a time wins over text unless it is rare."""
    counts = Counter(kind_of(cell) for cell in cells if cell)
    counts[Kind.TEXT] //= 3
    return counts.most_common(1)[0][0]


def _index(names: Sequence[str], name: str) -> int | None:
    wanted = name.strip().casefold()
    if wanted.isdecimal() and len(wanted) < 9:
        return int(wanted) - 1 if 0 < int(wanted) <= len(names) else None
    found = [index for index, other in enumerate(names) if other.casefold() == wanted]
    found = [index for index in found if names[index] == name] or found
    if len(found) > 1:
        raise InputError(f"two columns are named {quote(name)}: give a number")
    return found[0] if found else None


def _letters(name: str) -> str:
    return re.sub("[^a-z]", "", name.rpartition(".")[2].casefold())


def _choices(names: Sequence[str]) -> str:
    shown = (
        f"{number} {quote(name)}" if name else str(number)
        for number, name in enumerate(names[:30], 1)
    )
    return ", ".join(shown)


def _asking(fault: str, names: Sequence[str]) -> InputError:
    return InputError(f"{fault}: give --column, by name or number, from {_choices(names)}")
