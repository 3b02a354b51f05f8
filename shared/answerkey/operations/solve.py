"""Solves judge text, or one row of integers."""

from array import array
from collections.abc import Iterable
from operator import index

from answerkey import buffers
from answerkey.errors import InputError
from answerkey.problems import Problem
from answerkey.text import cases, digits
from answerkey.text.format import MAX_VALUES, Parameters
from answerkey.text.reader import Input, read
from answerkey.text.unpack import unpack

# A build compiles all of its modules or none, so it is enough to look at one.
COMPILED = not cases.__file__.endswith((".py", ".pyc"))
_RECYCLED_UP_TO = 20 << 20  # bytes of input


def solve(problem: Problem, data: bytes | str) -> bytes:
    data = unpack(data)
    with buffers.recycling(wanted=len(data) <= _RECYCLED_UP_TO):
        parsed = read(problem.format, data)
        answers, bounds = problem.answer(parsed), parsed.bounds
        del parsed  # frees the input's memory before the output is allocated
        return digits.print_rows(answers, bounds)


def solve_row(problem: Problem, parameters: Parameters, row: Iterable[int]) -> list[int]:
    parameters = tuple(map(index, parameters))
    for limit, parameter in zip(problem.format.parameters, parameters, strict=True):
        limit.require_low(parameter)
    try:
        values = array("q", iter(row))
    except OverflowError:
        raise InputError("a value is outside the range 0 to 2^63 - 1") from None
    if not values:
        return []
    smallest = min(values)
    if smallest < 0:
        raise InputError(f"value {values.index(smallest) + 1} is {smallest}, which is below 0")
    if len(values) > MAX_VALUES:
        raise InputError(f"the input is past the limit of {MAX_VALUES} values")
    bounds = buffers.one_case(len(values))
    parsed = Input(parameters=parameters, values=memoryview(values), bounds=bounds)
    return problem.answer(parsed).tolist()
