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

_WINDOW = 2 * digits.MAX_DIGITS  # how many characters of a line or a word are examined
_CURL_ADVICE = "`curl -d` drops line breaks, `--data-binary` keeps them"


def check_start(form: Format, tokens: Tokens, data: bytes) -> memoryview:
    """Refuses a bad first line. Returns the numbers, less the `12` of a stray word like `12x`."""
    text = tokens.text
    numbers = tokens.numbers
    start = skip_blanks(text)
    if start == len(text):
        raise InputError(_("the input is empty: it should be {format}", format=form.describe()))
    line = line_at(text, start)
    if not tokens.is_complete:
        head = decode.excerpt(data, 0, 4096)
        if reason := pastes.describe_non_input(head):
            is_cut_off = re.search(r"[0-9]\s*(\.\.\.|\u2026)", head)
            raise InputError(f"{reason}; {_cut_off_cause()}" if is_cut_off else reason)
    if tokens.parameters is None:
        cause = _first_line_cause(form, _line_from(data, start), text[start : start + _WINDOW])
        raise InputError(cause, line)
    if not tokens.is_complete:
        word_start, word = _find_stray_word(tokens, data)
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


class CaseDiagnosis:
    """Finds the likeliest mistake in an input whose numbers do not split into cases.

    `bounds` covers the cases that were read whole, and `next_index` is the index of the number
    after them. Only the first `number_count` of the tokens are used.
    """

    def __init__(
        self,
        form: Format,
        tokens: Tokens,
        data: bytes,
        number_count: int,
        case_count: int,
        bounds: memoryview,
    ) -> None:
        self.form = form
        self.tokens = tokens
        self.data = data
        self.number_count = number_count
        self.case_count = case_count
        self.bounds = bounds
        self.cases_read = len(bounds) - 1
        self.next_index = self._count_index(self.cases_read)
        self.count_name = form.count.name
        self.cases_name = (form.cases or form.count).name

    def error_for(self, fault: int) -> InputError:
        """Returns the error for a result of `split_cases`. FINE means that a stray word follows."""
        if fault == cases.LEFT_OVER:
            is_in_only_row = self.case_count == 1 and not self.tokens.opens_line[self.next_index]
            error = self._missing_count_error() if is_in_only_row else None
            return error or self._left_over_error(self.tokens.offset_of(self.next_index))
        is_cut_off = False
        if fault in {cases.FINE, cases.NO_CASE, cases.SHORT_ROW} and not self.tokens.is_complete:
            start, word = _find_stray_word(self.tokens, self.data)
            is_cut_off = bool(re.fullmatch(ELLIPSIS, word))
            if fault == cases.FINE and not is_cut_off:
                return self._left_over_error(start)
            if fault == cases.FINE or not is_cut_off:
                case = min(self.cases_read + 1, self.case_count)
                return error_at(self.tokens.text, start, why_not_a_number(word), case)
        return self._missing_data_error(fault, is_cut_off) or self._fault_error(fault, is_cut_off)

    def _missing_data_error(self, fault: int, is_cut_off: bool) -> InputError | None:
        """Looks for an earlier line or number that is missing, and so caused the fault."""
        if self._lacks_case_count():
            reason = _(
                "the first line is the number of cases: for one case, add a line `1` above it"
            )
            return InputError(reason, self.tokens.line_of(0))
        if not is_cut_off and self.cases_read == 0 and (error := self._missing_count_error()):
            return error
        is_in_this_row = fault in {cases.LONG_ROW, cases.HIDDEN_COUNT}
        return self._short_line_error(self.cases_read if is_in_this_row else self.cases_read - 1)

    def _fault_error(self, fault: int, is_cut_off: bool) -> InputError:
        """Reports the fault at the place where `split_cases` met it."""
        if fault in {cases.NO_CASE, cases.SHORT_ROW}:
            index = self.number_count - 1
            reason = self._describe_too_short(fault, is_cut_off)
        elif fault == cases.LONG_ROW:
            index, reason = self._describe_long_row()
        elif fault == cases.HIDDEN_COUNT:
            index, reason = self._describe_hidden_count()
        else:
            index = self.next_index
            reason = self._describe_bad_count(fault)
        if self.form.cases and self._numbers_on_line(0) == self.number_count:
            advice = for_programmers(f": {_CURL_ADVICE}")
            reason += _(" (the whole text is on one line{advice})", advice=advice)
        offset = self.tokens.offset_of(index) if self.number_count else 0
        return error_at(self.tokens.text, offset, reason, self.cases_read + 1)

    def _describe_too_short(self, fault: int, is_cut_off: bool) -> str:
        if fault == cases.SHORT_ROW:
            expected = amounts.of_numbers(self.tokens.numbers[self.next_index])
            found = self.number_count - self.next_index - 1
            name = self.count_name
        else:
            expected = amounts.of_cases(self.case_count)
            found = self.cases_read
            name = self.cases_name
        counts = _("{expected} expected, {found} found", expected=expected, found=found)
        if is_cut_off:
            cause = _cut_off_cause()
            return _("{counts}; the text looks cut off, and {cause}", counts=counts, cause=cause)
        return _(
            "{counts}; the text looks cut off: copy all of it, or correct or add {name}",
            counts=counts,
            name=name,
        )

    def _describe_bad_count(self, fault: int) -> str:
        if fault == cases.STRAY_COUNT:
            return _(
                "{line} should be this case's {name}, laid out as in the first case: look for a "
                "missing line, or a wrong {name} above",
                line=self._quote_line(self.next_index),
                name=self.count_name,
            )
        if size := self.tokens.numbers[self.next_index]:
            return _(
                "{name} is {size}, which takes the input past the limit of {most} values: "
                "correct it, or split the input",
                name=self.count_name,
                size=size,
                most=MAX_VALUES,
            )
        return _("{name} is 0: it must be at least 1", name=self.count_name)

    def _describe_long_row(self) -> tuple[int, str]:
        """Returns the index of the first number on the row's last line, and the reason."""
        size = self.tokens.numbers[self.next_index]
        row_start = self.next_index + 1
        start = row_start + bytes(self.tokens.opens_line[row_start:][:size]).rfind(1)
        line = _line_from(self.data, self.tokens.offset_of(start))
        reason = _(
            "{line} holds more numbers than its {name} of {size}: correct {name} or the row",
            line=quote(line),
            name=self.count_name,
            size=size,
        )
        if re.search(r"(?<![0-9])[0-9]{1,3}[,\s][0-9]{3}(?![0-9])", line):
            reason += _(", and write numbers without separators")
        return start, reason

    def _describe_hidden_count(self) -> tuple[int, str]:
        """Returns the index of the value that looks like a count, and the reason."""
        numbers = self.tokens.numbers[: self.number_count]
        start = self.next_index + 1
        stop = start + numbers[self.next_index]
        index = cases.hidden_count(numbers, self.tokens.opens_line, start, stop)
        return index, _(
            "`{number}` falls inside a row, but looks like the {name} of the next line: look for "
            "a lost or doubled line above, or put each row on one line",
            number=numbers[index],
            name=self.count_name,
        )

    def _left_over_error(self, offset: int) -> InputError:
        rest = decode.excerpt(self.data, offset, offset + _WINDOW)
        fix = _("keep only the input")
        if pastes.OUTPUT_TITLE.match(rest):
            fix = _("the text is an input with its output, so keep only the input")
        elif rest[:1].isdigit():
            fix = _(
                "keep only the input, or correct {name} if this is part of it", name=self.cases_name
            )
        cause = _(
            "data after the last case, from {line}", line=quote(_line_from(self.data, offset))
        )
        return error_at(self.tokens.text, offset, f"{cause}: {fix}", self.cases_read)

    def _lacks_case_count(self) -> bool:
        """Whether the text is one number, and then a line of that many."""
        if not self.form.cases or self.number_count <= 1 or self._numbers_on_line(0) != 1:
            return False
        return self.case_count == self._numbers_on_line(1) == self.number_count - 1

    def _missing_count_error(self) -> InputError | None:
        """Finds a row of several numbers where the first case's count should stand alone."""
        index = self._count_index(0)
        if index >= self.number_count or not self.tokens.opens_line[index]:
            return None
        length = self._numbers_on_line(index)
        if length == 1 or self.tokens.numbers[index] == length - 1:
            return None
        reason = _(
            "{line} has no {name} above it: add a line `{count}` there, or correct its first "
            "number if that is {name}",
            line=self._quote_line(index),
            name=self.count_name,
            count=length,
        )
        return InputError(reason, self.tokens.line_of(index), 1)

    def _short_line_error(self, case: int) -> InputError | None:
        """Finds a short row that took the lone number below it, which is likely the next count."""
        if case < 0 or not self.form.cases or self._numbers_on_line(self._count_index(case)) > 1:
            return None
        index = self._count_index(case)
        was_read = case < self.cases_read
        # `split_cases` may have overwritten the count of a case that it has read.
        size = self.bounds[case + 1] - self.bounds[case] if was_read else self.tokens.numbers[index]
        length = self._numbers_on_line(index + 1)
        if length >= size or self._numbers_on_line(index + 1 + length) > 1:
            return None
        opens_line = self.tokens.opens_line[index : self.next_index + 2]
        if was_read and length == 1 and 0 not in bytes(opens_line):
            return None  # each number has its own line
        reason = _(
            "{line} holds {numbers}, but its {name} is {size}: correct {name} or the row",
            line=self._quote_line(index + 1),
            numbers=amounts.of_numbers(length),
            name=self.count_name,
            size=size,
        )
        return InputError(reason, self.tokens.line_of(index + 1), case + 1)

    def _count_index(self, case: int) -> int:
        """Returns the index of a case's count among the input's numbers."""
        first_count = 1 if self.form.cases else 0
        return first_count + case + self.bounds[case]

    def _numbers_on_line(self, index: int) -> int:
        """Counts the numbers from `index` to the end of its line."""
        return (bytes(self.tokens.opens_line[index + 1 : self.number_count]) + b"\1").index(1) + 1

    def _quote_line(self, index: int) -> str:
        return quote(_line_from(self.data, self.tokens.offset_of(index)))


