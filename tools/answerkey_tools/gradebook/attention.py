"""What a person should look at before the marks go out."""

from collections.abc import Iterator

from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools.gradebook import file_names, replies
from answerkey_tools.gradebook.attempts import Mark
from answerkey_tools.gradebook.copies import Copy
from answerkey_tools.gradebook.marks import StudentMarks
from answerkey_tools.gradebook.words import listed, of_points, of_verdict, why_not_graded
from answerkey_tools.hand_ins.kinds import Kind
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.results import sanitizer_report


def add_attention(rows: list[StudentMarks], copies: list[list[Copy]]) -> None:
    students = [row.student for row in rows]
    pages, unreachable = file_names.pages_of(students), set(replies.unreachable(students))
    groups = {copy.attempt: group for group in copies for copy in group}
    for row in rows:
        for mark in row.marks:
            found = list(_on_mark(row, mark))
            if mark.counted and (group := groups.get(mark.counted)):
                found.append(
                    _(
                        "The program is like that of {others}, but for comments, layout and names.",
                        others=listed(
                            [one.row.student.label for one in group if one.row is not row]
                        ),
                    )
                )
            about = f"{mark.task.name}: " if len(row.marks) > 1 else ""
            row.attention += (about + sentence for sentence in found)
        if any(one.is_late for one in row.student.hand_ins):
            row.attention.append(_("It was handed in late."))
        if row.student.is_joined_by_name:
            row.attention.append(_("Hand-ins from several downloads were joined by this name."))
        if row.student in unreachable:
            row.attention.append(
                _(
                    "feedback.zip cannot reach this student: send {page} yourself.",
                    page=quote(pages[row.student], 200),
                )
            )


def most_urgent_first(rows: list[StudentMarks]) -> list[StudentMarks]:
    """First come those with no mark, then those with a 0."""

    def rank(row: StudentMarks) -> tuple[bool, bool, bool]:
        return row.is_complete, row.total != 0, all(mark.points != 0 for mark in row.marks)

    return sorted((row for row in rows if row.attention), key=rank)


def _on_mark(row: StudentMarks, mark: Mark) -> Iterator[str]:
    if mark.is_adjusted:
        yield _(
            "You made it {points}. By the tests: {earned}.",
            points=of_points(mark.points),
            earned=of_points(mark.earned),
        )
    for one in mark.passed_over[:1]:
        yield _(
            "{file} would earn {points}, but does better on another problem. If it is for this one "
            "too, add a copy that is named after the problem.",
            file=quote(one.file, 200),
            points=of_points(one.points),
        )
    if not (best := mark.counted):
        yield _("Not graded: {why}.", why=why_not_graded(row, mark))
        return
    yield from _on_failure(best.evaluation)
    if mark.unread and best.points != mark.task.max_points:
        yield _("A part of the hand-in was not graded: {why}.", why=listed(mark.unread, "; "))
    if others := [
        f"{quote(one.file, 200)} ({of_points(one.points)})" for one in mark.other_attempts
    ]:
        yield _(
            "Of several attempts, {file} counts, with {points}. The others: {others}.",
            file=quote(best.file, 200),
            points=of_points(best.points),
            others=listed(others),
        )
    if len(row.marks) > 1 and not best.fits:
        yield _(
            "{file} passes no problem's first test, so it may be for another.",
            file=quote(best.file, 200),
        )
    if best.project.main.kind is Kind.BINARY:
        yield _("{file} is a compiled program, with no source.", file=quote(best.file, 200))
    if near := [str(score.group.number) for score in best.evaluation.scores if score.near_limit]:
        yield _(
            "It ran near the time limit, so another machine may decide otherwise on subtask "
            "{numbers}.",
            numbers=", ".join(near),
        )


def _on_failure(found: Evaluation) -> Iterator[str]:
    """Every 0 has a cause. A part of the points has one only if the coach may want to act on it."""
    reports = [result for _test, result in found.failures if sanitizer_report(result.errors)]
    if found.compile_error:
        yield _("It does not compile: {error}", error=found.detail)
    elif reports:
        yield _("The sanitizer stops it: {error}", error=reports[0].detail)
    elif not (found.points or found.advice):
        yield _("It earns nothing: {verdict}.", verdict=of_verdict(found.verdict))
    yield from map(str, found.advice)
