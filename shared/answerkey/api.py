"""The Python way in. Each function raises `InputError` for an input that gets no answer."""

from collections.abc import Iterable

from answerkey import problems
from answerkey.operations import solve as operation

COMPILED: bool = operation.COMPILED


def solve(problem: str, data: bytes | str) -> bytes:
    """The judge's output for the judge's input."""
    if not isinstance(data, bytes | str):
        data = bytes(memoryview(data))  # any other buffer; a TypeError for the rest
    return operation.solve(problems.load(problem), data)


def rate_limiter(times: Iterable[int], requests: int, seconds: int) -> list[int]:
    """When each request leaves, if at most `requests` leave in any `seconds`. O(n).

    Times are nanoseconds, and must not decrease.
    """
    return operation.solve_row(problems.load("rate-limiter"), (requests, seconds), times)


def coffee_break(rooms: Iterable[int]) -> list[int]:
    """For each room, the most students it can come to hold. O(n)."""
    return operation.solve_row(problems.load("coffee-break"), (), rooms)


def mexanization(values: Iterable[int]) -> list[int]:
    """For each prefix, the largest single number that can be left. O(n log^3 n) at worst."""
    return operation.solve_row(problems.load("mexanization"), (), values)
