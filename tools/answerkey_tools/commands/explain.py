"""`answerkey explain`."""

from answerkey.operations.explain import NoSuchPlaceError, explain
from answerkey.problems import Problem
from answerkey_tools import console
from answerkey_tools.errors import CallError


def run(problem: Problem, file: str, case: int, at: int, as_json: bool) -> int:
    try:
        explanation = explain(problem, console.read(file), case, at)
    except NoSuchPlaceError as error:
        raise CallError(str(error)) from None
    if as_json:
        console.write_json(explanation.facts)
    else:
        console.write_lines(explanation.account())
    return 0
