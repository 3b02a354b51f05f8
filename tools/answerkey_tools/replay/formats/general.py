"""Any other log: a line is a request, and its time is its first full timestamp."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial

from answerkey.errors import InputError, quote
from answerkey_tools.replay.formats import words
from answerkey_tools.replay.formats.log import ANOTHER, Line, Log, groups, titles
from answerkey_tools.replay.reading import spellings
from answerkey_tools.replay.reading.addresses import lists_in
from answerkey_tools.replay.reading.clock import agree, instants
from answerkey_tools.replay.reading.fields import Field, Fields
from answerkey_tools.replay.reading.ledger import Ledger
from answerkey_tools.replay.reading.records import Reading
from answerkey_tools.replay.reading.requests import REQUEST
from answerkey_tools.replay.reading.source import Source
from answerkey_tools.replay.reading.spellings import CLOCK, EPOCH

_URL = r'(?<![^\s"=])(?:/|https?://)[^\s"]*+'
_PLAIN_NUMBER = r'(?:\[|(?:.*? )?(?:ts|time|timestamp|msec)="?)?'  # where a number is the time
_ALONE = rf"(?=[^\]]*+\]?[^\]]*+$|(?!(?:.*?{ANOTHER}){{2}}))"  # the first branch only saves time
_SERVERS = r"(?i)\b(?:to|dst|upstream|backend|server)(?:[ :=]|: )[\d[]\S*+"
_ANYWHERE = rf"(?>{_URL}|.)*?"


def read(source: Source, ledger: Ledger) -> Reading:
    head, column = source.head[(skip := titles(source.head)) :], ledger.options.column
    start = _start(head, skip) if column is None else r"(?P<time>)(?=.*[^\s\"'`\[\]])"
    parts = [Field(name, partial(_of_request, name)) for name in REQUEST.groupindex]
    log = Log(start, groups("time") + parts)
    reading = log.reading(source, log.matches(head, is_chosen=True), ledger)
    if column is None:
        _ask_if_two_times(reading, source.head, ledger)
    return replace(reading, fields=_with_client(reading, source.head, ledger), is_sure=False)


def _start(head: list[str], skip: int) -> str:
    """The pattern for the spelling that most lines start with."""
    spelt = Counter(filter(None, map(_spelling, head)))
    if not spelt:
        for number, line in enumerate(head, skip + 1):
            if CLOCK.search(line) and (fault := spellings.fault_in(line)):
                raise InputError(f"{quote(line)} {fault}", number)
        raise InputError("no timestamps were found: a line needs one like 2026-03-01 10:00:00")
    before, time = spelt.most_common(1)[0][0]
    for number, line in enumerate(head, skip + 1):
        if (before, time) == (_ANYWHERE, EPOCH.pattern) and len(EPOCH.findall(line)) > 1:
            raise InputError("more than one number could be the time: give --column", number)
    return rf"{_ALONE}{before}(?P<time>{time})"


def _spelling(line: str) -> tuple[str, str] | None:
    """An identifier or a size can look like a time, so a number must be plainly one, or alone."""
    line = re.sub(_URL, " ", line)
    date, number = spellings.first_date(line), re.match(_PLAIN_NUMBER + EPOCH.pattern, line)
    if number and not (date and date.start() < number.end()):
        return _PLAIN_NUMBER, EPOCH.pattern
    if date:
        return _ANYWHERE, date.re.pattern
    return (_ANYWHERE, EPOCH.pattern) if EPOCH.search(line) else None


def _of_request(name: str, line: Line) -> str | None:
    found = REQUEST.search(line.string)
    return found[name] if found else None


def _ask_if_two_times(reading: Reading, head: list[str], ledger: Ledger) -> None:
    rests = (re.sub(_URL, " ", line.string[line.end() :]) for line in reading.sample)
    seconds = [found[0] if (found := spellings.first_date(rest)) else None for rest in rests]
    firsts, others = instants(reading.time.of(reading.sample)), instants(seconds)
    if len(set(others)) > 1 and not agree(firsts, others):
        line = reading.sample[0]
        columns = (_place(line.string, time or "") for time in (line["time"], seconds[0]))
        advice = "say which is the request's, with --column {} or --column {}".format(*columns)
        ledger.ask(f"each line has two times: {advice}", head.index(line.string) + 1)


def _with_client(reading: Reading, head: list[str], ledger: Ledger) -> Fields:
    """`ip` is a field with a client's name, or else the line's only address."""
    held = [line for line in reading.sample if _addresses(line)]
    if (named := reading.fields.find("ip")) and all(named.of(held)):
        return reading.fields
    listed = [field for field in reading.fields.listed if field.name != "ip"]
    options = ledger.options
    is_asked = "ip" in map(str.casefold, [*options.keys, *(c.field for c in options.where)])
    for line in reading.sample:
        if len(found := _addresses(line)) > 1:
            if not is_asked:
                return replace(reading.fields, listed=listed)
            keys = " or ".join(f"--key {_place(line.string, one)}" for one in found[:3])
            question = f"the line has several addresses: say which is the client's, with {keys}"
            ledger.ask(question, head.index(line.string) + 1)
    ip = Field("ip", lambda line: next(iter(_addresses(line)), None))
    return replace(reading.fields, listed=[*listed, ip])


def _addresses(line: Line) -> list[str]:
    """One after `client` stands alone, and one after `to` is no client. Quotes come last."""
    if len(every := lists_in(line.string)) < 2:
        return every
    bare = re.sub(_SERVERS, " ", words.unquoted(line.string))
    labelled = re.search(
        r"(?i)\b(?:client|from|src|remote|peer)(?:[ :=]|: )(\S++(?:, \S++)*)", bare
    )
    found = (labelled and lists_in(labelled[1])) or lists_in(bare) or every
    return list(dict.fromkeys(found))


def _place(line: str, text: str) -> str:
    """What names the text in the line: its pair's name, or the numbers of its words."""
    text = text.partition(", ")[0]
    if name := re.search(rf'([\w.@-]++)(?:=|": ?)"?{re.escape(text)}', line):
        return name[1]
    every = words.numbered(line)
    for size in (1, 2, 3):
        for at in range(len(every)):
            if text in " ".join(every[at : at + size]):
                return ",".join(str(at + 1 + more) for more in range(size))
    return "N"
