"""The two calls of "Find my mistake". The page keeps the state, and never sends a program."""

from answerkey.aws.calls import RequestFields, texts_in, whole_number
from answerkey.aws.capacity import Capacity
from answerkey.errors import ArgumentError, InputError
from answerkey.messages import _
from answerkey.operations.check import acceptance
from answerkey.operations.hunt import Aim, Finding, examine
from answerkey.operations.ladder import input_of, steps_of
from answerkey.operations.solve import solve
from answerkey.problems import Problem
from answerkey.problems.generators import Draft
from answerkey.text import saved
from answerkey.text.reader import read
from answerkey.text.unpack import head, kind_of, unpack

_MOST_SHOWN = 2000  # values; the page has a larger case already, within its input
_LONGEST_OUTPUT = 50 * _MOST_SHOWN


def rungs_of(problem: Problem) -> list[dict[str, str]]:
    """That of each input on the ladder."""
    return [
        {"title": _(rung.value[0]), "rules_out": _(rung.value[1])}
        for rung, _make in steps_of(problem)
    ]


def step_input(problem: Problem, step: object) -> Draft:
    number, count = whole_number(step, "step"), len(steps_of(problem))
    if not 1 <= number <= count:
        raise ArgumentError(f"give `step` from 1 to {count}")
    return input_of(problem, number - 1)


def hunt(problem: Problem, fields: RequestFields, capacity: Capacity) -> dict[str, object]:
    """The input is the ladder's `step`, or else is sent, with its `aim`."""
    if (aim := fields.get("aim", Aim.FIND)) not in list(Aim):
        raise ArgumentError(f"give `aim` as one of {', '.join(Aim)}")
    if "step" in fields:
        fields = {**fields, "input": problem.format.write(*step_input(problem, fields["step"]))}
    data, output = texts_in(fields, capacity, "input", "output")
    given = read(problem.format, data)
    draft = given.parameters, [given.row(case).tolist() for case in range(given.cases)]
    if isinstance(output, bytes) and (kind := kind_of(head(output, 512))):
        raise InputError(_("the output is {kind}: give it as plain text", kind=kind))
    output = unpack(output)  # the page gzips a large output only to carry it
    crashed = fields.get("crashed") is True
    found = examine(problem, draft, Aim(str(aim)), saved.decoded(output), crashed=crashed)
    if not found:
        has_warning = saved.form_of(output)
        return {"failure": None, "next": [], "remark": acceptance(output) if has_warning else None}
    inputs = [{"aim": why, "input": problem.format.write(*one).decode()} for why, one in found.next]
    return {"failure": _failure(problem, found), "next": inputs}


def _failure(problem: Problem, found: Finding) -> dict[str, object]:
    rows, difference = found.draft[1], found.difference
    failure: dict[str, object] = {
        "cases": len(rows),
        "values": sum(map(len, rows)),
        "from_case": found.case,
        "is_tried_again": bool(problem.format.cases),  # as the first case of a smaller input
        "needs_earlier_case": found.needs_earlier_case,
        "counts": found.counts,
        "difference": difference and {**vars(difference), "verdict": difference.verdict},
    }
    if sum(map(len, rows)) <= _MOST_SHOWN:
        data = problem.format.write(*found.draft)
        failure["input"], failure["answer"] = data.decode(), solve(problem, data).decode()
        failure["output"] = found.printed[:_LONGEST_OUTPUT].decode(errors="replace")
    return failure
