"""Writes the notes on what the coach should look at before the marks go out."""

from collections.abc import Iterator

from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools.gradebook import feedback_zip, file_names
from answerkey_tools.gradebook.attempts import Mark
from answerkey_tools.gradebook.copies import Copy
from answerkey_tools.gradebook.marks import StudentMarks
from answerkey_tools.gradebook.wording import (
    describe_verdict,
    format_points,
    shortened_list,
    why_not_graded,
)
from answerkey_tools.hand_ins.kinds import Kind
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.results import sanitizer_report


def add_attention(rows: list[StudentMarks], copies: list[list[Copy]]) -> None:
    students = [row.student for row in rows]
    page_names = file_names.page_names(students)
    unreachable = set(feedback_zip.find_unreachable(students))
    copies_by_attempt = {copy.attempt: group for group in copies for copy in group}
    for row in rows:
        for mark in row.marks:
            notes = list(_mark_notes(row, mark))
            if mark.counted and (group := copies_by_attempt.get(mark.counted)):
                others = [copy.row.student.label for copy in group if copy.row is not row]
                notes.append(
                    _(
                        "The program is like that of {others}, but for comments, layout and names.",
                        others=shortened_list(others),
                    )
                )
            prefix = f"{mark.task.name}: " if len(row.marks) > 1 else ""
            row.attention += (prefix + note for note in notes)
        if any(hand_in.is_late for hand_in in row.student.hand_ins):
            row.attention.append(_("It was handed in late."))
        if row.student.is_joined_by_name:
            row.attention.append(_("Hand-ins from several downloads were joined by this name."))
        if row.student in unreachable:
            row.attention.append(
                _(
                    "feedback.zip cannot reach this student: send {page} yourself.",
                    page=quote(page_names[row.student], 200),
                )
            )


def most_urgent_first(rows: list[StudentMarks]) -> list[StudentMarks]:
    """Returns the rows that have notes: first those with no mark, then those with a 0."""

    def rank(row: StudentMarks) -> tuple[bool, bool, bool]:
        return row.is_complete, row.total != 0, all(mark.points != 0 for mark in row.marks)

    return sorted((row for row in rows if row.attention), key=rank)


def _mark_notes(row: StudentMarks, mark: Mark) -> Iterator[str]:
    if mark.is_adjusted:
        yield _(
            "You made it {points}. By the tests: {earned}.",
            points=format_points(mark.points),
            earned=format_points(mark.points_from_tests),
        )
    if mark.passed_over:
        yield _(
            "{file} would earn {points}, but does better on another problem. If it is for this one "
            "too, add a copy that is named after the problem.",
            file=quote(mark.passed_over[0].path, 200),
            points=format_points(mark.passed_over[0].points),
        )
    if not (best := mark.counted):
        yield _("Not graded: {why}.", why=why_not_graded(row, mark))
        return
    file = quote(best.path, 200)
    yield from _failure_notes(best.evaluation)
    if mark.hand_in_faults and best.points != mark.task.max_points:
        why = shortened_list(mark.hand_in_faults, "; ")
        yield _("A part of the hand-in was not graded: {why}.", why=why)
    others = [
        f"{quote(other.path, 200)} ({format_points(other.points)})" for other in mark.other_attempts
    ]
    if others:
        yield _(
            "Of several attempts, {file} counts, with {points}. The others: {others}.",
            file=file,
            points=format_points(best.points),
            others=shortened_list(others),
        )
    if len(row.marks) > 1 and not best.fits_problem:
        yield _("{file} passes no problem's first test, so it may be for another.", file=file)
    if best.project.main.kind is Kind.BINARY:
        yield _("{file} is a compiled program, with no source.", file=file)
    if subtasks := best.evaluation.subtasks_near_limit:
        yield _(
            "It ran near the time limit, so another machine may decide otherwise on subtask "
            "{numbers}.",
            numbers=", ".join(subtasks),
        )


def _failure_notes(evaluation: Evaluation) -> Iterator[str]:
    """Explains every 0, but partial points only where the coach may want to act on the cause."""
    stopped = [result for _test, result in evaluation.failures if sanitizer_report(result.errors)]
    if evaluation.compile_error:
        yield _("It does not compile: {error}", error=evaluation.detail)
    elif stopped:
        yield _("The sanitizer stops it: {error}", error=stopped[0].detail)
    elif not (evaluation.points or evaluation.advice):
        yield _("It earns nothing: {verdict}.", verdict=describe_verdict(evaluation.verdict))
    yield from map(str, evaluation.advice)
