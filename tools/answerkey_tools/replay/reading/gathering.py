"""Gathers the times, clients and paths of all the files, a batch and a field at a time."""

import re
from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

from answerkey.errors import counted, quote
from answerkey_tools.errors import CallError
from answerkey_tools.replay.reading import clients, doubts, timing
from answerkey_tools.replay.reading.addresses import Proxies, address
from answerkey_tools.replay.reading.clients import NO_KEY, Clients, Paths, TooManyKeysError
from answerkey_tools.replay.reading.clock import Clock
from answerkey_tools.replay.reading.fields import Field, Record, either, letters, means
from answerkey_tools.replay.reading.ledger import Ledger
from answerkey_tools.replay.reading.options import Condition
from answerkey_tools.replay.reading.records import Batch, Reading
from answerkey_tools.replay.reading.repeats import Repeats
from answerkey_tools.replay.reading.spread import Spread
from answerkey_tools.replay.stamps import BY_LENGTH
from answerkey_tools.replay.units import SECOND

_HOUR = 3600 * SECOND
_RECENT = range(15 * 10**17, 20 * 10**17)  # 2017 to 2033
_Test = tuple[Condition, Field, Callable[[str | None], bool]]


@dataclass
class Origin:
    """Where the values of a --key or a --where came from."""

    proxies: Proxies
    fields: dict[str, None] = field(default_factory=dict)
    is_address: bool = False
    is_forwarded: bool = False  # it is not the address that the request came from
    is_seen: bool = False


