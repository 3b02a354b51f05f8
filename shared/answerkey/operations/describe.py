"""A problem's statement, format, limits, shapes and samples."""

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
        "statements": {language: found.to_json() for language, found in problem.statements.items()},
        "shapes": [
            {"name": name, "summary": _(g.summary)} for name, g in generators_of(problem).items()
        ],
        "rules": [_(rule.text) for rule in form.rules],
        "service_limits": {"values": MAX_VALUES, "bytes": MAX_BYTES},
        "samples": [{"input": given, "output": answer} for given, answer in problem.samples],
    }
