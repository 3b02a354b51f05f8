"""Files where a line is a request: one time alone, or a log's line with a time somewhere in it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from answerkey.errors import InputError, quote
from answerkey_tools.errors import CallError
from answerkey_tools.replay.reading import documents, fields, spellings
from answerkey_tools.replay.reading.addresses import client_in, placed_client
from answerkey_tools.replay.reading.fields import Field
from answerkey_tools.replay.reading.ledger import Ledger
from answerkey_tools.replay.reading.source import Source
from answerkey_tools.replay.reading.spellings import CLOCK, DATES, EPOCH, PADDING, Kind, kind_of

_EPOCH_NAME = "1772359200"
_EPOCH_FIRST = re.compile(rf"(?:\[|(?:.*? )?(?:ts|time|timestamp|msec)=\"?)?({EPOCH.pattern})")
_WORD = re.compile(r'"(?:[^"\\]|\\.)*+"?|\[[^\[\]]*+\]|\S+')
_REQUEST = re.compile(r'"(?P<method>[A-Z]++) (?P<path>[^\s"?]++)[^"]*+"(?: (?P<status>\d{3})\b)?')
_ACCESS = re.compile(r' - \S++ \[\d\d/[^\[\]]{17,30}\] "')
_NOT_A_TITLE = re.compile(rf'{CLOCK.pattern}|{EPOCH.pattern}|\] "|HTTP/\d|^\W*+\d[^ ]*+$')


def spelling_of(line: str) -> str | None:
    """The spelling of the line's first time. A number counts if it is plainly a time, or alone."""
    date, number = spellings.first_date(line), _EPOCH_FIRST.match(line)
    if date and not (number and DATES[date].search(line, 0, number.end()) is None):
        return date
    return _EPOCH_NAME if EPOCH.search(line) else None


def read_blank(source: Source, ledger: Ledger) -> str:
    """A file that starts with nothing, as a log does just after it is rotated."""
    for number, _ in _filled(source.lines(), ledger, set()):
        raise InputError("too many blank lines stand above this one: remove them", number)
    return ""


def read_times(source: Source, head: list[str], ledger: Ledger) -> str:
    """One time a line, perhaps under a header."""
    options = ledger.options
    if options.key is not None or options.where:
        raise CallError("the trace holds only times, so --key and --where have no field to read")
    wanted = (options.column or "1").strip().casefold()
    names = [line.strip(PADDING).casefold() for line in head]
    if wanted == "1":
        skip = _titles(head)
        # A title that holds a time is a title only if a header stands under it.
        for at, name in enumerate(names):
            if kind_of(name) is not Kind.TEXT:
                break
            skip = max(skip, at + 1) if fields.is_time_name(name) else skip
    elif wanted in names:
        skip = names.index(wanted) + 1
        if any(kind_of(name) in {Kind.STAMP, Kind.EPOCH} for name in names[:skip]):
            skip = _titles(head)
    else:
        raise InputError(f"no column is named {quote(wanted)}: the trace has only one column")
    ledger.titles(head[:skip])
    header = {line for line in head[:skip] if line.strip()}
    for numbers, block in source.blocks(skip):
        if numbers and not ledger.take_block(block, numbers):
            lines = _filled(zip(numbers, block.split("\n"), strict=False), ledger, header)
            ledger.take(lines, str, _field, str)
    return "one time a line"


