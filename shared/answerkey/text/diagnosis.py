"""Turns the place where reading failed into an error that names the cause and the cure."""

import re

from answerkey.errors import InputError, counted, quote
from answerkey.text import cases, decode, digits
from answerkey.text.complaints import complaint
from answerkey.text.format import MAX_VALUES, Format
from answerkey.text.tokens import Tokens, line_at, skip_blanks

_WINDOW = 2 * digits.MAX_DIGITS
_CURL = "`curl -d` drops line breaks, `--data-binary` keeps them"
_ELLIPSES = ("...", "\u2026")


def check_start(form: Format, tokens: Tokens, data: bytes) -> memoryview:
    """Refuses a bad first line. Returns the numbers, less any that is only the start of a word."""
    text, numbers = tokens.text, tokens.numbers
    start = skip_blanks(text)
    if start == len(text):
        raise InputError(f"the input is empty: it should be {form.describe()}")
    line = line_at(text, start)
    if tokens.parameters is None:
        raise InputError(
            _first_line_cause(form, _line_from(data, start), text[start : start + _WINDOW]), line
        )
    if not tokens.whole:
        word_start, word = _stray_word(tokens, data)
        if word_start < tokens.stop and not word.endswith(_ELLIPSES):
            numbers = numbers[:-1]
        if form.cases and len(numbers) == 0:
            raise InputError(
                f"{complaint(word)}; the first line is the number of cases alone, and a line "
                "with a digit in it is never skipped as a title",
                line,
            )
    if form.cases and numbers[0] == 0:
        raise InputError("the number of cases is 0: it must be at least 1", line)
    return numbers


