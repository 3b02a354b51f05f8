"""Numbers the clients and counts the paths, in bounded memory."""

from array import array
from collections import Counter

from answerkey_tools.replay.reading import requests
from answerkey_tools.replay.reading.addresses import PLAIN
from answerkey_tools.replay.reading.fields import Field
from answerkey_tools.replay.reading.origins import NO_KEY

MAX_KEYS, MAX_KEY_TEXT = 1_000_000, 64 << 20
MAX_PATHS = 100_000


class TooManyKeysError(Exception):
    pass


class Clients(dict[str, int]):
    """Gives each client a number. Only a new or an odd spelling costs a call."""

    def __init__(self) -> None:
        self.of = array("i")  # each request's client
        self._trim, self._text = Field.trim, 0

    def add(self, field: Field, cells: list[str]) -> None:
        self._trim = field.trim
        self.of.fromlist(list(map(self.__getitem__, cells)))

    def __missing__(self, cell: str) -> int:
        name = cell if PLAIN.fullmatch(cell) else self._trim(cell) or NO_KEY
        if name not in self:
            self._text += len(name)
            if len(self) == MAX_KEYS or self._text > MAX_KEY_TEXT:
                raise TooManyKeysError(cell)
            self[name] = len(self)
        return self[name]


class Paths:
    """`lost` is the most that any count can fall short by."""

    def __init__(self) -> None:
        self.counts, self.lost = Counter[str](), 0

    def add(self, cells: list[str | None]) -> None:
        for cell, count in Counter(filter(None, cells)).items():
            self.counts[requests.normalised(cell)[:200]] += count
        if len(self.counts) > MAX_PATHS:
            kept = self.counts.most_common(MAX_PATHS // 2)
            self.counts, self.lost = Counter(dict(kept)), self.lost + kept[-1][1]
