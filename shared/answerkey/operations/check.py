"""Judges a contestant's output by tokens."""

import math
import shlex
from dataclasses import asdict, dataclass

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.operations.compare import disagreement, first_difference
from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey.text import digits, recode
from answerkey.text.format import Format
from answerkey.text.reader import Input, read
from answerkey.text.writer import write_input


@dataclass(frozen=True)
class Judgement:
    """`input` is the faulty case alone, and `explain` the command that shows its right answer."""

    verdict: Verdict
    detail: str
    case: int | None = None
    position: int | None = None
    expected: str | None = None
    found: str | None = None
    input: str | None = None
    explain: str | None = None

    def to_json(self) -> dict[str, object]:
        return asdict(self)


def check(
    problem: Problem,
    data: bytes | str,
    output: bytes | str,
    claimed: bytes | str | None = None,
    *,
    strict: bool = False,
    file: str = "-",
    largest_case: float = math.inf,
) -> Judgement:
    """Judges the output. Raises InputError for a bad input, or a `claimed` answer that is wrong.

    The output is a file that a person saved, or if `strict`, the very bytes that a program printed.
    The faulty case is left out of the result if its text is longer than `largest_case` bytes.
    """
    parsed = read(problem.format, data)
    answer = digits.print_rows(problem.answer(parsed), parsed.bounds)
    if claimed is not None and (difference := disagreement(answer, claimed)):
        raise InputError(
            _("the given answer disagrees with answerkey's in {difference}", difference=difference)
        )
    printed = output.encode(errors="surrogatepass") if isinstance(output, str) else output
    try:
        difference = first_difference(answer, printed if strict else recode.to_utf8(printed))
    except InputError as error:
        return Judgement(
            Verdict.UNREADABLE_OUTPUT, _("the output cannot be read: {why}", why=error.reason)
        )
    if difference is None:
        return Judgement(Verdict.ACCEPTED, accepted_message(printed))
    place = ["--case", str(difference.case), "--at", str(difference.position)]
    command = shlex.join(["answerkey", "explain", problem.name, file, *place])
    case = _write_case(problem.format, parsed, difference.case - 1, largest_case)
    detail = str(difference)
    if largest_case and not case:
        detail += _("; the case is too large to include")
    return Judgement(
        difference.verdict,
        detail,
        difference.case,
        difference.position,
        difference.expected,
        difference.found,
        input=case,
        explain=command if difference.expected else None,
    )


def accepted_message(output: bytes) -> str:
    """Returns the message for a right output, with a warning if a judge would not read it."""
    if form := recode.describe_encoding(output):
        return _(
            "the output matches the answer, but it is {form}: a judge fails a program that "
            "prints it so",
            form=form,
        )
    return _("the output matches the answer")


def _write_case(form: Format, parsed: Input, case: int, max_bytes: float) -> str | None:
    if 2 * len(parsed.row(case)) > max_bytes:
        return None
    text = write_input(form, parsed, range(case, case + 1))
    return text.decode() if len(text) <= max_bytes else None
