"""Verdicts and failures, in the reader's language."""

from answerkey.errors import quote
from answerkey.messages import N_, _
from answerkey.operations.compare import Difference
from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey_tools.gradebook.marks import Mark, Row
from answerkey_tools.judge.task import Task

NO_SANDBOX = N_(
    "The programs ran with no sandbox, so any of them could have read the answers or changed "
    "these marks."
)
_MOST_LISTED = 5
_VERDICTS = {
    Verdict.ACCEPTED: N_("accepted"),
    Verdict.WRONG_ANSWER: N_("wrong answer"),
    Verdict.UNREADABLE_OUTPUT: N_("unreadable output"),
    Verdict.TIME_LIMIT: N_("time limit"),
    Verdict.MEMORY_LIMIT: N_("memory limit"),
    Verdict.OUTPUT_LIMIT: N_("output limit"),
    Verdict.CRASH: N_("crash"),
    Verdict.COMPILE_ERROR: N_("compile error"),
}


def of_verdict(verdict: Verdict) -> str:
    return _(_VERDICTS[verdict])


def of_points(points: int | None) -> int | str:
    return _("not graded") if points is None else points


def of_limits(task: Task) -> str:
    return _(
        "The limits were {seconds:g} s and {megabytes} MB.",
        seconds=task.seconds,
        megabytes=task.megabytes,
    )


def of_difference(found: Difference, problem: Problem) -> str:
    values = {"at": found.position, "right": found.expected}
    values["yours"] = found.found if found.readable else quote(found.found or "")
    if found.found is None:
        text = _("Number {at} should be {right}, and your output lacks it.", **values)
    elif found.expected is None:
        text = _("After the answer, your output goes on with {yours}.", **values)
    else:
        text = _("Number {at} should be {right}, and you printed {yours}.", **values)
    return _("Case {case}. {fault}", case=found.case, fault=text) if problem.format.cases else text


def why_not_graded(row: Row, mark: Mark) -> str:
    if mark.machines_faults:
        return listed(mark.machines_faults, "; ")
    if not mark.is_unknown and any(other.counted for other in row.marks):
        return _("nothing was handed in for it")
    return listed([*mark.unread, *mark.ignored], "; ") or _("there are only hidden or system files")


def listed(items: list[str], between: str = ", ") -> str:
    shown, rest = between.join(items[:_MOST_LISTED]), len(items) - _MOST_LISTED
    return _("{items} and {rest} more", items=shown, rest=rest) if rest > 0 else shown
