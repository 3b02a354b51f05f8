"""Why a request leaves when it does."""

from collections.abc import Iterator

from answerkey.messages import _, ngettext
from answerkey.problems.explanation import Explanation, Question
from answerkey.problems.rate_limiter.format import SECOND


def explain(question: Question) -> Explanation:
    capacity, seconds = question.parameters
    at = question.at
    arrives, leaves = question.row[at - 1], question.answer
    wait = leaves - arrives
    blocker = at - capacity if wait else None

    def account() -> Iterator[str]:
        window = seconds * SECOND
        yield _(
            "Request {at} arrives at {arrives} and leaves at {leaves}.",
            at=at,
            arrives=arrives,
            leaves=leaves,
        )
        yield _(
            "At most {requests} may leave in any window of {seconds}, which is {window} ns.",
            requests=ngettext("{count} request", "{count} requests", capacity),
            seconds=format_seconds(seconds),
            window=window,
        )
        if at <= capacity:
            yield _(
                "It does not wait, because it has {ahead} ahead of it, fewer than {most}.",
                ahead=at - 1,
                most=capacity,
            )
            return
        earlier = question.answers[at - capacity - 1]
        yield _(
            "So it cannot leave until request {which} is out of the window.",
            which=f"{at} - {capacity} = {at - capacity}",
        )
        yield _(
            "That request leaves at {earlier}, and {sum}.",
            earlier=earlier,
            sum=f"{earlier} + {window} = {earlier + window}",
        )
        if blocker is None:
            yield _("Request {at} arrives no earlier than that, so it does not wait.", at=at)
        else:
            yield _(
                "Request {at} arrives before that, so it waits {wait} ns.",
                at=at,
                wait=f"{leaves} - {arrives} = {wait}",
            )

    facts: dict[str, object] = {
        "arrives_ns": str(arrives),
        "wait_ns": str(wait),
        "blocked_by": blocker,
    }
    return Explanation(facts=facts, account=account)


def format_seconds(count: int) -> str:
    return ngettext("{count} second", "{count} seconds", count)
