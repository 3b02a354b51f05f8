"""Turns a file into `Records`, in the format that the user gave, or else the first that fits.

`w3c`, `json_records` and `table` read structured files. `line_reader` reads logs by a format
string, which is the user's or is in `known`. `shippers` finds such logs inside structured files.
"""

from collections.abc import Iterator

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.replay.formats import json_records, known, shippers, table, w3c
from answerkey_tools.replay.formats.line_reader import LineReader
from answerkey_tools.replay.reading import spellings
from answerkey_tools.replay.reading.fields import Fields
from answerkey_tools.replay.reading.records import Records
from answerkey_tools.replay.reading.trace_file import TraceFile

# Each reader returns None, and counts no lines, if the file's first lines do not fit.
_STRUCTURED = {"w3c": w3c.read, "json": json_records.read, "table": table.read}
FORMATS = [*known.SERVERS, *_STRUCTURED, *known.GENERAL]
ALIASES = {"nginx": "combined", "apache": "combined", "common": "combined", "csv": "table"}
ALIASES |= {"elb": "alb", "istio": "envoy", "iis": "w3c", "cloudfront": "w3c"}


def read(source: TraceFile) -> Records:
    options = source.options
    lines = source.head[source.header_count :]
    # The servers' patterns are slow to compile, and no known format has a line without a space.
    if options.has_format or any(" " in line for line in lines):
        for reader in _server_readers(source, "lines"):
            if reader.detect(lines):
                return reader.read(source)
    if records := _read_structured(source):
        return records
    for name, line_format in known.GENERAL.items():
        if options.format == name or (name != "lines" and not options.has_format):
            reader = LineReader(name, line_format, source.counter, "lines")
            if reader.detect(lines):
                return reader.read(source)
    raise _no_format_error(source)


def _server_readers(source: TraceFile, fallback: str) -> Iterator[LineReader]:
    formats = known.SERVERS
    if source.options.log_formats:
        formats = {known.USER_FORMAT: known.LineFormat(list(source.options.log_formats))}
    for name, line_format in formats.items():
        if source.options.format in {None, name}:
            yield LineReader(name, line_format, source.counter, fallback)


def _read_structured(source: TraceFile) -> Records | None:
    options = source.options
    if options.format in _STRUCTURED:
        return _STRUCTURED[options.format](source)
    if options.format in known.GENERAL:
        return None
    outer = next(filter(None, (read(source) for read in _STRUCTURED.values())), None)
    # If a shipper has parsed each request itself, its message only quotes the line.
    if outer and (options.has_format or not Fields(outer).find("method")):
        for message, lines in shippers.sample_messages(outer).items():
            for reader in _server_readers(source, outer.format):
                if reader.detect(lines):
                    return shippers.unwrap(outer, message, reader)
    return None if options.has_format else outer


def _no_format_error(source: TraceFile) -> InputError:
    options = source.options
    filled = [(number, line) for number, line in enumerate(source.head, 1) if line.strip()]
    number, line = next((pair for pair in filled if pair[0] > source.header_count), filled[0])
    if options.has_format:
        flag = f"--format {options.format}" if options.format else "--log-format"
        return InputError(f"{quote(line, 300)} does not fit {flag}, nor do the next lines", number)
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
