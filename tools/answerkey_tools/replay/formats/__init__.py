"""Chooses a file's format: the one that the user gave, or else the first that fits exactly."""

from collections.abc import Iterator

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.replay.formats import json_records, known, shippers, table, w3c
from answerkey_tools.replay.formats.line_reader import LineReader
from answerkey_tools.replay.reading import spellings
from answerkey_tools.replay.reading.fields import Fields
from answerkey_tools.replay.reading.line_counter import LineCounter
from answerkey_tools.replay.reading.records import Records
from answerkey_tools.replay.reading.trace_file import TraceFile

# Each returns None, and has counted nothing, if the file's first lines do not fit.
_STRUCTURED = {"w3c": w3c.read, "json": json_records.read, "table": table.read}
FORMATS = [*known.SERVERS, *_STRUCTURED, *known.GENERAL]
ALIASES = {"nginx": "combined", "apache": "combined", "common": "combined", "csv": "table"}
ALIASES |= {"elb": "alb", "istio": "envoy", "iis": "w3c", "cloudfront": "w3c"}


def read(source: TraceFile) -> Records:
    counter, options = source.counter, source.counter.options
    lines = source.head[source.titles :]
    # Compiling the servers' patterns takes a while, and each of their lines has a space.
    may_be_log = options.has_format or any(" " in line for line in lines)
    for reader in _servers(counter, "lines") if may_be_log else ():
        if reader.fits(lines):
            return reader.read(source)
    if options.format in _STRUCTURED:
        records = _STRUCTURED[options.format](source)
    elif options.format not in known.GENERAL:
        records = next(filter(None, (read(source) for read in _STRUCTURED.values())), None)
        records = records and _unwrapped(records, counter)
    else:
        records = None
    if records:
        return records
    for name, form in known.GENERAL.items():
        is_tried = options.format == name or (name != "lines" and not options.has_format)
        if is_tried and (reader := LineReader(name, form, counter, "lines")).fits(lines):
            return reader.read(source)
    raise _no_format(source)


def _servers(counter: LineCounter, fallback: str) -> Iterator[LineReader]:
    options = counter.options
    if options.log_formats:
        yield LineReader(
            "--log-format", known.LineFormat([*options.log_formats]), counter, fallback
        )
        return
    for name, form in known.SERVERS.items():
        if options.format in {None, name}:
            yield LineReader(name, form, counter, fallback)


def _unwrapped(outer: Records, counter: LineCounter) -> Records | None:
    """Where a shipper has parsed each request itself, its message only quotes the line."""
    if counter.options.has_format or not Fields(outer).find("method"):
        for message, texts in shippers.messages_in(outer).items():
            for reader in _servers(counter, outer.format):
                if reader.fits(texts):
                    return shippers.unwrapped(outer, message, reader)
    return None if counter.options.has_format else outer


def _no_format(source: TraceFile) -> InputError:
    options = source.counter.options
    filled = [(number, line) for number, line in enumerate(source.head, 1) if line.strip()]
    number, line = next((one for one in filled if one[0] > source.titles), filled[0])
    if options.has_format:
        given = f"--format {options.format}" if options.format else "--log-format"
        return InputError(f"{quote(line, 300)} does not fit {given}, nor do the next lines", number)
    if not any(char.isdigit() for _, text in filled for char in text):
        return InputError("the trace has no timestamps")
    if not spellings.holds_time(line) and (fault := spellings.find_fault(line)):
        return InputError(f"{quote(line, 300)} {fault}, or give --log-format", number)
    return InputError(
        f"{quote(line, 300)} is in no known format: give nginx's log_format or Apache's LogFormat "
        "as --log-format; or give --format lines, which takes each line as a request at its first "
        "timestamp, with --where 'line~TEXT' if only some lines are requests",
        number,
    )
