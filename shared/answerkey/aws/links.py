"""What a link is, and what it may send. The functions and the `link` command share these rules."""

import hashlib
from typing import Any

from answerkey.aws.capacity import Capacity, measure
from answerkey.aws.errors import PastJudgeSizeError
from answerkey.messages import _, for_programmers
from answerkey.problems import Problem
from answerkey.text.reader import Input

MAX_ZIP_BYTES = 100 << 20
_MAX_WORK = 10**9  # of a zip; it holds about 45 of the largest tests


def link_id(token: str) -> str:
    """The only form of a token that is stored. A token has 256 random bits, so it needs no salt."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def largest_text(problem: Problem) -> int:
    """In bytes. It holds the judge's largest input even in UTF-16, or that input's answer."""
    form = problem.format
    largest = form.count.high * max(2 * len(f"{form.value.high} "), 20)
    return ((largest >> 20) + 2) << 20  # in whole MiB, so that it has one name everywhere


def judge_sized(problem: Problem) -> Problem:
    """The same problem, but it refuses more values than the judge would send."""

    def answer(given: Input) -> memoryview:
        if len(given.values) > _most_values(problem):
            raise _too_large(problem)
        return problem.answer(given)

    return problem.with_answer(answer)


class LinkCapacity(Capacity):
    def __init__(self, context: Any, parameter: str, problem: Problem) -> None:
        super().__init__(context, parameter, "use the answerkey command")
        self.problem, self.work = problem, min(self.work, _MAX_WORK)

    def admit(self, *texts: bytes | str, per_byte: int, per_number: int) -> None:
        form = self.problem.format
        counts = (form.cases.high if form.cases else 1) + 100  # and a title may hold numbers
        self._refuse_past(texts[0], largest_text(self.problem), _most_values(self.problem) + counts)
        for output in texts[1:]:
            self._refuse_past(output, largest_text(self.problem), largest_text(self.problem))
        super().admit(*texts, per_byte=per_byte, per_number=per_number)

    def admit_json(self, body: bytes) -> None:
        most = 3 * largest_text(self.problem)  # an input, an output and an answer
        self._refuse_past(body, most, most)
        super().admit_json(body)

    def _refuse_past(self, text: bytes | str, most_bytes: int, most_numbers: int) -> None:
        size = measure(text, most_bytes + 10 * most_numbers)
        if size.bytes > most_bytes or size.numbers > most_numbers:
            raise _too_large(self.problem)


def _most_values(problem: Problem) -> int:
    form = problem.format
    return (
        form.total.high if form.total else form.count.high * (form.cases.high if form.cases else 1)
    )


def _too_large(problem: Problem) -> PastJudgeSizeError:
    limit = _(
        "a link takes only inputs of the judge's size, up to {values} values and {most} MiB",
        values=_most_values(problem),
        most=largest_text(problem) >> 20,
    )
    return PastJudgeSizeError(
        limit + for_programmers(": use the answerkey command for a larger one")
    )
