"""Why a request leaves when it does."""

from collections.abc import Iterator

from answerkey.errors import counted
from answerkey.problems.explanation import Explanation, Question
from answerkey.problems.rate_limiter.format import SECOND


def explain(question: Question) -> Explanation:
    (most, seconds), at = question.parameters, question.at
    arrives, leaves = question.row[at - 1], question.answer
    blocker = at - most if leaves > arrives else None

    def account() -> Iterator[str]:
        yield f"Request {at} arrives at {arrives} and leaves at {leaves}."
        window = counted(seconds, "second")
        if blocker is None:
            yield f"It does not wait: fewer than {most} left in the {window} before it arrived."
            yield "No request can leave before it arrives."
            return
        yield f"It waits {leaves - arrives} ns, held back by request {blocker}:"
        yield f"  request {blocker} leaves at {question.answers[blocker - 1]},"
        yield f"  and {window} later is {question.answers[blocker - 1] + seconds * SECOND}."
        yield f"Any earlier, requests {blocker} to {at} would share a window that allows {most}."

    facts: dict[str, object] = {
        "arrives_ns": str(arrives),
        "wait_ns": str(leaves - arrives),
        "blocked_by": blocker,
    }
    return Explanation(facts=facts, account=account)
