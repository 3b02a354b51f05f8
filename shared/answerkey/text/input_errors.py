"""Builds the error for an input that could not be read: its place, its cause and the fix."""

import re

from answerkey import amounts
from answerkey.errors import InputError
from answerkey.messages import _, for_programmers
from answerkey.quoting import quote
from answerkey.text import cases, decode, digits, pastes
from answerkey.text.format import MAX_VALUES, Format
from answerkey.text.number_errors import CUT_OFF, ELLIPSIS, why_not_a_number
from answerkey.text.tokens import Tokens, error_at, line_at, skip_blanks

_WINDOW = 2 * digits.MAX_DIGITS
_CURL = "`curl -d` drops line breaks, `--data-binary` keeps them"


def check_start(form: Format, tokens: Tokens, data: bytes) -> memoryview:
    """Refuses a bad first line. Returns the numbers, without one that only starts a word."""
    text, numbers = tokens.text, tokens.numbers
    start = skip_blanks(text)
    if start == len(text):
        raise InputError(_("the input is empty: it should be {format}", format=form.describe()))
    line = line_at(text, start)
    if not tokens.whole and (kind := pastes.kind_of(head := decode.excerpt(data, 0, 4096))):
        cut_off = re.search(r"[0-9]\s*(\.\.\.|\u2026)", head)
        raise InputError(f"{kind}; {_cut_off()}" if cut_off else kind)
    if tokens.parameters is None:
        cause = _first_line_cause(form, _line_from(data, start), text[start : start + _WINDOW])
        raise InputError(cause, line)
    if not tokens.whole:
        word_start, word = _stray_word(tokens, data)
        if word_start < tokens.stop and not re.fullmatch(ELLIPSIS, word):
            numbers = numbers[:-1]
        if form.cases and len(numbers) == 0:
            reason = _(
                "{cause}; the first line is the number of cases, and one that looks numeric is "
                "never skipped as a title",
                cause=why_not_a_number(word),
            )
            raise error_at(text, word_start, reason)
    if form.cases and numbers[0] == 0:
        raise InputError(_("the number of cases is 0: it must be at least 1"), line)
    return numbers


