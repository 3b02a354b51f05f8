"""A format in which a line is a request, given by a regular expression."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from operator import attrgetter, itemgetter

from answerkey.errors import InputError, quote
from answerkey_tools.replay.formats import words
from answerkey_tools.replay.reading import spellings, timing
from answerkey_tools.replay.reading.fields import Field, Fields, joined
from answerkey_tools.replay.reading.ledger import Ledger
from answerkey_tools.replay.reading.records import Batch, Reading
from answerkey_tools.replay.reading.requests import QUOTED, SIGN
from answerkey_tools.replay.reading.source import Source
from answerkey_tools.replay.reading.spellings import CLOCK, EPOCH, PADDING, Kind, kind_of

Line = re.Match[str]
# From syslog or a shipper. Only Loki's labels have quotes, which would let a client's text in.
PLAIN = r'(?:[^"]|(?<==)"[-\w./:]*+")'
PREFIX = rf"{PLAIN}{{0,300}}?"
# A request in its quotes, after the first. What is no request has no method and no URL.
HTTP = rf'(?:(?P<method>[A-Z][-A-Z_]*+) (?P<url>(?:[^\s"\\]++|\\.)++))?{QUOTED}"'
ANOTHER = r' - \S++ \[\d\d/[^\[\]]{17,30}\] "[A-Z]'
_REMARK = re.compile(
    r"\[(?:\w*:)?(?:debug|info|notice|warn|error|crit|alert|emerg)\]"
    r"|\b(?:DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|CRITICAL|FATAL)\b"
)
_NOT_A_TITLE = re.compile(rf'{CLOCK.pattern}|{EPOCH.pattern}|\] "|HTTP/\d|^\W*+\d[^ ]*+$')


@dataclass(frozen=True)
class Log:
    """`start` must match, and has the time. What stands after it is matched only when asked for."""

    start: str
    fields: list[Field]  # the time first
    sign: str = ""  # what one line of the file must also hold
    is_proxy: bool = False
    is_chatty: bool = False  # any other line is normal, and is no request

    def read(self, source: Source, ledger: Ledger) -> Reading | None:
        lines = source.head
        if not any("HTTP/" in line for line in lines):  # a server may have much to say at its start
            lines = lines + [line for line in source.start.split("\n") if "HTTP/" in line][:200]
        sample = self.matches(lines, is_chosen=bool(ledger.options.format))
        return self.reading(source, sample, ledger) if sample else None

    def reading(self, source: Source, sample: list[Line], ledger: Ledger) -> Reading:
        skip = titles(source.head)
        ledger.titles(source.head[:skip])
        for title in [t for t in source.head[:skip] if t.strip(PADDING) and t[0] not in "#`"][:1]:
            ledger.warn(f"{quote(title)} stands above the first time, and counts as a header")
        fields = words.fields_of(self.fields, sample)
        time = self.time(fields, sample, ledger.options.column)
        batches, text = self._batches(source, skip, ledger), attrgetter("string")
        return Reading(
            batches, sample, fields, time, text=text, is_sure=True, is_proxy=self.is_proxy
        )

    def matches(self, lines: list[str], is_chosen: bool = False) -> list[Line]:
        """None at all, if more of the lines hold a request in another form."""
        every = list(map(re.compile(self.start).match, lines))
        found = list(filter(None, every))
        if not any(re.search(self.sign, line.string) for line in found):
            return []
        others = sum(_is_request(line) for line, one in zip(lines, every, strict=True) if not one)
        return found if is_chosen or others <= len(found) else []

    def time(self, fields: Fields, sample: list[Line], column: str | None) -> Field:
        if column is None:
            return timing.finest(self.fields[0], words.other_times(fields), sample)
        time = joined(timing.chosen(fields, column))
        if not any(cell and cell.strip() for cell in time.of(sample)):
            raise InputError(f"no column is named {quote(column)}: give a number, or no --column")
        return time

    def _batches(self, source: Source, skip: int, ledger: Ledger) -> Iterator[Batch]:
        match = re.compile(self.start).match
        for numbers, lines in source.blocks(skip):
            batch = Batch(numbers, list(map(match, lines)))
            if not all(batch.records):
                for number, line, found in zip(numbers, lines, batch.records, strict=True):
                    if not found:
                        self._account_for(line, number, ledger)
                batch.keep(batch.records)
            yield batch

    def _account_for(self, line: str, number: int, ledger: Ledger) -> None:
        if not line.strip(PADDING):
            ledger.lines["blank"] += 1
        elif len(re.findall(ANOTHER, line)) > 1:
            reason = "the line holds a second request: it is two lines that lost a line break"
            ledger.refuse(reason, number)
        elif any(one.rules_out(line, _is_request(line)) for one in ledger.options.where):
            ledger.lines["filtered"] += 1
        elif not (self.is_chatty or spellings.holds_time(line)):
            ledger.refuse(f"{quote(line)} {spellings.fault_in(line) or 'has no time'}", number)
        elif ledger.format == "lines":
            ledger.refuse(f"{quote(line)} has no time like those of the other lines", number)
        elif ledger.options.format or self.is_chatty or not _is_request(line):
            ledger.leave_out(line, number)
        else:
            fault = f"{quote(line)} is not in the format {ledger.format}, as other lines are"
            ledger.refuse(f"{fault}: to count every line, give --format lines", number)


def _is_request(line: str) -> bool:
    """An error log's line may quote a request, and is none."""
    return bool(SIGN.search(line)) and not _REMARK.search(line)


def groups(*names: str) -> list[Field]:
    """Fields from the groups of `start`."""
    return [Field(name, itemgetter(name)) for name in names]


def later(pattern: str) -> list[Field]:
    """Fields from the groups of a pattern that goes on where `start` ends."""
    rest = re.compile(pattern)

    def get(name: str, line: Line) -> str | None:
        found = rest.match(line.string, line.end())
        return found[name] if found else None

    return [Field(name, partial(get, name)) for name in rest.groupindex]


def titles(head: list[str]) -> int:
    """How many lines at the top show no sign of a request."""
    for at, line in enumerate(head):
        is_data = _NOT_A_TITLE.search(line) or spellings.NO_VALUE.fullmatch(line.strip(PADDING))
        if (is_data and not line.startswith("# ")) or kind_of(line) is not Kind.TEXT:
            return at
    return len(head) if len(head) < 10 else 0
