"""Explains how one number of an answer is reached, as text and as the frames of a picture."""

from answerkey.aws.calls import RequestFields, place_in, texts_in
from answerkey.aws.capacity import Capacity
from answerkey.operations.explain import question_of
from answerkey.problems import Problem


def steps(problem: Problem, fields: RequestFields, capacity: Capacity) -> dict[str, object]:
    [data] = texts_in(fields, capacity, "input")
    case, at = place_in(fields)
    question = question_of(problem, data, case, at)
    explanation = problem.explain(question)
    return {
        "case": case,
        "at": at,
        "answer": str(question.answer),
        "account": list(explanation.account()),
        "picture": problem.picture(question, explanation) if problem.picture else None,
    }
