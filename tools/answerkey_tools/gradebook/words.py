"""Verdicts and failures, in the reader's language."""

from answerkey.messages import N_, _
from answerkey.operations.compare import Difference
from answerkey.operations.verdict import Verdict
from answerkey.quoting import quote
from answerkey_tools.gradebook.attempts import Mark
from answerkey_tools.gradebook.marks import StudentMarks
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.scoring import Group, rounded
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


def of_points(points: float | None) -> float | str:
    return _("not graded") if points is None else rounded(round(points, 2))


def of_total(row: StudentMarks) -> str:
    if not row.is_complete:
        return _("not graded")
    most = sum(mark.task.max_points or 0 for mark in row.marks)
    return _("{points} of {most}", points=of_points(row.total), most=of_points(most))


def of_group(task: Task, group: Group) -> str:
    if len(task.groups) == 1 or (task.inputs and group is task.groups[-1]):
        return group.name or _("the whole problem")
    return group.name or group.limits


def of_crash(result: Result) -> str:
    """The system's own words for it are in English."""
    code = result.exit_code or 0
    if code < 0:
        return _("The system stopped it with the signal {name}.", name=quote(result.cause, 80))
    return _("It ended with the exit code {code}.", code=code) if code else ""


def of_limits(seconds: float, megabytes: int) -> str:
    return _(
        "The limits were {seconds:g} s and {megabytes} MB.", seconds=seconds, megabytes=megabytes
    )


def of_terms(task: Task) -> str:
    longer = (
        _("{language} had {seconds:g} s.", language=name, seconds=seconds)
        for name, seconds in task.longer_limits.items()
    )
    most = _("Full marks are {points}.", points=task.max_points)
    return " ".join([most, of_limits(task.seconds, task.megabytes), *longer])


def of_difference(found: Difference, task: Task) -> str:
    if not task.inputs:
        return _of_words(found)
    values = {"at": found.position, "right": found.expected}
    values["yours"] = found.found if found.readable else quote(found.found or "")
    if found.found is None:
        text = _("Number {at} should be {right}, and your output lacks it.", **values)
    elif found.expected is None:
        text = _("After the answer, your output goes on with {yours}.", **values)
    else:
        text = _("Number {at} should be {right}, and you printed {yours}.", **values)
    return _("Case {case}. {fault}", case=found.case, fault=text) if task.inputs.has_cases else text


def _of_words(found: Difference) -> str:
    right, yours = (quote(word or "") for word in (found.expected, found.found))
    values = {"at": found.position, "right": right, "yours": yours}
    if found.found is None:
        return _("Word {at} should be {right}, and your output lacks it.", **values)
    if found.expected is None:
        return _("After the answer, your output goes on with {yours}.", **values)
    return _("Word {at} should be {right}, and you printed {yours}.", **values)


def why_not_graded(row: StudentMarks, mark: Mark) -> str:
    if mark.machines_faults:
        return listed(mark.machines_faults, "; ")
    has_files = row.student.hand_ins or row.student.projects
    has_another = any(other.counted for other in row.marks)
    if not (mark.ungraded or mark.closed) and (has_another or not has_files):
        return _("nothing was handed in for it")
    return listed([*mark.unread, *mark.ignored], "; ") or _("there are only hidden or system files")


def listed(items: list[str], between: str = ", ") -> str:
    shown, rest = between.join(items[:_MOST_LISTED]), len(items) - _MOST_LISTED
    return _("{items} and {rest} more", items=shown, rest=rest) if rest > 0 else shown
