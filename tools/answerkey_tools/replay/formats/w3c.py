"""Reads the W3C logs of IIS and CloudFront, where each `#Fields:` line names the cells under it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from operator import methodcaller

from answerkey_tools.replay.formats.table import TOO_MANY_CELLS
from answerkey_tools.replay.reading.records import RAW_TEXT, Records, from_rows
from answerkey_tools.replay.reading.spellings import CLOCK
from answerkey_tools.replay.reading.trace_file import TraceFile

_FIELDS = "#Fields:"


def read(source: TraceFile) -> Records | None:
    if not any(line.startswith(_FIELDS) for line in source.head):
        return None
    return replace(from_rows("w3c", _read_rows(source), dict.keys, _getter), are_requests=True)


def _getter(name: str) -> Callable[[dict[str, str]], str | None]:
    return (lambda row: " ".join(row.values())) if name == RAW_TEXT else methodcaller("get", name)


def _read_rows(source: TraceFile) -> Iterator[tuple[int, dict[str, str]]]:
    counter = source.counter
    names: list[str] = []
    for number, line in source.lines():
        cells = line.split("\t") if "\t" in line else line.split()
        if not line.strip():
            counter.lines["blank"] += 1
        elif line[0] == "#" or not (names or CLOCK.search(line)):
            if line.startswith(_FIELDS):
                names = line.removeprefix(_FIELDS).split()
            counter.lines["headers"] += 1
        elif not names:
            counter.refuse(f"the row stands above the first {_FIELDS} line", number)
        elif len(cells) < len(names):
            counter.refuse(f"the row has fewer cells than {_FIELDS} names: it is cut off", number)
        elif any(cells[len(names) :]):
            counter.refuse(TOO_MANY_CELLS, number)
        else:
            yield number, {name: cell.strip(' "') for name, cell in zip(names, cells, strict=False)}