def _first_line_cause(form: Format, line: str, normalized: bytes | bytearray) -> str:
    shape = form.first_line()
    if re.match(rb"[0-9]+(\s*/\s*[0-9]+)+[ \t]+[0-9]", normalized):
        cause = _("a line break must follow `{shape}` in {line}", shape=shape, line=quote(line))
        return cause + for_programmers(f"; {_CURL_ADVICE}")
    if huge := re.search(rf"[0-9]{{{digits.MAX_DIGITS + 1},}}", line):
        return why_not_a_number(huge[0])
    return _(
        "the first line must be `{shape}` in whole numbers from 1, not {line}",
        shape=shape,
        line=quote(line),
    )


def _cut_off_cause() -> str:
    return _(CUT_OFF, word="`...`")


def _find_stray_word(tokens: Tokens, data: bytes) -> tuple[int, str]:
    """Returns the offset of the word at which the scanner stopped, and the word as it was typed."""
    text = tokens.text
    stop = tokens.stop
    before = text[max(stop - _WINDOW, 0) : stop]
    start = stop - (len(before) - len(before.rstrip(b"0123456789")))
    end = stop + len(re.split(rb"[ \t\r\n]", text[stop : stop + _WINDOW])[0])
    return start, decode.excerpt(data, start, end)


def _line_from(data: bytes, offset: int) -> str:
    return re.split(r"[\r\n]", decode.excerpt(data, offset, offset + _WINDOW))[0]
