"""Describes a problem as JSON: its statement, format, limits, shapes and samples."""

from answerkey.messages import _
from answerkey.problems import Problem
from answerkey.text.format import MAX_BYTES, MAX_VALUES


def describe(problem: Problem) -> dict[str, object]:
    from answerkey.operations.generate import generators_of  # a cold start does without it

    form = problem.format
    return {
        "problem": problem.name,
        "summary": _(problem.summary),
        "source": problem.source,
        "format": form.describe(),
        "limits": [
            {"name": _(limit.name), "min": str(limit.low), "max": str(limit.high)}
            for limit in form.limits()
        ],
        "time_limit": problem.time_limit,
        "memory_limit": problem.memory_limit,
        "subtasks": [subtask.to_json() for subtask in problem.subtasks],
        "statements": {language: prose.to_json() for language, prose in problem.statements.items()},
        "shapes": [
            {"name": name, "summary": _(generator.summary)}
            for name, generator in generators_of(problem).items()
        ],
        "rules": [_(rule.text) for rule in form.rules],
        "service_limits": {"values": MAX_VALUES, "bytes": MAX_BYTES},
        "samples": [{"input": text, "output": answer} for text, answer in problem.samples],
    }
