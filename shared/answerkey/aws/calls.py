"""Runs an operation from a request's named fields. HTTP and direct invoke share this code.

What a direct call to solve does not need is imported on use, to keep its cold start within budget.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress

from answerkey.aws.capacity import Capacity, Size, count_words
from answerkey.aws.telemetry import log_outcome
from answerkey.errors import ArgumentError, InputError, place_of
from answerkey.messages import _
from answerkey.operations.describe import describe
from answerkey.operations.solve import solve
from answerkey.problems import Problem
from answerkey.quoting import quote
from answerkey.text.unpack import unpack

RequestFields = Mapping[str, object]
# An answer in judge text, or a JSON document.
CallResult = bytes | dict[str, object]


# The memory that a byte and a number of a request take, in bytes.
_PER_BYTE, _PER_NUMBER, _PER_NUMBER_VALIDATED = 4, 60, 140
_LARGEST_CASE_SHOWN = 4_000_000  # in bytes; this leaves room in a response for the verdict


def capacity_of(context: object) -> Capacity:
    return Capacity(context, "ApiMemorySize", "use S3 or the answerkey command")


def perform(
    problem: Problem, operation: object, fields: RequestFields, capacity: Capacity
) -> tuple[CallResult, dict[str, str]]:
    """Runs the operation. Returns its result, and extra fields: the input's `notice`, if any."""
    if not isinstance(operation, str) or operation not in OPERATIONS:
        choices = ", ".join(OPERATIONS)
        raise ArgumentError(f"{quote(str(operation))} is not an operation: choose from {choices}")
    extras: dict[str, str] = {}
    problem = problem.with_notice_handler(lambda notice: extras.update(notice=notice))
    return OPERATIONS[operation](problem, fields, capacity), extras


def log_call(problem: Problem, way: str, error: InputError | None = None) -> None:
    if error:
        log_outcome("Refused", problem=problem.name, way=way, **place_of(error))
    else:
        log_outcome("Answered", problem=problem.name, way=way)


def _solve(problem: Problem, fields: RequestFields, capacity: Capacity) -> CallResult:
    return solve(problem, *read_texts(fields, capacity, "input"))


def _validate(problem: Problem, fields: RequestFields, capacity: Capacity) -> CallResult:
    from answerkey.operations.validate import MAX_BYTES, validate

    data = unpack(*read_texts(fields, capacity, "input"))
    examined = data[:MAX_BYTES]
    capacity.admit(examined, per_byte=_PER_BYTE, per_number=_PER_NUMBER_VALIDATED)
    # The validator holds each word of a line in memory, whether or not the word is a number.
    capacity.require(Size(len(examined), count_words(examined)), _PER_BYTE, _PER_NUMBER_VALIDATED)
    return validate(problem, data).to_json()


def _check(problem: Problem, fields: RequestFields, capacity: Capacity) -> CallResult:
    from answerkey.operations.check import check

    names = ["input", "output"]
    if "answer" in fields or "answer_base64" in fields:
        names.append("answer")
    data, output, *claimed = read_texts(fields, capacity, *names)
    # Here gzip is only the transport, and not a mistake. `check` will report any damage.
    with suppress(InputError):
        output = unpack(output)
    return check(problem, data, output, *claimed, largest_case=_LARGEST_CASE_SHOWN).to_json()


def _explain(problem: Problem, fields: RequestFields, capacity: Capacity) -> CallResult:
    from answerkey.operations.explain import explain

    case, at = parse_position(fields)
    [data] = read_texts(fields, capacity, "input")
    return explain(problem, data, case, at).facts


OPERATIONS: dict[str, Callable[[Problem, RequestFields, Capacity], CallResult]] = {
    "solve": _solve,
    "validate": _validate,
    "check": _check,
    "explain": _explain,
    "describe": lambda problem, *_rest: describe(problem),
}


def parse_position(fields: RequestFields) -> tuple[int, int]:
    return parse_whole_number(fields.get("case", 1), "case"), parse_whole_number(
        fields.get("at"), "at"
    )


def read_texts(fields: RequestFields, capacity: Capacity, *names: str) -> list[bytes | str]:
    texts = [_read_text(fields, name) for name in names]
    capacity.admit(*texts, per_byte=_PER_BYTE, per_number=_PER_NUMBER)
    return texts


def _read_text(fields: RequestFields, name: str) -> bytes | str:
    """Reads a text field. JSON cannot hold gzip or UTF-16, so those travel as `<name>_base64`."""
    text, encoded = fields.get(name), fields.get(f"{name}_base64")
    if isinstance(text, bytes | str) and f"{name}_base64" not in fields:
        return text
    if name not in fields and isinstance(encoded, str):
        return decode_base64(encoded, f"`{name}_base64`")
    raise InputError(f"send a JSON object with one string in `{name}` or in `{name}_base64`")


def parse_whole_number(value: object, name: str) -> int:
    """Parses a JSON number, or its digits from a query string."""
    text = str(value) if isinstance(value, int | str) else ""
    if text.isascii() and text.isdigit() and len(text) < 20:
        return int(text)
    raise ArgumentError(_("give `{name}` as a whole number from 1", name=name))


def decode_base64(encoded: str, what: str) -> bytes:
    # The standard library's decoder takes longer than the solver does on the same request.
    import pybase64

    try:
        return pybase64.b64decode(encoded, validate=True)
    except ValueError:
        raise InputError(f"{what} is not valid base64 on one line") from None
