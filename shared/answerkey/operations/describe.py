"""A problem's format, limits and samples."""

from answerkey.problems import Problem
from answerkey.text.format import MAX_BYTES, MAX_VALUES


def describe(problem: Problem) -> dict[str, object]:
    form = problem.format
    return {
        "problem": problem.name,
        "summary": problem.summary,
        "source": problem.source,
        "format": form.describe(),
        "limits": [
            {"name": limit.name, "min": str(limit.low), "max": str(limit.high)}
            for limit in form.limits()
        ],
        "rules": [rule.text for rule in form.rules],
        "service_limits": {"values": MAX_VALUES, "bytes": MAX_BYTES},
        "samples": [{"input": given, "output": answer} for given, answer in problem.samples],
    }
