"""The Python API. Each function raises `InputError` for an input that gets no answer."""

from __future__ import annotations

from collections.abc import Iterable

from answerkey import problems
from answerkey.operations import solve as operation

TYPE_CHECKING = False  # `typing` and these modules would take a start past its budget
if TYPE_CHECKING:
    from answerkey.operations.check import Judgement
    from answerkey.operations.validate import Validation
    from answerkey.problems.explanation import Explanation

COMPILED: bool = operation.COMPILED


def solve(problem: str, data: bytes | str) -> bytes:
    """Returns the judge's output for the judge's input."""
    return operation.solve(_load(problem), _as_text(data))


def validate(problem: str, data: bytes | str) -> Validation:
    """Checks the judge's limits and exact layout, and finds which bounds the input reaches."""
    from answerkey.operations.validate import validate

    return validate(problems.load(problem), _as_text(data))


def check(
    problem: str,
    data: bytes | str,
    output: bytes | str,
    answer: bytes | str | None = None,
    *,
    strict: bool = False,
) -> Judgement:
    """Returns the verdict on an output. An `answer`, if given, must agree with answerkey's.

    `strict` is for what a program printed: as on a judge, it is not read as gzip or UTF-16.
    """
    from answerkey.operations.check import check

    claimed = None if answer is None else _as_text(answer)
    return check(_load(problem), _as_text(data), _as_text(output), claimed, strict=strict)


def explain(problem: str, data: bytes | str, *, at: int, case: int = 1) -> Explanation:
    """Shows how the answer at one position of one case is reached. Both count from 1."""
    from answerkey.operations.explain import explain

    return explain(_load(problem), _as_text(data), case, at)


def generate(problem: str, *, seed: int, shape: str = "random", size: int | None = None) -> bytes:
    """Returns a valid input of `size` values in all, the same for the same arguments."""
    from answerkey.operations.generate import generate

    record = problems.load(problem)
    return record.format.write(*generate(record, shape, seed, size))


def rate_limiter(times: Iterable[int], requests: int, seconds: int) -> list[int]:
    """Returns when each request leaves, if at most `requests` leave in any `seconds`. O(n).

    Times are nanoseconds, and must not decrease.
    """
    return operation.solve_row(problems.load("rate-limiter"), (requests, seconds), times)


def coffee_break(rooms: Iterable[int]) -> list[int]:
    """Returns, for each room, the most students that it can come to hold. O(n)."""
    return operation.solve_row(problems.load("coffee-break"), (), rooms)


def mexanization(values: Iterable[int]) -> list[int]:
    """Returns each prefix's largest single number that can be left. O(n log^3 n) at worst."""
    return operation.solve_row(problems.load("mexanization"), (), values)


def _load(name: str) -> problems.Problem:
    return problems.load(name).with_notice_handler(_warn)


def _warn(notice: str) -> None:
    import logging  # importing it at the top would slow every start

    logging.getLogger("answerkey").warning(notice)


def _as_text(data: bytes | str) -> bytes | str:
    """Copies any other kind of buffer into bytes. Raises TypeError for what is not a buffer."""
    return data if isinstance(data, bytes | str) else bytes(memoryview(data))
