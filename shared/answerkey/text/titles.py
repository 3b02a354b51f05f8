"""Reports the lines that were skipped as titles, as a title may be a mistyped number of cases."""

from dataclasses import dataclass

from answerkey import amounts, buffers
from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey.text import cases, decode, pastes
from answerkey.text.format import MAX_VALUES, Format
from answerkey.text.tokens import Text, Tokens, line_at, skip_blanks

_MAX_TITLE_CHARS = 1 << 20


@dataclass(frozen=True)
class Titles:
    """The skipped title lines. `line` and `text` are the number and the text of the last title."""

    count: int
    line: int
    text: str

    def __str__(self) -> str:
        last = {"line": self.line, "text": quote(self.text)}
        if self.count == 1:
            return _("line {line} ({text}) was skipped as a title", **last)
        return _(
            "{count} lines were skipped as titles, down to line {line} ({text})",
            count=self.count,
            **last,
        )

    def explain(self, error: InputError, form: Format, normalized: Text) -> InputError:
        """Returns the error to report for an input that was refused after skipping these titles."""
        if form.cases and (count := _count_bare_cases(Tokens(form, normalized))):
            reason = _(
                "{text} is not the number of cases: write `{count}` above the {cases} below",
                text=quote(self.text),
                count=count,
                cases=amounts.of_cases(count),
            )
            return InputError(reason, self.line)
        error.reason += f"; {self}"
        return error


def find_titles(data: bytes, normalized: Text) -> Titles | None:
    above = decode.excerpt(data, 0, min(skip_blanks(normalized), _MAX_TITLE_CHARS))
    lines = pastes.find_title_lines(above)
    if not lines:
        return None
    last = lines[-1]
    return Titles(len(lines), line_at(normalized, last.start()), last[0].strip("\ufeff "))


def _count_bare_cases(tokens: Tokens) -> int:
    """Counts the cases of an input that has only two-line cases and no first line, or returns 0."""
    count, odd = divmod(bytes(tokens.opens_line).count(1), 2)
    if odd or not count or not tokens.is_complete:
        return 0
    bounds = buffers.int64s(count + 1)
    fault, _cases_read = cases.split_cases(
        tokens.numbers, tokens.opens_line, 0, count, MAX_VALUES, bounds
    )
    return count if fault == cases.FINE else 0