class Diagnosis:
    """`bounds` covers the whole cases, and `at` is the index of the number after them."""

    def __init__(
        self,
        form: Format,
        tokens: Tokens,
        data: bytes,
        total: int,
        expected: int,
        bounds: memoryview,
    ) -> None:
        self.form, self.tokens, self.data = form, tokens, data
        self.total, self.cases, self.bounds = total, expected, bounds
        self.first = 1 if form.cases else 0
        self.done = len(bounds) - 1
        self.at = self._count_index(self.done)
        self.name = form.count.name

    def of(self, fault: int) -> InputError:
        if fault == cases.LEFT_OVER:
            return self._left_over(self.tokens.offset_of(self.at))
        if fault in {cases.FINE, cases.NO_CASE, cases.SHORT_ROW} and not self.tokens.whole:
            start, word = _stray_word(self.tokens, self.data)
            if fault == cases.FINE:
                return self._left_over(start)
            if not word.endswith(_ELLIPSES):
                return InputError(complaint(word), line_at(self.tokens.text, start), self.done + 1)
        if self._lacks_case_count():
            reason = "the first line is the number of cases: for one case, add a line `1` above it"
            return InputError(reason, self.tokens.line_of(0))
        in_this_row = fault in {cases.LONG_ROW, cases.HIDDEN_COUNT}
        if error := self._short_line(self.done if in_this_row else self.done - 1):
            return error
        index, reason = {
            cases.NO_CASE: self._no_case,
            cases.BAD_COUNT: self._bad_count,
            cases.STRAY_COUNT: self._stray_count,
            cases.SHORT_ROW: self._short_row,
            cases.LONG_ROW: self._long_row,
            cases.HIDDEN_COUNT: self._hidden_count,
        }[fault]()
        if self.form.cases and self._line_length(0) == self.total:
            reason += f" (all is on one line: {_CURL})"
        return InputError(reason, self.tokens.line_of(index) if self.total else 1, self.done + 1)

    def _no_case(self) -> tuple[int, str]:
        expected = counted(self.cases, "case")
        return self.total - 1, f"{expected} expected, {self.done} found; the text looks cut off"

    def _bad_count(self) -> tuple[int, str]:
        size = self.tokens.numbers[self.at]
        if size == 0:
            return self.at, f"{self.name} is 0: it must be at least 1"
        return self.at, (
            f"{self.name} is {size}, which takes the input past the limit of {MAX_VALUES} "
            "values: correct it, or split the input"
        )

    def _stray_count(self) -> tuple[int, str]:
        return self.at, (
            f"{self._quote_line(self.at)} should be this case's {self.name}, laid out as in the "
            f"first case: look for a missing line, or a wrong {self.name} above"
        )

    def _short_row(self) -> tuple[int, str]:
        expected, found = counted(self.tokens.numbers[self.at], "number"), self.total - self.at - 1
        return self.total - 1, (
            f"{expected} expected, {found} found; the text looks cut off: "
            f"copy all of it, or correct {self.name}"
        )

    def _long_row(self) -> tuple[int, str]:
        size = self.tokens.numbers[self.at]
        start = self.at + 1 + bytes(self.tokens.opens_line[self.at + 1 :][:size]).rfind(1)
        line = _line_from(self.data, self.tokens.offset_of(start))
        grouped = re.search(r"(?<![0-9])[0-9]{1,3}[,\s][0-9]{3}(?![0-9])", line)
        return start, (
            f"{quote(line)} holds more numbers than its {self.name} of {size}: correct "
            f"{self.name} or the row"
            + (", and write numbers without separators" if grouped else "")
        )

    def _hidden_count(self) -> tuple[int, str]:
        numbers, start = self.tokens.numbers[: self.total], self.at + 1
        index = cases.hidden_count(numbers, self.tokens.opens_line, start, start + numbers[self.at])
        return index, (
            f"`{numbers[index]}` falls inside a row, but looks like the {self.name} of the next "
            "line: look for a lost or doubled line above, or put each row on one line"
        )

    def _left_over(self, offset: int) -> InputError:
        cure = f"raise {self.form.cases.name if self.form.cases else self.name}"
        found = quote(_line_from(self.data, offset))
        reason = f"data after the last case, from {found}: remove it, or {cure}"
        return InputError(reason, line_at(self.tokens.text, offset), self.done)

    def _lacks_case_count(self) -> bool:
        """Whether the text is one number, and then a line of that many."""
        lines_fit = self.total > 1 and self._line_length(0) == 1
        return (
            bool(self.form.cases)
            and lines_fit
            and (self.cases == self._line_length(1) == self.total - 1)
        )

    def _short_line(self, case: int) -> InputError | None:
        """Blames a row that was filled up from a lone number below it, likely the next count."""
        if case < 0 or not self.form.cases or self._line_length(self._count_index(case)) > 1:
            return None
        at = self._count_index(case)
        whole = case < self.done
        size = self.bounds[case + 1] - self.bounds[case] if whole else self.tokens.numbers[at]
        found = self._line_length(at + 1)
        if found >= size or self._line_length(at + 1 + found) > 1:
            return None
        if found == 1 and 0 not in bytes(self.tokens.opens_line[at : self.at + 2]) and whole:
            return None  # one number a line
        reason = (
            f"{self._quote_line(at + 1)} holds {counted(found, 'number')}, but its {self.name} "
            f"is {size}: correct {self.name} or the row"
        )
        return InputError(reason, self.tokens.line_of(at + 1), case + 1)

    def _count_index(self, case: int) -> int:
        return self.first + case + self.bounds[case]

    def _line_length(self, index: int) -> int:
        """How many numbers there are from this one to the end of its line."""
        following = bytes(self.tokens.opens_line[index + 1 : self.total]) + b"\1"
        return following.index(1) + 1

    def _quote_line(self, index: int) -> str:
        return quote(_line_from(self.data, self.tokens.offset_of(index)))


def _first_line_cause(form: Format, line: str, tidied: bytes | bytearray) -> str:
    shape = form.first_line()
    if re.match(rb"[0-9]+(\s*/\s*[0-9]+)+[ \t]+[0-9]", tidied):
        return f"a line break must follow `{shape}` in {quote(line)}; {_CURL}"
    if huge := re.search(rf"[0-9]{{{digits.MAX_DIGITS + 1},}}", line):
        return complaint(huge[0])
    return f"the first line must be `{shape}` in whole numbers from 1, not {quote(line)}"


def _stray_word(tokens: Tokens, data: bytes) -> tuple[int, str]:
    """The word at which the scanner stopped, as the user wrote it, and its offset."""
    text, stop = tokens.text, tokens.stop
    before = text[max(stop - _WINDOW, 0) : stop]
    start = stop - (len(before) - len(before.rstrip(b"0123456789")))
    end = stop + len(re.split(rb"[ \t\r\n]", text[stop : stop + _WINDOW])[0])
    return start, decode.excerpt(data, start, end)


def _line_from(data: bytes, offset: int) -> str:
    return re.split(r"[\r\n]", decode.excerpt(data, offset, offset + _WINDOW))[0]
