"""Explains how one number of an answer is reached, as text and as the frames of a picture."""

from answerkey.aws.calls import RequestFields, parse_position, read_texts
from answerkey.aws.capacity import Capacity
from answerkey.operations.explain import question_of
from answerkey.problems import Problem


def steps(problem: Problem, fields: RequestFields, capacity: Capacity) -> dict[str, object]:
    [data] = read_texts(fields, capacity, "input")
    case, at = parse_position(fields)
    question = question_of(problem, data, case, at)
    explanation = problem.explain(question)
    return {
        "case": case,
        "at": at,
        "answer": str(question.answer),
        "account": list(explanation.account()),
        "picture": problem.picture(question, explanation) if problem.picture else None,
    }
