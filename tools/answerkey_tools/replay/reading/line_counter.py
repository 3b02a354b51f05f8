"""Accounts for every line of the files: a request, a header, filtered, skipped or blank."""

from collections import Counter
from collections.abc import Sequence

from answerkey.amounts import counted
from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.replay.reading.conditions import Condition
from answerkey_tools.replay.reading.options import Options

_SKIP_ADVICE = " (--skip-bad-lines leaves such lines out)"


class LineCounter:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.file = ""
        self.record_noun = "line"  # A JSON document numbers its entries instead.
        self.lines = dict.fromkeys(["requests", "headers", "filtered", "skipped", "blank"], 0)
        self.filtered_by = Counter[Condition]()
        self.fields_seen: set[str] = set()  # Some record has had each of these fields of --where.
        self._faults: list[tuple[int, str, bool]] = []
        self._non_requests = 0
        self._first_non_request = self._first_skipped = ""

    @property
    def place_prefix(self) -> str:
        """Returns the words that stand before a line's number in a message."""
        return f"{self.file}, {self.record_noun} "

    def count_headers(self, lines: Sequence[str]) -> None:
        for line in lines:
            self.lines["headers" if line.strip() else "blank"] += 1

    def count_non_request(self, line: str, number: int) -> None:
        """Counts a line that its format knows is not a request."""
        self.lines["filtered"] += 1
        self._non_requests += 1
        if not self._first_non_request:
            self._first_non_request = f"{self.place_prefix}{number}: {quote(line, 60)}"

    def refuse(self, reason: str, number: int, advise_skipping: bool = True) -> None:
        """Records a bad line for `flush`, since an earlier line of the batch may prove bad too."""
        self._faults.append((number, reason, advise_skipping))
        if len(self._faults) > 9999:
            self.flush()

    def flush(self) -> None:
        """Raises for the first refused line, or else counts them all as skipped."""
        if not self._faults:
            return
        number, reason, advise_skipping = min(self._faults)
        if not self.options.skip_bad_lines:
            raise self.error(reason + _SKIP_ADVICE if advise_skipping else reason, number)
        self.lines["skipped"] += len(self._faults)
        self._first_skipped = self._first_skipped or f"{self.place_prefix}{number}: {reason}"
        self._faults.clear()

    def warnings(self) -> list[str]:
        warnings = []
        if self._non_requests:
            others = f"left out {counted(self._non_requests, 'line')} with no request"
            warnings.append(f"{others}; the first is {self._first_non_request}")
        if self.lines["skipped"]:
            skipped = f"skipped {counted(self.lines['skipped'], 'line')}"
            warnings.append(f"{skipped}; the first is {self._first_skipped}")
        return warnings

    def require_requests(self) -> None:
        """Refuses a --where on a field that no record has, and a trace with no request."""
        for condition in self.filtered_by:
            was_tested = self.lines["requests"] or self.filtered_by.total()
            if was_tested and condition.field not in self.fields_seen:
                fault = f"no request has a field {quote(condition.field)}"
                raise InputError(f"{fault}: check --where, or name the fields with --log-format")
        if self.lines["requests"]:
            return
        if self.lines["skipped"]:
            raise InputError(f"no line could be read; the first is {self._first_skipped}")
        if self.lines["filtered"]:
            raise InputError("no request matches --where: check its field, its sign and its value")
        if self.lines["headers"]:
            raise InputError("the trace has a header but no timestamps")
        raise InputError("the trace is empty: give one timestamp a line")

    def error(self, reason: str, number: int) -> InputError:
        if self.record_noun == "line":
            return InputError(reason, number)
        return InputError(f"{self.record_noun} {number}: {reason}")
