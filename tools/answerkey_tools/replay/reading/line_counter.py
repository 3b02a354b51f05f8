"""Accounts for every line of the files: a request, a header, filtered, skipped or blank."""

from collections.abc import Sequence

from answerkey.amounts import counted
from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.replay.reading.options import Options

_SKIP_ADVICE = " (--skip-bad-lines leaves such lines out)"


class LineCounter:
    def __init__(self, options: Options) -> None:
        self.options, self.file = options, ""
        self.numbered = "line"  # a JSON document numbers its entries instead
        self.lines = dict.fromkeys(["requests", "headers", "filtered", "skipped", "blank"], 0)
        self._faults = list[tuple[int, str, bool]]()
        self._others, self._first_other, self._first_skipped = 0, "", ""

    def count_headers(self, lines: Sequence[str]) -> None:
        for line in lines:
            self.lines["headers" if line.strip() else "blank"] += 1

    def leave_out(self, line: str, number: int) -> None:
        """Counts a line that its format knows is not a request."""
        self.lines["filtered"] += 1
        self._others += 1
        self._first_other = self._first_other or f"{self.place(number)}: {quote(line, 60)}"

    def refuse(self, reason: str, number: int, advises_skipping: bool = True) -> None:
        """Takes effect in `flush`, since an earlier line of the batch may prove bad too."""
        self._faults.append((number, reason, advises_skipping))
        if len(self._faults) > 9999:
            self.flush()

    def flush(self) -> None:
        """Raises for the first refused line, or else counts them all as skipped."""
        if not self._faults:
            return
        number, reason, advises_skipping = min(self._faults)
        if not self.options.skip_bad_lines:
            raise self.error(reason + _SKIP_ADVICE if advises_skipping else reason, number)
        self.lines["skipped"] += len(self._faults)
        self._first_skipped = self._first_skipped or f"{self.place(number)}: {reason}"
        self._faults.clear()

    def warnings(self) -> list[str]:
        found = []
        if self._others:
            others = f"left out {counted(self._others, 'line')} with no request"
            found.append(f"{others}; the first is {self._first_other}")
        if skipped := self.lines["skipped"]:
            found.append(f"skipped {counted(skipped, 'line')}; the first is {self._first_skipped}")
        return found

    def require_requests(self) -> None:
        """Refuses a trace with no request, and says where its lines went."""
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
        if self.numbered == "line":
            return InputError(reason, number)
        return InputError(f"{self.numbered} {number}: {reason}")

    def place(self, number: int | str) -> str:
        return f"{self.file}, {self.numbered} {number}"
