"""The W3C logs of IIS and CloudFront, where each `#Fields:` line names the cells under it."""

from collections.abc import Iterator
from itertools import chain, islice

from answerkey_tools.replay.formats import documents
from answerkey_tools.replay.formats.table import is_one_row
from answerkey_tools.replay.reading.ledger import Ledger
from answerkey_tools.replay.reading.records import Reading
from answerkey_tools.replay.reading.source import Source
from answerkey_tools.replay.reading.spellings import CLOCK

_FIELDS = "#Fields:"


def read(source: Source, ledger: Ledger) -> Reading | None:
    if not any(line.startswith(_FIELDS) for line in source.head):
        return None
    rows = _rows(source, ledger)
    first = list(islice(rows, ledger.options.sample))
    return documents.of_objects(chain(first, rows), [row for _, row in first], ledger)


def _rows(source: Source, ledger: Ledger) -> Iterator[tuple[int, dict[str, str]]]:
    names: list[str] = []
    for number, line in source.lines():
        cells = line.split("\t") if "\t" in line else line.split()
        if not line.strip():
            ledger.lines["blank"] += 1
        elif line[0] == "#" or not (names or CLOCK.search(line)):
            names = line.removeprefix(_FIELDS).split() if line.startswith(_FIELDS) else names
            ledger.lines["headers"] += 1
        elif not names:
            ledger.refuse(f"the row stands above the first {_FIELDS} line", number)
        elif len(cells) < len(names):
            ledger.refuse(f"the row has fewer cells than {_FIELDS} names: it is cut off", number)
        elif is_one_row(
            cells, len(names), names.index("time") if "time" in names else 0, number, ledger
        ):
            yield number, {name: cell.strip(' "') for name, cell in zip(names, cells, strict=False)}
