"""Notices requests that are given twice, as in a log and its copy, or in two that overlap."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from answerkey_tools.replay.reading.fields import Record
from answerkey_tools.replay.reading.ledger import Ledger
from answerkey_tools.replay.reading.records import Batch

_RUN, _KEPT = 20, 200


class _Run(NamedTuple):
    file: str
    place: str
    times: bytes
    texts: list[str]


class Repeats:
    """Keeps the first and the last requests of each file, and looks for them in all that follow."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._runs = ledger, deque[_Run](maxlen=_KEPT)
        self._last: _Run | None = None
        self._told: set[tuple[str, str]] = set()

    def see(self, batch: Batch, times: memoryview, text: Callable[[Record], str]) -> None:
        ledger, size = self._ledger, min(_RUN, max(2, len(times) // 2))

        def run_at(start: int) -> _Run:
            texts = list(map(text, batch.records[start : start + size]))
            place = ledger.place(batch.numbers[start])
            return _Run(ledger.file, place, times[start : start + size].tobytes(), texts)

        if not self._last or self._last.file != ledger.file:
            # One client may send equal lines within a second, so start where a second ends.
            change = next((at for at, time in enumerate(times) if time != times[0]), 0)
            self._runs += filter(None, [self._last, run_at(max(0, change - size // 2))])
        self._last, packed = run_at(max(0, len(times) - size)), times.tobytes()
        for run in self._runs:
            if (run.file, ledger.file) in self._told or not _is_telling(run, ledger.file):
                continue
            at = packed.find(run.times)
            while at >= 0:
                place = ledger.place(batch.numbers[at // 8])
                texts = map(text, batch.records[at // 8 : at // 8 + len(run.texts)])
                if place != run.place and list(texts) == run.texts:
                    self._told.add((run.file, ledger.file))
                    twice = f"its requests from {place.rpartition(', ')[2]} repeat those from"
                    ledger.warn(f"{twice} {run.place}, and count twice: give them once")
                    break
                at = packed.find(run.times, at + 8)


def _is_telling(run: _Run, file: str) -> bool:
    """Whether the run could not come again by chance."""
    if run.file == file:
        return len(set(run.texts)) > 2 and run.times[:8] != run.times[-8:]
    return len(set(run.texts)) > 1
