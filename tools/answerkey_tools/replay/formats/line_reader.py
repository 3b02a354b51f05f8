"""Reads a log whose lines fit format strings, which are the user's or a known format's."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from answerkey.quoting import quote
from answerkey_tools.replay.formats import words
from answerkey_tools.replay.formats.known import LineFormat
from answerkey_tools.replay.formats.line_pattern import LineFields, LinePattern
from answerkey_tools.replay.reading.line_counter import LineCounter
from answerkey_tools.replay.reading.records import RAW_TEXT, Batch, Cells, Records
from answerkey_tools.replay.reading.requests import REQUEST_HINT
from answerkey_tools.replay.reading.spellings import PADDING, holds_time
from answerkey_tools.replay.reading.trace_file import TraceFile

_LEVEL = r'[^"]{0,200}?\[(?:\w*:)?(?i:debug|info|notice|warn(?:ing)?|error|crit|alert|emerg)\]'
# This matches a server's own messages: the error logs of nginx and Apache, which may quote a
# request; any other line with a level and no request; and the start-up of nginx's container.
_MESSAGE = re.compile(
    rf"{_LEVEL}(?: \d+#\d+:| \[(?:pid|client) |(?!.*(?:{REQUEST_HINT.pattern})))|\S*\.sh: "
)
_DAMAGE_ONE_IN = 100  # If more requests do not fit, they are a second format rather than damage.
ParsedLines = list[tuple[int, LineFields]]


class LineReader:
    """Call `detect` first. `fallback` is the --format to advise for a request that does not fit."""

    def __init__(self, name: str, spec: LineFormat, counter: LineCounter, fallback: str) -> None:
        self._name = name
        self._format = spec
        self._counter = counter
        self._fallback = fallback
        self._patterns: list[LinePattern] = []
        self._headers: set[str] = set()
        self._unfit_requests = 0
        self._first_unfit = ("", 0)  # its reason and its line number

    def detect(self, lines: Sequence[str]) -> bool:
        """Says whether the format fits: some line, if the user chose it, or half the requests."""
        strings, patterns = self._format.strings, self._format.patterns
        for prefix in ("", self._format.prefix):
            self._patterns = [LinePattern(string, prefix, patterns) for string in strings]
            unfit = [line for line in lines if not self._fits_exactly(line)]
            fit = len(lines) - len(unfit)
            if fit and (self._counter.options.has_format or fit >= sum(map(_is_request, unfit))):
                return True
        return False

    def read(self, source: TraceFile) -> Records:
        headers = source.head[: source.header_count]
        self._counter.count_headers(headers)
        self._headers = set(headers)

        def batches(names: Sequence[str]) -> Iterator[Batch]:
            for numbers, block in source.blocks(source.header_count):
                yield self._parse_block(numbers, block, names)
            self.require_one_format()

        numbered = list(enumerate(source.head, 1))[source.header_count :]
        return self.make_records(self.parse_lines(numbered, count_others=False), batches)

    def make_records(
        self, sample: ParsedLines, batches: Callable[[Sequence[str]], Iterator[Batch]]
    ) -> Records:
        names = [name for _, row in sample for name in row if name not in {RAW_TEXT, "rest"}]
        names += [name for _, row in sample for name in words.pairs_in(row.get("rest", ""))]
        unseen = [name for pattern in self._patterns for name in pattern.names if name not in names]
        if self._counter.options.log_formats:  # The user has said that these fields may come.
            names += [name for name in unseen if name != "rest"]
            unseen = []
        for name, find in self._format.finders.items():
            if any(find(row[RAW_TEXT]) for _, row in sample):
                names.append(name)
        return Records(
            self._name,
            list(dict.fromkeys([*names, "line"])),
            lambda wanted: self.make_batch(sample, wanted),
            batches,
            unseen=unseen,
            time=self._format.time or self._patterns[0].time,
            time_format=self._patterns[0].time_format,
            are_requests=self._name != "logfmt",
            has_words=True,
            is_proxy=self._format.is_proxy,
        )

    def parse_lines(self, lines: Iterable[tuple[int, str]], count_others: bool) -> ParsedLines:
        rows = []
        for number, line in lines:
            if row := self._parse_line(line):
                rows.append((number, row))
            elif count_others:
                self._count_other(line, number)
        return rows

    def make_batch(self, rows: ParsedLines, names: Sequence[str]) -> Batch:
        columns = {name: [row.get(name) for _, row in rows] for name in self._sources(names)}
        return Batch([number for number, _ in rows], self._columns(columns, names))

    def require_one_format(self) -> None:
        """--skip-bad-lines is for damage, and must not lose the requests of a second format."""
        allowed = max(1, self._counter.lines["requests"] // _DAMAGE_ONE_IN)
        if self._unfit_requests > allowed and not self._counter.options.has_format:
            raise self._counter.error(*self._first_unfit)

    def _parse_block(self, numbers: range, block: str, names: Sequence[str]) -> Batch:
        first_line, default = block[: block.index("\n")], self._patterns[0]
        pattern = next((p for p in self._patterns if p.parse_line(first_line)), default)
        columns = pattern.parse_block(block, len(numbers), self._sources(names))
        if columns and pattern.time == default.time:
            return Batch(numbers, self._columns(columns, names))
        lines = zip(numbers, block.split("\n"), strict=False)
        return self.make_batch(self.parse_lines(lines, count_others=True), names)

    def _sources(self, names: Sequence[str]) -> set[str]:
        """Returns the variables that these fields are read from."""
        variables = {RAW_TEXT, *(name for pattern in self._patterns for name in pattern.names)}
        return {RAW_TEXT, *(name if name in variables else "rest" for name in names)}

    def _columns(self, variables: dict[str, Cells], names: Sequence[str]) -> dict[str, Cells]:
        """Returns each field's cells: a variable, the line, a finder's result, a word or a pair."""
        lines = variables[RAW_TEXT]
        columns = {}
        for name in names:
            if name in variables or name == "line":
                columns[name] = variables.get(name, lines)
            elif find := self._format.finders.get(name):
                columns[name] = [find(line or "") for line in lines]
            elif name.isdecimal():
                columns[name] = [words.word_at(int(name), line or "") for line in lines]
            else:
                columns[name] = [words.pairs_in(rest or "").get(name) for rest in variables["rest"]]
        return columns

    def _fits_exactly(self, line: str) -> bool:
        row = self._parse_line(line)
        return bool(row and self._format.confirms_format(row))

    def _parse_line(self, line: str) -> LineFields | None:
        for pattern in self._patterns:
            if row := pattern.parse_line(line):
                if pattern.time and self._patterns[0].time:  # Each may name its time differently.
                    row[self._patterns[0].time] = row[pattern.time]
                return row
        return None

    def _count_other(self, line: str, number: int) -> None:
        """Accounts for a line that does not fit."""
        counter, non_requests = self._counter, self._format.non_requests
        reason = f"{quote(line, 120)} does not fit {self._name}"
        may_be_request = bool(REQUEST_HINT.search(line)) or holds_time(line)
        if not line.strip(PADDING):
            counter.lines["blank"] += 1
        elif line in self._headers:
            counter.lines["headers"] += 1
        elif (non_requests and re.search(non_requests, line)) or _MESSAGE.match(line):
            counter.count_non_request(line, number)
        elif any(condition.rules_out(line, may_be_request) for condition in counter.options.where):
            counter.lines["filtered"] += 1
        elif REQUEST_HINT.search(line):
            reason += f": give --log-format for each form of line, or --format {self._fallback}"
            if not self._unfit_requests:
                self._first_unfit = reason, number
            self._unfit_requests += 1
            counter.refuse(reason, number)
        else:
            counter.refuse(reason, number)


def _is_request(line: str) -> bool:
    """Says whether a line that does not fit may be a request in another format."""
    return bool(REQUEST_HINT.search(line) and not _MESSAGE.match(line))
