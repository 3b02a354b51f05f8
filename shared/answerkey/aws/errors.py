"""RFC 9457 problem documents: the one map from errors to statuses."""

from answerkey.errors import InputError, place_of
from answerkey.messages import _, for_programmers

CONTENT_TYPE = "application/problem+json"
_TITLES = {
    400: "Bad Request",
    401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found",
    405: "Method Not Allowed",
    413: "Content Too Large",
    429: "Too Many Requests",
    503: "Service Unavailable",
}

# Lambda's limit is 6,291,556 bytes of JSON; the margin is for the fields around the body.
RESULT_LIMIT = 6_290_000


class TooLargeError(InputError):
    """The input may be valid, but it is too large for this route."""

    code = "too_large"


class PastJudgeSizeError(TooLargeError):
    """No route of a link takes the input, not even a job."""

    code = "past_judge_size"


def result_too_large(problem: str) -> TooLargeError:
    advice = (
        f": upload the input to the stack's S3 bucket as inputs/{problem}/NAME, and fetch "
        f"results/{problem}/NAME.out; for anything but an answer, use the answerkey command"
    )
    cause = _("the result is too large for a reply, whose limit is 6.29 MB, or 4.7 MB if gzipped")
    return TooLargeError(cause + for_programmers(advice))


def document(status: int, code: str, detail: str) -> dict[str, object]:
    standard = {"type": "about:blank", "title": _TITLES[status], "status": status}
    return {**standard, "code": code, "detail": detail}


def status_of(error: InputError) -> int:
    return 413 if isinstance(error, TooLargeError) else 400


def document_of(error: InputError) -> dict[str, object]:
    place = place_of(error)
    if error.column:
        place["column"] = error.column
    return {**document(status_of(error), error.code, str(error)), **place}


def fits(text: str) -> bool:
    """Whether an ASCII result is within Lambda's limit once it is escaped as a JSON string.

    No result escapes more than every other character, so most need no counting.
    """
    if len(text) * 3 // 2 <= RESULT_LIMIT:
        return True
    return len(text) + sum(map(text.count, '\n"\\')) <= RESULT_LIMIT
