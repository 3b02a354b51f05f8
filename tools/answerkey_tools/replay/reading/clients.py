"""Numbers the clients and counts the paths, in bounded memory."""

from array import array
from collections.abc import Callable
from functools import partial
from heapq import nlargest
from operator import itemgetter

from answerkey import buffers
from answerkey_tools.replay import arrays
from answerkey_tools.replay.reading import requests
from answerkey_tools.replay.reading.addresses import NO_KEY, PLAIN_IPV4
from answerkey_tools.replay.reading.fields import Field
from answerkey_tools.replay.reading.records import Cells

MAX_KEYS, MAX_KEY_TEXT = 1_000_000, 64 << 20
MAX_PATHS = 100_000
_CACHE_SIZE = 1 << 18


class TooManyKeysError(Exception):
    """The error's argument is the cell that went past the limit."""

    def __str__(self) -> str:
        limit = f"{MAX_KEYS:,} different keys, or {MAX_KEY_TEXT >> 20} MiB of them"
        return f"the trace is past the limit of {limit}: check --key, or use --where"


class ClientIndex:
    """`numbers` has each client's number by name, and `indexes` has each request's client."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.indexes = array("i")
        self._cache = buffers.int64s(_CACHE_SIZE)
        self._text_length = 0

    def add(self, key: Field | None, cells: Cells) -> None:
        number_of = partial(self._number, key.normalise if key else str)
        self.indexes.frombytes(arrays.number_cells(cells, self._cache, number_of).cast("B"))

    def _number(self, normalise: Callable[[str], str], cell: str | None) -> int:
        name = cell if cell and PLAIN_IPV4.fullmatch(cell) else normalise(cell or "") or NO_KEY
        if name not in self.numbers:
            self._text_length += len(name)
            if len(self.numbers) == MAX_KEYS or self._text_length > MAX_KEY_TEXT:
                raise TooManyKeysError(cell)
        return self.numbers.setdefault(name, len(self.numbers))


class PathCounter:
    """Forgets the rarest paths when it is full, so a count may be short by up to `short_by`."""

    def __init__(self) -> None:
        self.short_by = 0
        self._reset([])

    def add(self, cells: Cells) -> None:
        numbers = arrays.number_cells(cells, self._cache, self._number)
        arrays.tally(numbers, memoryview(self._counts))
        if len(self._numbers) > MAX_PATHS:
            kept = self.busiest(MAX_PATHS // 2)
            self.short_by += kept[-1][1]
            self._reset(kept)

    def busiest(self, count: int) -> list[tuple[str, int]]:
        pairs = zip(self._numbers, self._counts, strict=True)
        return nlargest(count, (pair for pair in pairs if pair[0] != NO_KEY), key=itemgetter(1))

    def _reset(self, counts: list[tuple[str, int]]) -> None:
        self._numbers = {path: number for number, (path, _) in enumerate(counts)}
        self._counts = array("q", [count for _, count in counts])
        self._cache = buffers.int64s(_CACHE_SIZE)

    def _number(self, cell: str | None) -> int:
        path = requests.normalise_path(cell or NO_KEY)[:200]
        if path not in self._numbers:
            self._counts.append(0)
        return self._numbers.setdefault(path, len(self._numbers))
