"""Records whether the inputs that a problem answers are within the judge's limits."""

from answerkey.problems import Problem
from answerkey.text.limits import describe_broken_limit
from answerkey.text.reader import Input


def with_limit_warnings(problem: Problem) -> tuple[Problem, list[str | None]]:
    """Returns a copy of the problem, and a list to which the copy appends as it answers an input.

    Each entry names the first limit that the input breaks, or is None if it breaks none.
    """
    warnings: list[str | None] = []

    def answer(parsed: Input) -> memoryview:
        answers = problem.answer(parsed)
        warnings.append(describe_broken_limit(problem.format, parsed))
        return answers

    return problem.with_answer(answer), warnings
