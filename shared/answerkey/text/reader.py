"""Reads an input for the command, the Python API and the AWS functions alike.

Clean text goes from the compiled scanner straight to the solver. To keep start-up short, the
modules that normalize text and explain errors are imported only when the scanner stops early.
"""

from bisect import bisect_right
from dataclasses import dataclass

from answerkey import buffers
from answerkey.errors import InputError
from answerkey.text import cases
from answerkey.text.format import MAX_VALUES, Format, Parameters
from answerkey.text.tokens import Tokens, error_at, line_at, skip_blanks
from answerkey.text.unpack import unpack


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Input:
    """A well-formed input: case `c`, from 0, is `values[bounds[c] : bounds[c + 1]]`."""

    parameters: Parameters
    values: memoryview
    bounds: memoryview
    tokens: Tokens | None = None
    notice: str | None = None  # a message about the lines that were skipped as titles

    @property
    def cases(self) -> int:
        return len(self.bounds) - 1

    def row(self, case: int) -> memoryview:
        return self.values[self.bounds[case] : self.bounds[case + 1]]

    def refusal(self, index: int, reason: str) -> InputError:
        """Returns an error that names the line and case of `values[index]`."""
        if self.tokens is None:
            return InputError(reason)
        case = bisect_right(self.bounds, index) - 1
        # The text also has a count for each case so far, and perhaps the number of cases.
        counts_before = case + (1 if self.parameters else 2)
        offset = self.tokens.offset_of(index + counts_before)
        return error_at(self.tokens.text, offset, reason, case + 1)


def read(form: Format, data: bytes | str) -> Input:
    data = unpack(data)
    tokens = Tokens(form, data)
    if not tokens.needs_normalizing:
        return _split_into_cases(form, tokens, data)

    from answerkey.text.normalize import normalize
    from answerkey.text.titles import find_titles

    del tokens  # frees its arrays before the second scan
    text = normalize(data)
    titles = find_titles(data, text)
    if not titles:
        return _split_into_cases(form, Tokens(form, text), data)
    try:
        return _split_into_cases(form, Tokens(form, text), data, notice=str(titles))
    except InputError as error:
        refusal = error.with_traceback(None)  # frees the arrays, since `explain` scans again
    raise titles.explain(refusal, form, text)


def _split_into_cases(
    form: Format, tokens: Tokens, data: bytes, notice: str | None = None
) -> Input:
    numbers = tokens.numbers
    if not tokens.is_complete or len(numbers) == 0 or (form.cases and numbers[0] == 0):
        from answerkey.text.input_errors import check_start

        numbers = check_start(form, tokens, data)
    parameters = tokens.parameters or ()
    try:
        for limit, parameter in zip(form.parameters, parameters, strict=True):
            limit.require_low(parameter)
    except InputError as error:
        raise InputError(error.reason, line_at(tokens.text, skip_blanks(tokens.text))) from None

    case_count = numbers[0] if form.cases else 1
    first_count = 1 if form.cases else 0  # the index of the first case's count
    bounds = buffers.int64s(min(case_count, len(numbers) // 2) + 1)
    opens_line = tokens.opens_line[: len(numbers)]
    fault, cases_read = cases.split_cases(
        numbers, opens_line, first_count, case_count, MAX_VALUES, bounds
    )
    if fault != cases.FINE or not tokens.is_complete:
        from answerkey.text.input_errors import CaseDiagnosis

        bounds = bounds[: cases_read + 1]
        raise CaseDiagnosis(form, tokens, data, len(numbers), case_count, bounds).error_for(fault)
    return Input(
        parameters=parameters,
        values=numbers[first_count + 1 :][: bounds[-1]],
        bounds=bounds,
        tokens=tokens,
        notice=notice,
    )
