"""The two calls of "Find my mistake". The page keeps the state, and never sends a program."""

from answerkey.aws.calls import RequestFields, parse_whole_number, read_texts
from answerkey.aws.capacity import Capacity
from answerkey.errors import ArgumentError, InputError
from answerkey.messages import _
from answerkey.operations.check import accepted_message
from answerkey.operations.hunt import Aim, Finding, examine
from answerkey.operations.ladder import input_of, steps_of
from answerkey.operations.solve import solve
from answerkey.problems import Problem
from answerkey.problems.generators import Draft
from answerkey.text import recode
from answerkey.text.reader import read
from answerkey.text.unpack import describe_non_text, head, unpack

# A failing case with more values is not sent back. The page finds it in the input that it has.
_MAX_SHOWN_VALUES = 2000
_MAX_SHOWN_OUTPUT_BYTES = 50 * _MAX_SHOWN_VALUES


def describe_ladder(problem: Problem) -> list[dict[str, str]]:
    """Returns, for each input on the ladder, its rung's title and what passing it rules out."""
    return [
        {"title": _(rung.value[0]), "rules_out": _(rung.value[1])}
        for rung, _make in steps_of(problem)
    ]


def step_input(problem: Problem, step: object) -> Draft:
    number = parse_whole_number(step, "step")
    count = len(steps_of(problem))
    if not 1 <= number <= count:
        raise ArgumentError(f"give `step` from 1 to {count}")
    return input_of(problem, number - 1)


def hunt(problem: Problem, fields: RequestFields, capacity: Capacity) -> dict[str, object]:
    """Judges an output. Its input is the ladder's `step`, or else `input`, sent with its `aim`."""
    if (aim := fields.get("aim", Aim.FIND)) not in list(Aim):
        raise ArgumentError(f"give `aim` as one of {', '.join(Aim)}")
    if "step" in fields:
        fields = {**fields, "input": problem.format.write(*step_input(problem, fields["step"]))}
    data, output = read_texts(fields, capacity, "input", "output")
    parsed = read(problem.format, data)
    draft = parsed.parameters, [parsed.row(case).tolist() for case in range(parsed.cases)]
    if isinstance(output, bytes) and (kind := describe_non_text(head(output, 512))):
        raise InputError(_("the output is {kind}: give it as plain text", kind=kind))
    output = unpack(output)  # the page gzips a large output only to carry it
    crashed = fields.get("crashed") is True
    finding = examine(problem, draft, Aim(str(aim)), recode.to_utf8(output), crashed=crashed)
    if not finding:
        # The remark warns that a judge would fail an output in this encoding.
        remark = accepted_message(output) if recode.describe_encoding(output) else None
        return {"failure": None, "next": [], "remark": remark}
    inputs = [
        {"aim": next_aim, "input": problem.format.write(*next_draft).decode()}
        for next_aim, next_draft in finding.next
    ]
    return {"failure": _describe_failure(problem, finding), "next": inputs}


def _describe_failure(problem: Problem, finding: Finding) -> dict[str, object]:
    rows = finding.draft[1]
    value_count = sum(map(len, rows))
    difference = finding.difference
    failure: dict[str, object] = {
        "cases": len(rows),
        "values": value_count,
        "from_case": finding.case,
        # If inputs have several cases, the next smaller input starts with the failing case.
        "is_tried_again": bool(problem.format.cases),
        "needs_earlier_case": finding.needs_earlier_case,
        "counts": finding.counts,
        "difference": {**vars(difference), "verdict": difference.verdict} if difference else None,
    }
    if value_count <= _MAX_SHOWN_VALUES:
        data = problem.format.write(*finding.draft)
        failure["input"] = data.decode()
        failure["answer"] = solve(problem, data).decode()
        failure["output"] = finding.printed[:_MAX_SHOWN_OUTPUT_BYTES].decode(errors="replace")
    return failure
