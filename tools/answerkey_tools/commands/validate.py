"""`answerkey validate`."""

from typing import Any

from answerkey.errors import InputError
from answerkey.operations.validate import validate
from answerkey.problems import Problem
from answerkey_tools import console


def run(problem: Problem, file: str, as_json: bool) -> int:
    report: dict[str, Any] = validate(problem, console.read(file))
    if as_json:
        console.write_json(report)
    else:
        verdict = "valid" if report["valid"] else "invalid"
        violations = map(_violation, report["violations"])
        console.write_lines([verdict, *violations, "bounds", *map(_bound, report["bounds"])])
    return 0 if report["valid"] else 1


def _violation(found: dict[str, Any]) -> str:
    more = f" (and {found['count'] - 1} more)" if found["count"] > 1 else ""
    return f"  {InputError(found['detail'], found['line'], found['case'])}{more}"


def _bound(bound: dict[str, Any]) -> str:
    allowed = f"  {bound['name']} may be {bound['min']} to {bound['max']}"
    if bound["least"] is None:
        return f"{allowed}; none was read"
    reached = " and ".join(f"the {end}imum" for end in ("min", "max") if bound[f"reaches_{end}"])
    return f"{allowed}, is {bound['least']} to {bound['most']}: reaches {reached or 'neither'}"