class CaseErrors:
    """`bounds` covers the complete cases, and `at` is the index of the number after them."""

    def __init__(
        self, form: Format, tokens: Tokens, data: bytes, total: int, wanted: int, bounds: memoryview
    ) -> None:
        self.form, self.tokens, self.data = form, tokens, data
        self.total, self.cases, self.bounds = total, wanted, bounds
        self.first = 1 if form.cases else 0
        self.done = len(bounds) - 1
        self.at = self._count_index(self.done)
        self.name, self.cases_name = form.count.name, (form.cases or form.count).name

    def of(self, fault: int) -> InputError:
        if fault == cases.LEFT_OVER:
            is_in_only_row = self.cases == 1 and not self.tokens.opens_line[self.at]
            error = self._missing_count() if is_in_only_row else None
            return error or self._left_over(self.tokens.offset_of(self.at))
        cut_off = ""
        if fault in {cases.FINE, cases.NO_CASE, cases.SHORT_ROW} and not self.tokens.whole:
            start, word = _stray_word(self.tokens, self.data)
            cut_off = _cut_off() if re.fullmatch(ELLIPSIS, word) else ""
            if fault == cases.FINE and not cut_off:
                return self._left_over(start)
            if fault == cases.FINE or not cut_off:
                case = min(self.done + 1, self.cases)
                return error_at(self.tokens.text, start, why_not_a_number(word), case)
        if self._lacks_case_count():
            reason = _(
                "the first line is the number of cases: for one case, add a line `1` above it"
            )
            return InputError(reason, self.tokens.line_of(0))
        if not cut_off and not self.done and (error := self._missing_count()):
            return error
        in_this_row = fault in {cases.LONG_ROW, cases.HIDDEN_COUNT}
        if error := self._short_line(self.done if in_this_row else self.done - 1):
            return error
        if fault in {cases.NO_CASE, cases.SHORT_ROW}:
            index, reason = self.total - 1, self._too_short(fault, cut_off)
        elif in_this_row:
            index, reason = self._long_row() if fault == cases.LONG_ROW else self._hidden_count()
        else:
            index, reason = self.at, self._bad_count(fault)
        if self.form.cases and self._line_length(0) == self.total:
            reason += _(
                " (the whole text is on one line{advice})", advice=for_programmers(f": {_CURL}")
            )
        offset = self.tokens.offset_of(index) if self.total else 0
        return error_at(self.tokens.text, offset, reason, self.done + 1)

    def _too_short(self, fault: int, cut_off: str) -> str:
        expected, found, name = amounts.of_cases(self.cases), self.done, self.cases_name
        if fault == cases.SHORT_ROW:
            expected = amounts.of_numbers(self.tokens.numbers[self.at])
            found, name = self.total - self.at - 1, self.name
        counts = _("{expected} expected, {found} found", expected=expected, found=found)
        if cut_off:
            return _("{counts}; the text looks cut off, and {cause}", counts=counts, cause=cut_off)
        return _(
            "{counts}; the text looks cut off: copy all of it, or correct or add {name}",
            counts=counts,
            name=name,
        )

    def _bad_count(self, fault: int) -> str:
        if fault == cases.STRAY_COUNT:
            return _(
                "{line} should be this case's {name}, laid out as in the first case: look for a "
                "missing line, or a wrong {name} above",
                line=self._quote_line(self.at),
                name=self.name,
            )
        if size := self.tokens.numbers[self.at]:
            return _(
                "{name} is {size}, which takes the input past the limit of {most} values: "
                "correct it, or split the input",
                name=self.name,
                size=size,
                most=MAX_VALUES,
            )
        return _("{name} is 0: it must be at least 1", name=self.name)

    def _long_row(self) -> tuple[int, str]:
        size = self.tokens.numbers[self.at]
        start = self.at + 1 + bytes(self.tokens.opens_line[self.at + 1 :][:size]).rfind(1)
        line = _line_from(self.data, self.tokens.offset_of(start))
        reason = _(
            "{line} holds more numbers than its {name} of {size}: correct {name} or the row",
            line=quote(line),
            name=self.name,
            size=size,
        )
        if re.search(r"(?<![0-9])[0-9]{1,3}[,\s][0-9]{3}(?![0-9])", line):
            reason += _(", and write numbers without separators")
        return start, reason

    def _hidden_count(self) -> tuple[int, str]:
        numbers, start = self.tokens.numbers[: self.total], self.at + 1
        index = cases.hidden_count(numbers, self.tokens.opens_line, start, start + numbers[self.at])
        return index, _(
            "`{number}` falls inside a row, but looks like the {name} of the next line: look for "
            "a lost or doubled line above, or put each row on one line",
            number=numbers[index],
            name=self.name,
        )

    def _left_over(self, offset: int) -> InputError:
        rest = decode.excerpt(self.data, offset, offset + _WINDOW)
        fix = _("keep only the input")
        if pastes.OUTPUT_TITLE.match(rest):
            fix = _("the text is an input with its output, so keep only the input")
        elif rest[:1].isdigit():
            fix = _(
                "keep only the input, or correct {name} if this is part of it", name=self.cases_name
            )
        start = _(
            "data after the last case, from {line}", line=quote(_line_from(self.data, offset))
        )
        return error_at(self.tokens.text, offset, f"{start}: {fix}", self.done)

    def _lacks_case_count(self) -> bool:
        """Whether the text is one number, and then a line of that many."""
        one_number = self.form.cases is not None and self.total > 1 and self._line_length(0) == 1
        return one_number and self.cases == self._line_length(1) == self.total - 1

    def _missing_count(self) -> InputError | None:
        """Finds a row of several numbers where the first case's count should stand alone."""
        at = self.first
        if at >= self.total or not self.tokens.opens_line[at]:
            return None
        length = self._line_length(at)
        if length == 1 or self.tokens.numbers[at] == length - 1:
            return None
        reason = _(
            "{line} has no {name} above it: add a line `{count}` there, or correct its first "
            "number if that is {name}",
            line=self._quote_line(at),
            name=self.name,
            count=length,
        )
        return InputError(reason, self.tokens.line_of(at), 1)

    def _short_line(self, case: int) -> InputError | None:
        """Finds a short row that took the lone number below it, which is likely the next count."""
        if case < 0 or not self.form.cases or self._line_length(self._count_index(case)) > 1:
            return None
        at, whole = self._count_index(case), case < self.done
        size = self.bounds[case + 1] - self.bounds[case] if whole else self.tokens.numbers[at]
        found = self._line_length(at + 1)
        if found >= size or self._line_length(at + 1 + found) > 1:
            return None
        if found == 1 and 0 not in bytes(self.tokens.opens_line[at : self.at + 2]) and whole:
            return None  # each number has its own line
        reason = _(
            "{line} holds {numbers}, but its {name} is {size}: correct {name} or the row",
            line=self._quote_line(at + 1),
            numbers=amounts.of_numbers(found),
            name=self.name,
            size=size,
        )
        return InputError(reason, self.tokens.line_of(at + 1), case + 1)

    def _count_index(self, case: int) -> int:
        return self.first + case + self.bounds[case]

    def _line_length(self, index: int) -> int:
        """How many numbers there are from this one to the end of its line."""
        return (bytes(self.tokens.opens_line[index + 1 : self.total]) + b"\1").index(1) + 1

    def _quote_line(self, index: int) -> str:
        return quote(_line_from(self.data, self.tokens.offset_of(index)))


def _first_line_cause(form: Format, line: str, normalized: bytes | bytearray) -> str:
    shape = form.first_line()
    if re.match(rb"[0-9]+(\s*/\s*[0-9]+)+[ \t]+[0-9]", normalized):
        cause = _("a line break must follow `{shape}` in {line}", shape=shape, line=quote(line))
        return cause + for_programmers(f"; {_CURL}")
    if huge := re.search(rf"[0-9]{{{digits.MAX_DIGITS + 1},}}", line):
        return why_not_a_number(huge[0])
    return _(
        "the first line must be `{shape}` in whole numbers from 1, not {line}",
        shape=shape,
        line=quote(line),
    )


def _cut_off() -> str:
    return _(CUT_OFF, word="`...`")


def _stray_word(tokens: Tokens, data: bytes) -> tuple[int, str]:
    """The word at which the scanner stopped, as the user wrote it, and its offset."""
    text, stop = tokens.text, tokens.stop
    before = text[max(stop - _WINDOW, 0) : stop]
    start = stop - (len(before) - len(before.rstrip(b"0123456789")))
    end = stop + len(re.split(rb"[ \t\r\n]", text[stop : stop + _WINDOW])[0])
    return start, decode.excerpt(data, start, end)


def _line_from(data: bytes, offset: int) -> str:
    return re.split(r"[\r\n]", decode.excerpt(data, offset, offset + _WINDOW))[0]