class Gathering:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.options = ledger, ledger.options
        self.times, self.spread, self.paths = array("q"), Spread(), Paths()
        keys = self.options.keys or ("ip",) * self.options.profile
        self.clients = {name: Clients() for name in keys}
        names = [*keys, *(condition.field for condition in self.options.where)]
        self.origins = {name: Origin(Proxies(self.options.proxies)) for name in names}
        self._clock, self._seconds = Clock(0), Clock(SECOND)
        self._repeats, self._ends = Repeats(ledger), ["", ""]

    def take(self, reading: Reading) -> Field | None:
        """Returns the field of the durations that were subtracted."""
        time, options, ledger = reading.time, self.options, self.ledger
        is_epoch = time.is_epoch or (letters(time.name) == "msec" and not options.unit)
        self._clock = Clock(BY_LENGTH if is_epoch else options.unit, self._clock.reader.kinds)
        duration = timing.duration(reading.fields, time, reading.sample, options)
        keys = [self._key(reading, name) for name in self.clients]
        tests = [self._test(reading, condition) for condition in options.where]
        path, is_first = options.profile and reading.fields.find("path"), True
        for batch in reading.batches:
            for condition, tested, holds in tests:
                cells = tested.of(batch.records)
                self.origins[condition.field].is_seen |= cells.count(None) < len(cells)
                ledger.lines["filtered"] += batch.keep(map(holds, cells))
            times, columns = self._read(batch, reading, keys)
            if not times:
                continue
            if is_first:
                is_first = False
                doubts.check(reading, batch, times, ledger)
            self._repeats.see(batch, times, reading.text)
            self._keep_clients(batch, keys, columns)
            if duration:
                self._take_off(duration, times, batch, time)
            self._keep_times(batch, times)
            if path:
                self.paths.add(path.of(batch.records))
        ledger.settle()
        return duration

    def check(self) -> None:
        self.ledger.check()
        for condition in self.options.where:
            if not self.origins[condition.field].is_seen:
                raise CallError(f"no request has a field {quote(condition.field)}: check --where")

    def warnings(self) -> list[str]:
        found, spread = self.ledger.warnings(), self.spread
        gaps = {"before": spread.second - spread.first, "after": spread.last - spread.second_last}
        usual = max(_HOUR, spread.second_last - spread.second)
        for (side, gap), place in zip(gaps.items(), self._ends, strict=True):
            if len(self.times) > 3 and gap > usual:
                days, hours = divmod(gap // _HOUR, 24)
                far = counted(days, "day") if days else counted(hours, "hour")
                found.append(f"{place}: its time lies {far} {side} all the others: check the line")
        if len(self.times) > 99 and spread.first == spread.last:
            found.append("every request has the same time: check --column")
        larger = [step for step in (10**3, 10**6, 10**9) if 0 < self.options.unit * step <= 10**9]
        if any(spread.last * step in _RECENT for step in larger):
            found.append("the times lie in 1970, but a larger unit makes them recent: check --unit")
        if self.paths.lost:
            found.append(f"there are so many paths that a count may be {self.paths.lost} short")
        keyless = (name for name in self.options.keys if [*self.clients[name]] == [NO_KEY])
        return found + [f"no line has a client in {quote(name)}: check --key" for name in keyless]

    def _field(self, reading: Reading, name: str) -> Field:
        origin, peer = self.origins[name], clients.peer_of(reading.fields)
        found = clients.resolved(reading.fields, name, self.options, origin.proxies)
        origin.fields[found.name] = None
        own, peers = (
            [Proxies(()).client(one.trim(cell or "")) for cell in one.of(reading.sample)]
            for one in (found, peer or found)
        )
        is_address = all(map(address, set(own) - {"", NO_KEY})) and any(map(address, own))
        origin.is_address |= is_address and not clients.is_servers(name)
        origin.is_forwarded |= reading.is_proxy or means(found.name, "forwarded") or own != peers
        return found

    def _key(self, reading: Reading, name: str) -> Field:
        if self.options.keys:
            return self._field(reading, name)
        nobody = Field(name, lambda _: NO_KEY)  # a profile does without clients
        return either(self._field(reading, name), nobody) if reading.fields.find(name) else nobody

    def _test(self, reading: Reading, condition: Condition) -> _Test:
        tested = self._field(reading, condition.field)
        return condition, tested, clients.test_of(condition, tested)

    def _read(
        self, batch: Batch, reading: Reading, keys: list[Field]
    ) -> tuple[memoryview | None, list[list[str]]]:
        """The times and the keys. Records that lack one are refused, and leave the batch."""
        cells = reading.time.of(batch.records)
        columns = [key.of(batch.records) for key in keys]
        is_whole = all(cells) and all(all(column) or None not in column for column in columns)
        times = self._clock.all(cast("list[str]", cells)) if is_whole else None
        if times is None and batch.records:
            numbered = zip(batch.numbers, batch.records, strict=True)
            batch.keep([self._is_sound(*pair, reading, keys) for pair in numbered])
            return self._read(batch, reading, keys)
        self.ledger.settle()
        return times, cast("list[list[str]]", columns)

    def _is_sound(self, number: int, record: Record, reading: Reading, keys: list[Field]) -> bool:
        if not (cell := reading.time.get(record)):
            self.ledger.refuse(reading.lacks, number)
        elif lacking := [key.name for key in keys if key.get(record) is None]:
            self.ledger.refuse(f"the request has no {quote(lacking[0])}: check --key", number)
        elif self._clock.one(cell) is None:
            reason, is_alone = self._clock.fault(cell)
            self.ledger.refuse(reason, number, is_alone)
        else:
            return True
        return False

    def _keep_clients(self, batch: Batch, keys: list[Field], columns: list[list[str]]) -> None:
        for known, key, cells in zip(self.clients.values(), keys, columns, strict=True):
            try:
                known.add(key, cells)
            except TooManyKeysError as error:
                limit = f"{clients.MAX_KEYS:,} different keys, or {clients.MAX_KEY_TEXT >> 20} MiB"
                reason = (
                    f"the trace is past the limit of {limit} of them: check --key, or use --where"
                )
                number = batch.numbers[cells.index(error.args[0])]
                raise self.ledger.error(reason, number) from None

    def _take_off(self, duration: Field, times: memoryview, batch: Batch, time: Field) -> None:
        """From whole seconds, only whole seconds are taken, since a fraction would be made up."""
        step = 1 if re.search(r"\d[.,]\d|\d{13}", time.get(batch.records[0]) or "") else SECOND
        for at, cell in enumerate(duration.of(batch.records)):
            taken = self._seconds.one(cell or "") or 0
            times[at] = max(0, times[at] - (taken + step // 2) // step * step)

    def _keep_times(self, batch: Batch, times: memoryview) -> None:
        for end, at in enumerate(self.spread.add(times)):
            if at >= 0:
                self._ends[end] = self.ledger.place(batch.numbers[at])
        self.times.frombytes(times.cast("B"))
        self.ledger.lines["requests"] += len(times)
