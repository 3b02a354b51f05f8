"""Puts verdicts, points and failures into the reader's language."""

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
_MAX_LISTED = 5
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


def describe_verdict(verdict: Verdict) -> str:
    return _(_VERDICTS[verdict])


def format_points(points: float | None) -> float | str:
    return _("not graded") if points is None else rounded(round(points, 2))


def format_total(row: StudentMarks) -> str:
    if not row.is_complete:
        return _("not graded")
    possible = sum(mark.task.max_points or 0 for mark in row.marks)
    return _("{points} of {most}", points=format_points(row.total), most=format_points(possible))


def describe_group(task: Task, group: Group) -> str:
    if len(task.groups) == 1 or (task.inputs and group is task.groups[-1]):
        return group.name or _("the whole problem")
    return group.name or group.limits


def describe_crash(result: Result) -> str:
    """Describes the crash in the reader's language, since `result.cause` is in English."""
    code = result.exit_code or 0
    if code < 0:
        return _("The system stopped it with the signal {name}.", name=quote(result.cause, 80))
    return _("It ended with the exit code {code}.", code=code) if code else ""


def describe_limits(seconds: float, megabytes: int) -> str:
    return _(
        "The limits were {seconds:g} s and {megabytes} MB.", seconds=seconds, megabytes=megabytes
    )


def describe_task(task: Task) -> str:
    longer_limits = (
        _("{language} had {seconds:g} s.", language=name, seconds=seconds)
        for name, seconds in task.longer_limits.items()
    )
    full_marks = _("Full marks are {points}.", points=task.max_points)
    return " ".join([full_marks, describe_limits(task.seconds, task.megabytes), *longer_limits])


def describe_difference(difference: Difference, task: Task) -> str:
    if not task.inputs:
        return _describe_word_difference(difference)
    values = {"at": difference.position, "right": difference.expected}
    values["yours"] = difference.found if difference.readable else quote(difference.found or "")
    if difference.found is None:
        text = _("Number {at} should be {right}, and your output lacks it.", **values)
    elif difference.expected is None:
        text = _("After the answer, your output goes on with {yours}.", **values)
    else:
        text = _("Number {at} should be {right}, and you printed {yours}.", **values)
    if task.inputs.has_cases:
        return _("Case {case}. {fault}", case=difference.case, fault=text)
    return text


def _describe_word_difference(difference: Difference) -> str:
    right, yours = (quote(word or "") for word in (difference.expected, difference.found))
    values = {"at": difference.position, "right": right, "yours": yours}
    if difference.found is None:
        return _("Word {at} should be {right}, and your output lacks it.", **values)
    if difference.expected is None:
        return _("After the answer, your output goes on with {yours}.", **values)
    return _("Word {at} should be {right}, and you printed {yours}.", **values)


def why_not_graded(row: StudentMarks, mark: Mark) -> str:
    if mark.machine_faults:
        return shortened_list(mark.machine_faults, "; ")
    has_files = row.student.hand_ins or row.student.projects
    has_another_mark = any(other.counted for other in row.marks)
    if not (mark.ungraded or mark.unreadable_notes) and (has_another_mark or not has_files):
        return _("nothing was handed in for it")
    reasons = shortened_list([*mark.hand_in_faults, *mark.ignored_notes], "; ")
    return reasons or _("there are only hidden or system files")


def shortened_list(items: list[str], separator: str = ", ") -> str:
    shown = separator.join(items[:_MAX_LISTED])
    rest = len(items) - _MAX_LISTED
    return _("{items} and {rest} more", items=shown, rest=rest) if rest > 0 else shown
