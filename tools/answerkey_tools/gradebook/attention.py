"""What a person should look at before the marks go out."""

import re
from collections import defaultdict
from collections.abc import Iterator

from answerkey.errors import quote
from answerkey.messages import _
from answerkey_tools.gradebook.attempts import Attempt, Mark
from answerkey_tools.gradebook.marks import Row
from answerkey_tools.gradebook.students import Student
from answerkey_tools.gradebook.words import listed, of_points, why_not_graded
from answerkey_tools.hand_ins.kinds import Kind
from answerkey_tools.judge.results import sanitizer_report

_MANY_ATTEMPTS, _MOST_ALIKE = 4, 3


def add_attention(rows: list[Row]) -> None:
    authors = defaultdict(list)
    for row in rows:
        for text in {_text_of(mark.counted) for mark in row.marks if mark.counted}:
            authors[text].append(row.student)
    alike = _named_alike([row.student for row in rows])
    for row in rows:
        if twins := alike.get(row.student):
            row.attention.append(
                _(
                    "This may be the same student as {others}; --student can join them.",
                    others=listed(twins),
                )
            )
        if row.student.is_joined_by_name:
            row.attention.append(_("Hand-ins from several downloads were joined by this name."))
        for mark in row.marks:
            found = list(_on_mark(row, mark))
            same = authors[_text_of(mark.counted)] if mark.counted else []
            if others := [student.label for student in same if student is not row.student]:
                found.append(
                    _("The program is identical to that of {others}.", others=listed(others))
                )
            about = f"{mark.task.name}: " * (len(row.marks) > 1)
            row.attention += (about + sentence for sentence in found)


def most_urgent_first(rows: list[Row]) -> list[Row]:
    return sorted((row for row in rows if row.attention), key=lambda row: row.is_complete)


def _on_mark(row: Row, mark: Mark) -> Iterator[str]:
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
    if len(others) >= _MANY_ATTEMPTS:
        yield _("If these are several students' programs, give --student.")
    if len(row.marks) > 1 and not best.fits:
        yield _(
            "{file} passes no problem's first test, so it may be for another.",
            file=quote(best.file, 200),
        )
    if best.project.main.kind is Kind.BINARY:
        yield _("{file} is a compiled program, with no source.", file=quote(best.file, 200))
    if best.evaluation.compile_error:
        yield _("It does not compile: {error}", error=best.evaluation.detail)
    results = [result for _test, result in best.evaluation.failures]
    yield from map(str, best.evaluation.advice)
    for result in [result for result in results if sanitizer_report(result.errors)][:1]:
        yield _("The sanitizer stops it: {error}", error=result.detail)
    if near := [str(score.group.number) for score in best.evaluation.scores if score.near_limit]:
        yield _(
            "It ran near the time limit, so another machine may decide otherwise on subtask "
            "{numbers}.",
            numbers=", ".join(near),
        )


def _named_alike(students: list[Student]) -> dict[Student, list[str]]:
    """Such as `ann_1` and `ann_B`, unless the whole class is numbered so."""
    groups = defaultdict[tuple[str, ...], list[Student]](list)
    for student in students:
        words = re.findall(r"[^\W\d_]{2,}", student.name.casefold())
        groups[tuple(sorted(words))] += [student] * (not student.ids)
    few = (g for g in groups.values() if 1 < len(g) <= _MOST_ALIKE and len(g) < len(students))
    return {
        one: [other.label for other in group if other is not one] for group in few for one in group
    }


def _text_of(attempt: Attempt) -> int:
    """White space and file names aside."""
    project = attempt.project
    codes = [project.main.text.encode(), *sorted(part.code for part in project.source.parts)]
    return hash(tuple(b"".join(code.split()) for code in codes))
