"""Shows how one answer is reached, and why there is no better one."""

from dataclasses import replace

from answerkey import amounts
from answerkey.errors import ArgumentError
from answerkey.messages import _
from answerkey.problems import Problem
from answerkey.problems.explanation import Explanation, Question
from answerkey.text.reader import read


def question_of(problem: Problem, data: bytes | str, case: int, at: int) -> Question:
    parsed = read(problem.format, data)
    answers = problem.answer(parsed)
    if not 1 <= case <= parsed.cases:
        raise ArgumentError(
            _(
                "no case {case}: the input has {cases}",
                case=case,
                cases=amounts.of_cases(parsed.cases),
            )
        )
    start, stop = parsed.bounds[case - 1], parsed.bounds[case]
    if not 1 <= at <= stop - start:
        raise ArgumentError(
            _("no position {at}: choose from 1 to {most}", at=at, most=stop - start), case=case
        )
    return Question(
        parameters=parsed.parameters, row=parsed.row(case - 1), answers=answers[start:stop], at=at
    )


def explain(problem: Problem, data: bytes | str, case: int, at: int) -> Explanation:
    question = question_of(problem, data, case, at)
    explanation = problem.explain(question)
    truncated = explanation.truncated
    facts = {"case": case, "at": at, "answer": str(question.answer), "truncated": truncated}
    return replace(explanation, facts=facts | explanation.facts)
