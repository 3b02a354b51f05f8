"""Notes whether the inputs that a problem answers are within the judge's limits."""

from answerkey.problems import Problem
from answerkey.text.limits import past_limits
from answerkey.text.reader import Input


def noting_limits(problem: Problem) -> tuple[Problem, list[str | None]]:
    """The same problem, and a list that gets `past_limits` of each input that it answers."""
    notes: list[str | None] = []

    def answer(given: Input) -> memoryview:
        answers = problem.answer(given)
        notes.append(past_limits(problem.format, given))
        return answers

    return problem.with_answer(answer), notes
