"""From a call's named fields to an operation. HTTP and direct invoke share this table.

`validate` and `check` are imported on use, to keep the cold start within its budget.
"""

from collections.abc import Callable, Mapping

import pybase64

from answerkey.aws.telemetry import log_outcome
from answerkey.errors import InputError, place_of, quote
from answerkey.operations.describe import describe
from answerkey.operations.explain import explain
from answerkey.operations.solve import solve
from answerkey.problems import Problem

Fields = Mapping[str, object]
# An answer in judge text, or a JSON document.
Result = bytes | dict[str, object]


def perform(problem: Problem, operation: object, fields: Fields) -> Result:
    if not isinstance(operation, str) or operation not in OPERATIONS:
        choices = ", ".join(OPERATIONS)
        raise InputError(f"{quote(str(operation))} is not an operation: choose from {choices}")
    return OPERATIONS[operation](problem, fields)


def log_call(problem: Problem, way: str, error: InputError | None = None) -> None:
    place = place_of(error) if error else {}
    log_outcome("Refused" if error else "Answered", problem=problem.name, way=way, **place)


def _solve(problem: Problem, fields: Fields) -> Result:
    return solve(problem, _text(fields, "input"))


def _validate(problem: Problem, fields: Fields) -> Result:
    from answerkey.operations.validate import validate

    return validate(problem, _text(fields, "input")).to_json()


def _check(problem: Problem, fields: Fields) -> Result:
    from answerkey.operations.check import check

    claimed = _text(fields, "answer") if {"answer", "answer_base64"} & fields.keys() else None
    return check(problem, _text(fields, "input"), _text(fields, "output"), claimed).to_json()


def _explain(problem: Problem, fields: Fields) -> Result:
    case, at = _position(fields.get("case", 1), "case"), _position(fields.get("at"), "at")
    return explain(problem, _text(fields, "input"), case, at).facts


def _describe(problem: Problem, _: Fields) -> Result:
    return describe(problem)


OPERATIONS: dict[str, Callable[[Problem, Fields], Result]] = {
    "solve": _solve,
    "validate": _validate,
    "check": _check,
    "explain": _explain,
    "describe": _describe,
}


def _text(fields: Fields, name: str) -> bytes | str:
    """JSON cannot hold gzip or UTF-16, so such a file travels as `<name>_base64`."""
    text, encoded = fields.get(name), fields.get(f"{name}_base64")
    if isinstance(text, bytes | str) and f"{name}_base64" not in fields:
        return text
    if name not in fields and isinstance(encoded, str):
        return decode_base64(encoded, f"`{name}_base64`")
    raise InputError(f"give the {name} as one JSON string, in `{name}` or in `{name}_base64`")


def _position(given: object, name: str) -> int:
    """A JSON number, or its digits from a query string."""
    text = str(given) if isinstance(given, int | str) else ""
    if text.isascii() and text.isdigit() and len(text) < 20:
        return int(text)
    raise InputError(f"give `{name}` as a whole number from 1")


def decode_base64(encoded: str, what: str) -> bytes:
    # The standard library's decoder takes longer than the solver does on the same request.
    try:
        return pybase64.b64decode(encoded, validate=True)
    except ValueError:
        raise InputError(f"{what} is not valid base64 on one line") from None
