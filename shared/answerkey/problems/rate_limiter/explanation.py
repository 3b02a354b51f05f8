"""Why a request leaves when it does."""

from collections.abc import Iterator

from answerkey.errors import counted
from answerkey.problems.explanation import Explanation, Question
from answerkey.problems.rate_limiter.format import SECOND


def explain(question: Question) -> Explanation:
    (most, seconds), at = question.parameters, question.at
    arrives, leaves = question.row[at - 1], question.answer
    wait = leaves - arrives
    blocker = at - most if wait else None

    def account() -> Iterator[str]:
        window = seconds * SECOND
        yield f"Request {at} arrives at {arrives} and leaves at {leaves}."
        yield (
            f"At most {counted(most, 'request')} may leave in any {counted(seconds, 'second')}, "
            f"which is {window} ns."
        )
        if at <= most:
            yield f"It does not wait, because it has {at - 1} ahead of it, fewer than {most}."
            return
        earlier = question.answers[at - most - 1]
        yield f"So it must leave at least that long after request {at} - {most} = {at - most}."
        yield f"That request leaves at {earlier}, and {earlier} + {window} = {earlier + window}."
        if blocker is None:
            yield f"Request {at} arrives no earlier than that, so it does not wait."
        else:
            yield f"Request {at} arrives before that, so it waits {leaves} - {arrives} = {wait} ns."

    facts: dict[str, object] = {
        "arrives_ns": str(arrives),
        "wait_ns": str(wait),
        "blocked_by": blocker,
    }
    return Explanation(facts=facts, account=account)