def read_log(source: Source, head: list[str], ledger: Ledger) -> str:
    column, skip = ledger.options.column, _titles(head)
    votes = Counter(filter(None, map(spelling_of, head[skip:])))
    if column is not None:
        parts = list(map(_field, fields.parts_of(column)))
        time = parts[0] if len(parts) == 1 else fields.joined(*parts)
        if not any(map(time, head)):
            raise InputError(f"no column is named {quote(column)}: give a number, or no --column")
        wanted = told = f"field {quote(column)}"
    elif votes:
        name = votes.most_common(1)[0][0]
        time, wanted = partial(_first, DATES.get(name, EPOCH)), f"time like {name}"
        told = f"the first {wanted}"
        if name == _EPOCH_NAME:
            time = _number_in(head, skip)
    else:
        number, line = next(
            ((n, line) for n, line in enumerate(head, 1) if CLOCK.search(line)), (0, "")
        )
        if fault := spellings.fault_in(line):
            raise InputError(f"{quote(line)} {fault}", number)
        raise InputError("no timestamps were found: a line needs one like 2026-03-01 10:00:00")

    def lacks(line: str) -> str:
        if _is_two(line):
            return "the line holds a second request: it is two lines that lost a line break"
        return f"{quote(line)} {spellings.fault_in(line) or f'has no {wanted}'}"

    ledger.titles(head[:skip])
    if titles := [line for line in head[:skip] if line.strip(PADDING) and line[0] not in "#`"]:
        ledger.warn(f"{quote(titles[0])} stands above the first time, and counts as a header")
    ledger.take(_filled(source.lines(skip), ledger, set()), time, _field, lacks)
    return f"{told} in each line"


def _titles(head: list[str]) -> int:
    """How many lines at the top show no sign of a request."""
    for at, line in enumerate(head):
        is_data = _NOT_A_TITLE.search(line) or spellings.NO_VALUE.fullmatch(line.strip(PADDING))
        if (is_data and not line.startswith("# ")) or kind_of(line) is not Kind.TEXT:
            return at
    return len(head) if len(head) < 10 else 0


def _filled(
    lines: Iterable[tuple[int, str]], ledger: Ledger, header: set[str]
) -> Iterator[tuple[int, str]]:
    for number, line in lines:
        if not line.strip(PADDING):
            ledger.lines["blank"] += 1
        elif header and line in header:
            ledger.lines["headers"] += 1
        else:
            yield number, line


def _first(pattern: re.Pattern[str], line: str) -> str | None:
    found = pattern.search(line)
    return found[0] if found and not _is_two(line) else None


def _is_two(line: str) -> bool:
    """Whether two lines of an access log have lost the line break between them."""
    return line.count('] "') > 1 and len(_ACCESS.findall(line)) > 1


def _number_in(head: list[str], skip: int) -> Field[str]:
    """An identifier or a size can look like a time, so the time must be plain, or alone."""
    if 2 * sum(bool(_EPOCH_FIRST.match(line)) for line in head) > sum(map(bool, head[skip:])):
        return lambda line: found[1] if (found := _EPOCH_FIRST.match(line)) else None
    for number, line in enumerate(head[skip:], skip + 1):
        if len(EPOCH.findall(line)) > 1:
            raise InputError("more than one number could be the time: give --column", number)
    return partial(_first, EPOCH)


def _field(name: str) -> Field[str]:
    """A word by its number, `name=value`, a field of JSON in the line, or a part of a request."""
    if name.isdecimal() and len(name) < 9:
        return partial(_word, int(name))
    pair = re.compile(rf'(?:^|[\s,]){re.escape(name)}(?:=|: )("[^"]*+"|[^\s,]*+)')
    in_json, is_address = documents.value_at(tuple(name.split("."))), name.casefold() == "ip"
    in_request = name in _REQUEST.groupindex
    as_pair, as_json = f"{name}=", f'"{name.partition(".")[0]}"'

    def get(line: str) -> str | None:
        if as_json in line and (value := in_json(documents.parsed(line[line.find("{") :]))):
            return value
        if (as_pair in line or not is_address) and (found := pair.search(line)):
            return found[1].strip('"')
        if in_request and (found := _REQUEST.search(line)):
            return found[name]
        return client_in(line) if is_address else None

    return (lambda line: placed_client(line) or get(line)) if is_address else get


def _word(number: int, line: str) -> str | None:
    """Quotes and square brackets make one word of what they hold."""
    words: list[str] = _WORD.findall(line)
    return words[number - 1].strip('"[]') if 0 < number <= len(words) else None
