"""A link's ID, and the limits on what it may send. The functions and `link` share these rules."""

import hashlib
from typing import Any

from answerkey.aws.capacity import Capacity, measure
from answerkey.aws.errors import PastJudgeSizeError
from answerkey.messages import _, for_programmers
from answerkey.problems import Problem
from answerkey.problems.generators import max_cases
from answerkey.text.reader import Input

MAX_ZIP_BYTES = 100 << 20
_MAX_WORK = 10**9  # enough for a zip of about 45 of the largest tests


def link_id(token: str) -> str:
    """Hashes a token for storing. A token has 256 random bits, so it needs no salt."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def max_text_bytes(problem: Problem) -> int:
    """Returns a size in bytes that holds the judge's largest input in UTF-16, or its answer."""
    form = problem.format
    largest = form.count.high * max(2 * len(f"{form.value.high} "), 20)
    return ((largest >> 20) + 2) << 20  # whole MiB, so that every message states the same limit


def limit_to_judge_size(problem: Problem) -> Problem:
    """Returns a copy of the problem that refuses more values than the judge would send."""

    def answer(parsed: Input) -> memoryview:
        if len(parsed.values) > _max_values(problem):
            raise _too_large(problem)
        return problem.answer(parsed)

    return problem.with_answer(answer)


class LinkCapacity(Capacity):
    """Also refuses texts that are larger than the judge's."""

    def __init__(self, context: Any, parameter: str, problem: Problem) -> None:
        super().__init__(context, parameter, "use the answerkey command")
        self.problem = problem
        self.work = min(self.work, _MAX_WORK)

    def admit(self, *texts: bytes | str, per_byte: int, per_number: int) -> None:
        max_bytes = max_text_bytes(self.problem)
        # Besides its values, an input has a count for each case, and a title may hold numbers.
        max_numbers = _max_values(self.problem) + max_cases(self.problem.format) + 100
        self._require_within(texts[0], max_bytes, max_numbers)
        for output in texts[1:]:
            self._require_within(output, max_bytes, max_bytes)
        super().admit(*texts, per_byte=per_byte, per_number=per_number)

    def admit_json(self, body: bytes) -> None:
        limit = 3 * max_text_bytes(self.problem)  # an input, an output and an answer
        self._require_within(body, limit, limit)
        super().admit_json(body)

    def _require_within(self, text: bytes | str, max_bytes: int, max_numbers: int) -> None:
        size = measure(text, max_bytes + 10 * max_numbers)
        if size.bytes > max_bytes or size.numbers > max_numbers:
            raise _too_large(self.problem)


def _max_values(problem: Problem) -> int:
    form = problem.format
    return form.total.high if form.total else form.count.high * max_cases(form)


def _too_large(problem: Problem) -> PastJudgeSizeError:
    limit = _(
        "a link takes only inputs of the judge's size, up to {values} values and {most} MiB",
        values=_max_values(problem),
        most=max_text_bytes(problem) >> 20,
    )
    return PastJudgeSizeError(
        limit + for_programmers(": use the answerkey command for a larger one")
    )
