"""Reads a log whose lines fit format strings, be they the user's or a known format's."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress
from operator import not_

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
# The error logs of nginx and Apache may quote a request. Another message with a level may not.
# nginx's container starts with the words of its shell scripts.
_MESSAGE = re.compile(
    rf"{_LEVEL}(?: \d+#\d+:| \[(?:pid|client) |(?!.*(?:{REQUEST_HINT.pattern})))|\S*\.sh: "
)
_DAMAGED = 100  # if more than one request in so many does not fit, they have a form of their own
ParsedLines = list[tuple[int, LineFields]]


class LineReader:
    """`fallback` is the format that takes every line as a request, which a refusal names."""

    def __init__(self, name: str, form: LineFormat, counter: LineCounter, fallback: str) -> None:
        self._name, self._form, self._counter, self._fallback = name, form, counter, fallback
        self._patterns, self._titles = list[LinePattern](), set[str]()
        self._unfit_requests, self._first_unfit = 0, (0, "")

    def fits(self, lines: Sequence[str]) -> bool:
        """A format that the user did not choose fits only if no more requests have other forms."""
        for prefix in ("", self._form.prefix):
            texts, patterns = self._form.strings, self._form.patterns
            self._patterns = [LinePattern(text, prefix, patterns) for text in texts]
            exact = [bool((row := self._row(line)) and self._form.is_exact(row)) for line in lines]
            others = map(_is_request, compress(lines, map(not_, exact)))
            if any(exact) and (self._counter.options.has_format or sum(exact) >= sum(others)):
                return True
        return False

    def read(self, source: TraceFile) -> Records:
        titles = source.head[: source.titles]
        self._counter.count_headers(titles)
        self._titles = set(titles)

        def batches(names: Sequence[str]) -> Iterator[Batch]:
            for numbers, block in source.blocks(source.titles):
                yield self._block(numbers, block, names)
            self.require_one_form()

        numbered = list(enumerate(source.head, 1))[source.titles :]
        return self.records(self.rows(numbered, counts_others=False), batches)

    def records(
        self, sample: ParsedLines, batches: Callable[[Sequence[str]], Iterator[Batch]]
    ) -> Records:
        names = [name for _, row in sample for name in row if name not in {RAW_TEXT, "rest"}]
        names += [name for _, row in sample for name in words.pairs_in(row.get("rest", ""))]
        unseen = [name for one in self._patterns for name in one.names if name not in names]
        if self._counter.options.log_formats:  # the user has said that these may come
            names, unseen = names + [name for name in unseen if name != "rest"], []
        for name, find in self._form.by_looks.items():
            if any(find(row[RAW_TEXT]) for _, row in sample):
                names.append(name)
        return Records(
            self._name,
            list(dict.fromkeys([*names, "line"])),
            lambda wanted: self.batch_of(sample, wanted),
            batches,
            unseen=unseen,
            time=self._form.time or self._patterns[0].time,
            time_format=self._patterns[0].time_format,
            are_requests=self._name != "logfmt",
            has_words=True,
            is_proxy=self._form.is_proxy,
        )

    def rows(self, lines: Iterable[tuple[int, str]], counts_others: bool) -> ParsedLines:
        found = []
        for number, line in lines:
            if row := self._row(line):
                found.append((number, row))
            elif counts_others:
                self._count_other(line, number)
        return found

    def batch_of(self, rows: ParsedLines, names: Sequence[str]) -> Batch:
        columns = {name: [row.get(name) for _, row in rows] for name in self._sources(names)}
        return Batch([number for number, _ in rows], self._columns(columns, names))

    def require_one_form(self) -> None:
        """--skip-bad-lines is for damage, and must not lose the requests of a second form."""
        most = max(1, self._counter.lines["requests"] // _DAMAGED)
        if self._unfit_requests > most and not self._counter.options.has_format:
            raise self._counter.error(self._first_unfit[1], self._first_unfit[0])

    def _block(self, numbers: range, block: str, names: Sequence[str]) -> Batch:
        first, sources = block[: block.index("\n")], self._sources(names)
        pattern = next((one for one in self._patterns if one.fields_in(first)), self._patterns[0])
        columns = pattern.columns_in(block, len(numbers), sources)
        if columns and pattern.time == self._patterns[0].time:
            return Batch(numbers, self._columns(columns, names))
        lines = zip(numbers, block.split("\n"), strict=False)
        return self.batch_of(self.rows(lines, counts_others=True), names)

    def _sources(self, names: Sequence[str]) -> set[str]:
        """The variables that these fields are read from."""
        variables = {RAW_TEXT, *(name for pattern in self._patterns for name in pattern.names)}
        return {RAW_TEXT, *(name if name in variables else "rest" for name in names)}

    def _columns(self, variables: dict[str, Cells], names: Sequence[str]) -> dict[str, Cells]:
        """Adds the fields that are no variable: the line, a word by its number, `name=value`."""
        found, lines = {}, variables[RAW_TEXT]
        for name in names:
            if name in variables or name == "line":
                found[name] = variables.get(name, lines)
            elif find := self._form.by_looks.get(name):
                found[name] = [find(line or "") for line in lines]
            elif name.isdecimal():
                found[name] = [words.word_at(int(name), line or "") for line in lines]
            else:
                found[name] = [words.pairs_in(rest or "").get(name) for rest in variables["rest"]]
        return found

    def _row(self, line: str) -> LineFields | None:
        for pattern in self._patterns:
            if row := pattern.fields_in(line):
                if pattern.time and self._patterns[0].time:  # each form may have its own variable
                    row[self._patterns[0].time] = row[pattern.time]
                return row
        return None

    def _count_other(self, line: str, number: int) -> None:
        counter, others = self._counter, self._form.others
        reason = f"{quote(line, 120)} does not fit {self._name}"
        may_be_request = bool(REQUEST_HINT.search(line)) or holds_time(line)
        if not line.strip(PADDING):
            counter.lines["blank"] += 1
        elif line in self._titles:
            counter.lines["headers"] += 1
        elif (others and re.search(others, line)) or _MESSAGE.match(line):
            counter.leave_out(line, number)
        elif any(one.rules_out(line, may_be_request) for one in counter.options.where):
            counter.lines["filtered"] += 1
        elif REQUEST_HINT.search(line):
            reason += f": give --log-format for each form of line, or --format {self._fallback}"
            self._first_unfit = self._first_unfit if self._unfit_requests else (number, reason)
            self._unfit_requests += 1
            counter.refuse(reason, number)
        else:
            counter.refuse(reason, number)


def _is_request(line: str) -> bool:
    """Whether a line that does not fit may be a request in another form."""
    return bool(REQUEST_HINT.search(line) and not _MESSAGE.match(line))
