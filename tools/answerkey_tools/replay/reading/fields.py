"""Finds a file's fields by name, and reads their values in its first records."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress

from answerkey.errors import InputError
from answerkey.quoting import printable, quote
from answerkey_tools.errors import CallError
from answerkey_tools.replay.reading import requests
from answerkey_tools.replay.reading.records import Batch, Cells, Records
from answerkey_tools.replay.reading.spellings import PADDING

# Logs have these names for each standard field, in order of preference, as `bare_name` spells them.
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
_NOT_HEADERS = ("_method", "_path", "_url", "_status")  # After `http_`, these name no header.
_ABOUT_SERVER = re.compile(r"(?i)\b(?:host|agent|server|destination|upstream|file|pod|shipper)\.")


@dataclass(frozen=True)
class Field:
    """`combine` makes the field's value from the cells of the columns in `sources`.

    `normalise` reduces a value to what keys and conditions compare, such as a URL to its path.
    """

    name: str
    sources: tuple[str, ...]
    combine: Callable[..., str | None] | None = None
    normalise: Callable[[str], str] = str

    def cells(self, batch: Batch) -> Cells:
        columns = [batch.columns[name] for name in self.sources]
        return list(map(self.combine, *columns)) if self.combine else columns[0]

    @property
    def is_client_controlled(self) -> bool:
        """Says whether this is a header or a parameter, which may hold anything."""
        pattern = r"(?i)(?:header|query|param|cookie|bod(?:y|ie))s?\.|^(?:http|arg|cookie)_"
        return bool(re.search(pattern, self.name)) and not self.name.endswith(_NOT_HEADERS)


class Fields:
    """`listed` has a file's fields, and `numbers` has the line numbers of its sample."""

    def __init__(self, records: Records) -> None:
        self.records = records
        self.listed = [column(name) for name in records.names]
        self.numbers = records.sample([]).numbers
        self._kept = [True] * len(self.numbers)

    def sample(self, field: Field) -> Cells:
        return list(compress(field.cells(self.records.sample(field.sources)), self._kept))

    def sample_texts(self, field: Field) -> list[str]:
        return [cell or "" for cell in self.sample(field)]

    def sample_values(self, field: Field) -> list[str]:
        """Leaves out the empty and the missing cells."""
        return list(filter(None, self.sample(field)))

    def first_value(self, field: Field) -> str:
        return next(filter(None, self.sample(field)), "")

    def narrow(self, field: Field, test: Callable[[str | None], bool]) -> None:
        """Keeps only the records that pass the test in the sample, which may then be empty."""
        batch = self.records.sample(field.sources)
        pairs = zip(self._kept, field.cells(batch), strict=True)
        self._kept = [is_kept and test(cell) for is_kept, cell in pairs]
        self.numbers = list(compress(batch.numbers, self._kept))

    def find(self, name: str) -> Field | None:
        """Finds the field of this name or number, or else of an alias."""
        wanted = name.strip().casefold()
        if wanted.isdecimal() and len(wanted) < 9:
            if self.records.has_words:
                return column(wanted)
            return self.listed[int(wanted) - 1] if 0 < int(wanted) <= len(self.listed) else None
        if matches := [field for field in self.listed if field.name.casefold() == wanted]:
            return next((field for field in matches if field.name == name), matches[0])
        candidates = [field for field in self.listed if not _ABOUT_SERVER.search(field.name)]
        if wanted not in _HEADERS:
            candidates = [field for field in candidates if not field.is_client_controlled]
        for alias in _ALIASES.get(wanted, "").split():
            if matches := [field for field in candidates if bare_name(field.name) == alias]:
                if wanted == "ip":
                    self._require_same_client(*matches)
                return matches[0]
        if wanted in {"method", "url"} and "request" in self.records.names:
            return Field(wanted, ("request",), partial(requests.request_line_part, wanted))
        return None

    def require(self, name: str) -> Field:
        if field := self.find(name):
            return field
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

    def _require_same_client(self, first: Field, *others: Field) -> None:
        for other in others:
            if self.sample(other) != self.sample(first):
                both = f"{quote(first.name)} and {quote(other.name)}"
                raise InputError(f"{both} could each be the client: give one as --key")


def column(name: str) -> Field:
    return Field(name, (name,))


def is_name_for(name: str, standard: str) -> bool:
    return name.casefold() == standard or bare_name(name) in _ALIASES[standard].split()


def bare_name(name: str) -> str:
    """Returns the lower-case letters of a name's last dotted part."""
    return re.sub("[^a-z]", "", name.rpartition(".")[2].casefold())


def join_fields(parts: Sequence[Field]) -> Field:
    """Makes one field of several columns, such as a date and a time."""
    if len(parts) == 1:
        return parts[0]
    name, sources = ",".join(part.name for part in parts), source_columns(parts)
    return Field(name, sources, lambda *cells: " ".join((c or "").strip(PADDING) for c in cells))


def source_columns(fields: Iterable[Field]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for field in fields for name in field.sources))
