"""A record's fields, and which one a name means."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress

from answerkey.errors import InputError
from answerkey.quoting import printable, quote
from answerkey_tools.errors import CallError
from answerkey_tools.replay.reading import requests
from answerkey_tools.replay.reading.records import Batch, Cells, Records
from answerkey_tools.replay.reading.spellings import PADDING

# What logs call the fields that have a name here, best first, by their letters alone.
_ALIASES = {
    "ip": "clientip cip remoteaddr remoteip sourceip sourceipaddress srcip clienthost clientaddr "
    "clientaddress remoteaddress remotehost ipaddress ip onlyaddress",
    "peer": "remoteaddr remoteip remoteaddress cip",
    "forwarded": "httpxforwardedfor xforwardedfor forwardedfor proxyaddxforwardedfor "
    "csxforwardedfor xff fwd httpxrealip xrealip realip httpcfconnectingip cfconnectingip "
    "httpforwarded",
    "method": "method requestmethod httpmethod csmethod verb",
    "path": "path requestpath csuristem requesturi request uri url requesturl httppath httpurl",
    "url": "requesturi",
    "status": "status statuscode scstatus responsecode httpstatus",
    "agent": "httpuseragent useragent csuseragent ua",
    "user": "remoteuser",
    "referer": "httpreferer",
    "message": "message log msg textpayload raw content line event",
}
_HEADERS = {"forwarded", "agent", "referer"}
_OF_HTTP = ("_method", "_path", "_url", "_status")  # after `http_`, these name no header
_OF_REQUEST_LINE = {"method": requests.method_in, "url": requests.url_in}
_ABOUT_SERVER = re.compile(r"(?i)\b(?:host|agent|server|destination|upstream|file|pod|shipper)\.")


@dataclass(frozen=True)
class Field:
    """`combine` makes its value from the cells of the columns in `sources`.

    `trim` cuts a value down to what the field means, and is called once for equal values.
    """

    name: str
    sources: tuple[str, ...]
    combine: Callable[..., str | None] | None = None
    trim: Callable[[str], str] = str

    def cells(self, batch: Batch) -> Cells:
        columns = [batch.columns[name] for name in self.sources]
        return list(map(self.combine, *columns)) if self.combine else columns[0]

    @property
    def is_client_controlled(self) -> bool:
        """Whether it is a header or a parameter, which may hold anything."""
        pattern = r"(?i)(?:header|query|param|cookie|bod(?:y|ie))s?\.|^(?:http|arg|cookie)_"
        return bool(re.search(pattern, self.name)) and not self.name.endswith(_OF_HTTP)


class Fields:
    """Finds a file's fields by name, and gives their values in its first records."""

    def __init__(self, records: Records) -> None:
        self.records, self.listed = records, [column(name) for name in records.names]
        self.numbers = records.sample([]).numbers
        self._kept = [True] * len(self.numbers)

    def sample(self, field: Field) -> Cells:
        return list(compress(field.cells(self.records.sample(field.sources)), self._kept))

    def first(self, field: Field) -> str:
        return next(filter(None, self.sample(field)), "")

    def narrow(self, field: Field, test: Callable[[str | None], bool]) -> None:
        """Leaves only the records that pass in the sample, which may then be empty."""
        batch = self.records.sample(field.sources)
        pairs = zip(self._kept, field.cells(batch), strict=True)
        self._kept = [is_kept and test(cell) for is_kept, cell in pairs]
        self.numbers = list(compress(batch.numbers, self._kept))

    def find(self, name: str) -> Field | None:
        """The field of this name or number, or else of a name that means the same."""
        wanted = name.strip().casefold()
        if wanted.isdecimal() and len(wanted) < 9:
            if self.records.has_words:
                return column(wanted)
            return self.listed[int(wanted) - 1] if 0 < int(wanted) <= len(self.listed) else None
        if found := [field for field in self.listed if field.name.casefold() == wanted]:
            return next((field for field in found if field.name == name), found[0])
        own = [
            field for field in self.listed if wanted in _HEADERS or not field.is_client_controlled
        ]
        own = [field for field in own if not _ABOUT_SERVER.search(field.name)]
        for alias in _ALIASES.get(wanted, "").split():
            if found := [field for field in own if bare_name(field.name) == alias]:
                return self._only(wanted, found)
        if wanted in _OF_REQUEST_LINE and "request" in self.records.names:
            return Field(wanted, ("request",), _OF_REQUEST_LINE[wanted])
        return None

    def named(self, name: str, may_come_later: bool = False) -> Field:
        if field := self.find(name):
            return field
        if may_come_later:
            return column(name)
        advice = f"choose from {self.choices}"
        if self.records.has_words:
            advice += ", or give a word's number, or --log-format"
        raise CallError(f"no field is named {quote(name)}: {advice}")

    @property
    def choices(self) -> str:
        shown = (
            printable(name[:40])
            if self.records.has_words or name == str(number)
            else f"{number} {quote(name)}"
            for number, name in enumerate(self.records.names[:30], 1)
        )
        return ", ".join(shown)

    def _only(self, wanted: str, found: list[Field]) -> Field:
        """Two fields that could each be the client are never chosen between."""
        for other in found[1:] if wanted == "ip" else ():
            if self.sample(other) != self.sample(found[0]):
                both = f"{quote(found[0].name)} and {quote(other.name)}"
                raise InputError(f"{both} could each be the client: give one as --key")
        return found[0]


def column(name: str) -> Field:
    return Field(name, (name,))


def is_name_for(name: str, usual: str) -> bool:
    return name.casefold() == usual or bare_name(name) in _ALIASES[usual].split()


def bare_name(name: str) -> str:
    return re.sub("[^a-z]", "", name.rpartition(".")[2].casefold())


def joined(parts: Sequence[Field]) -> Field:
    """One field from several plain ones, such as a date and a time."""
    if len(parts) == 1:
        return parts[0]
    name, sources = ",".join(part.name for part in parts), source_columns(parts)
    return Field(name, sources, lambda *cells: " ".join((c or "").strip(PADDING) for c in cells))


def source_columns(fields: Iterable[Field]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for field in fields for name in field.sources))
