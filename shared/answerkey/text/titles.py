"""Tells of the lines that were skipped as titles, since one may be a mistyped number of cases."""

from dataclasses import dataclass

from answerkey import amounts, buffers
from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey.text import cases, decode, pastes
from answerkey.text.format import MAX_VALUES, Format
from answerkey.text.tokens import Text, Tokens, line_at, skip_blanks

_SEARCHED = 1 << 20  # characters; titles are looked for in no more


@dataclass(frozen=True)
class Titles:
    """`line` and `text` are those of the last one."""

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
        """The refusal of an input under these titles."""
        if form.cases and (found := _bare_cases(Tokens(form, normalized))):
            reason = _(
                "{text} is not the number of cases: write `{count}` above the {cases} below",
                text=quote(self.text),
                count=found,
                cases=amounts.of_cases(found),
            )
            return InputError(reason, self.line)
        error.reason += f"; {self}"
        return error


def titles_in(data: bytes, normalized: Text) -> Titles | None:
    above = decode.excerpt(data, 0, min(skip_blanks(normalized), _SEARCHED))
    if not (lines := pastes.titles_above(above)):
        return None
    return Titles(len(lines), line_at(normalized, lines[-1].start()), lines[-1][0].strip("\ufeff "))


def _bare_cases(tokens: Tokens) -> int:
    """How many cases there are, if the numbers are nothing but cases of two lines each."""
    expected, odd = divmod(bytes(tokens.opens_line).count(1), 2)
    if odd or not expected or not tokens.whole:
        return 0
    bounds = buffers.int64s(expected + 1)
    fault, _done = cases.split_cases(
        tokens.numbers, tokens.opens_line, 0, expected, MAX_VALUES, bounds
    )
    return expected if fault == cases.FINE else 0
