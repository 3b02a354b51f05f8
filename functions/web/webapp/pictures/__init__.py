"""The frames that the page draws for each problem. A problem without any shows its text alone.

A picture has a `kind`, which static/pictures.js knows how to draw, a `legend`, and `frames`, each
with a `caption`. Numbers that can pass 2^53 are strings, so the browser does no sums with them.
"""

from collections.abc import Callable, Mapping

from answerkey.problems import Problem
from answerkey.problems.explanation import Explanation, Question
from webapp.pictures import coffee_break, mexanization, rate_limiter

Picture = Mapping[str, object]
_PICTURES: dict[str, Callable[[Question, Explanation], Picture | None]] = {
    "coffee-break": coffee_break.draw,
    "mexanization": mexanization.draw,
    "rate-limiter": rate_limiter.draw,
}


def picture_of(problem: Problem, question: Question, explanation: Explanation) -> Picture | None:
    draw = _PICTURES.get(problem.name)
    return draw(question, explanation) if draw else None
