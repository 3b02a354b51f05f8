"""A record's fields, and which one a name means."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from answerkey.errors import InputError, printable, quote
from answerkey_tools.errors import CallError
from answerkey_tools.replay.reading.spellings import PADDING

Record = Any  # a row's cells, a JSON object, or the match of a line

# What other logs call the fields that have a name here, best first, by their letters alone.
_ALIASES = {
    "ip": "clientip cip remoteaddr remoteip sourceip sourceipaddress srcip clienthost clientaddr "
    "clientaddress remoteaddress remotehost ipaddress ip",
    "peer": "remoteaddr remoteip remoteaddress cip",
    "forwarded": "httpcfconnectingip cfconnectingip httpxforwardedfor xforwardedfor forwardedfor "
    "csxforwardedfor xff fwd httpxrealip xrealip realip",
    "method": "method requestmethod httpmethod csmethod verb",
    "path": "path requestpath csuristem requesturi uri url requesturl httppath httpurl request",
    "status": "status statuscode scstatus responsecode httpstatus",
    "agent": "httpuseragent useragent csuseragent ua",
    "message": "message log msg textpayload raw content line event",
}
_SENT = {"forwarded", "agent"}  # these are headers
_ABOUT_SERVER = re.compile(r"(?i)\b(?:host|agent|server|destination|upstream|file|pod|shipper)\.")


@dataclass(frozen=True)
class Field:
    """`trim` cuts a value down to what the field means. It is called once for equal values."""

    name: str
    get: Callable[[Record], str | None]
    trim: Callable[[str], str] = str
    place: int = 0  # in a table's row
    is_epoch: bool = False  # a number in it is a recent time, so its length gives its unit

    def of(self, records: Iterable[Record]) -> list[str | None]:
        return list(map(self.get, records))

    @property
    def is_clients_own(self) -> bool:
        """Whether it is a header or a parameter, which may hold anything."""
        return bool(re.search(r"(?i)(?:header|query|param|cookie|bod(?:y|ie))s?\.", self.name))


@dataclass(frozen=True)
class Fields:
    """`listed` are those that the first records have. `late` gives one that may come after them."""

    listed: Sequence[Field]
    late: Callable[[str], Field] | None = None
    word: Callable[[int], Field] | None = None  # without it, a number is a place in `listed`

    def find(self, name: str) -> Field | None:
        """The field of this name or number, or else of a name that means the same."""
        wanted = name.strip().casefold()
        if wanted.isdecimal() and len(wanted) < 9:
            if self.word:
                return self.word(int(wanted))
            return self.listed[int(wanted) - 1] if 0 < int(wanted) <= len(self.listed) else None
        found = [field for field in self.listed if field.name.casefold() == wanted]
        found = [field for field in found if field.name == name] or found
        if len(found) > 1:
            raise InputError(f"two columns are named {quote(name)}: give a number")
        own = [field for field in self.listed if wanted in _SENT or not field.is_clients_own]
        own = [field for field in own if not _ABOUT_SERVER.search(field.name)]
        for alias in _ALIASES.get(wanted, "").split():
            found += [field for field in own if letters(field.name) == alias]
        return found[0] if found else None

    def named(self, name: str, may_be_late: bool = False) -> Field:
        if field := self.find(name):
            return field
        if self.late and may_be_late:
            return self.late(name)
        raise CallError(f"no field is named {quote(name)}: choose from {self.choices}")

    @property
    def choices(self) -> str:
        shown = (
            f"{number} {quote(field.name)}"
            if not self.word and field.name != str(number)
            else printable(field.name[:40])
            for number, field in enumerate(self.listed[:30], 1)
        )
        return ", ".join(shown)


def means(name: str, usual: str) -> bool:
    return name.casefold() == usual or letters(name) in _ALIASES[usual].split()


def letters(name: str) -> str:
    return re.sub("[^a-z]", "", name.rpartition(".")[2].casefold())


def joined(parts: Sequence[Field]) -> Field:
    def get(record: Record) -> str:
        return " ".join((part.get(record) or "").strip(PADDING) for part in parts)

    name = ",".join(part.name for part in parts)
    return Field(name, get, place=parts[-1].place) if parts[1:] else parts[0]


def either(first: Field, second: Field) -> Field:
    return replace(first, get=lambda record: first.get(record) or second.get(record))
