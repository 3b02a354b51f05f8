"""Decides which attempt counts for each student and problem, and what it is worth."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from fractions import Fraction
from functools import partial

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools.gradebook.attempts import Attempt, Mark, file_note
from answerkey_tools.gradebook.cached_judge import CachedJudge
from answerkey_tools.gradebook.problem_matching import match_attempts_to_problems
from answerkey_tools.gradebook.problem_names import find_mentioned_problems
from answerkey_tools.gradebook.scales import Scale
from answerkey_tools.gradebook.students import Student
from answerkey_tools.hand_ins.kinds import File, Kind
from answerkey_tools.hand_ins.projects import Project
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.scoring import rounded
from answerkey_tools.judge.submitted_names import (
    file_renamer,
    rename_in_result,
    with_submitted_name,
)
from answerkey_tools.judge.task import Task


@dataclass(eq=False)
class StudentMarks:
    """One row of the gradebook: a student, and their mark on each problem."""

    student: Student
    marks: list[Mark]
    scale: Scale | None = None
    attention: list[str] = field(default_factory=list)  # These notes are for the coach.
    keeps_coach_mark: bool = False  # The worksheet has a mark that the coach entered, and it stays.

    @property
    def total(self) -> float | None:
        """Returns None if the machine failed a problem, since a partial sum would look final."""
        if any(mark.machine_faults and mark.points is None for mark in self.marks):
            return None
        points = [mark.points for mark in self.marks if mark.points is not None]
        return rounded(sum(points)) if points else None

    @property
    def is_complete(self) -> bool:
        return self.total is not None and not any(mark.is_unknown for mark in self.marks)

    @property
    def grade(self) -> str | None:
        share = self.share_in([mark.task.name for mark in self.marks])
        return self.scale.label_of(share) if self.scale and share is not None else None

    def share_in(self, problems: Container[str]) -> Fraction | None:
        """Returns the student's share of these problems' points, or None if it is unknown."""
        subset = replace(self, marks=[mark for mark in self.marks if mark.task.name in problems])
        if not subset.is_complete:
            return None
        possible = sum(Fraction(str(mark.task.max_points)) for mark in subset.marks)
        return Fraction(str(max(0, subset.total or 0))) / possible


def mark_class(
    students: list[Student],
    tasks: list[Task],
    only: dict[str, list[str]],
    judge: CachedJudge,
    scale: Scale | None,
) -> list[StudentMarks]:
    """Marks every student. `only` has the globs of `--only` by problem, and under "" for all."""
    rows = [StudentMarks(student, [], scale) for student in students]
    for task in tasks:
        globs = [*only.get(task.name, ()), *only.get("", ())] or ["*"]
        candidates = (project for student in students for project in _projects_for(student, task))
        sources = (
            project.source
            for project in candidates
            if _matches(project.main, globs) and project.main.code.strip()
        )
        evaluations = judge.evaluate(sources, task)
        for row in rows:
            row.marks.append(_make_mark(row.student, task, globs, evaluations))
    problems_named_by = partial(_problems_named_by, only, [task.name for task in tasks])
    for row in rows:
        if len(tasks) > 1:
            match_attempts_to_problems(row.marks, problems_named_by)
        for mark in row.marks:
            if mark.hand_in_faults:  # A helper script must not earn a 0 for an unread solution.
                mark.attempts = [attempt for attempt in mark.attempts if attempt.is_solution]
    return rows


def require_a_passed_test(rows: list[StudentMarks]) -> None:
    """Refuses zeros for a whole class, which most likely come from a wrong `--problem`."""

    def passes_a_test(mark: Mark) -> bool:
        return any(attempt.evaluation.passed for attempt in [*mark.attempts, *mark.passed_over])

    anyone_passes = any(passes_a_test(mark) for row in rows for mark in row.marks)
    for marks in zip(*(row.marks for row in rows), strict=True):
        attempts = [mark.counted for mark in marks if mark.counted]
        # Among several problems, one may be so hard that only a few students have tried it.
        is_rarely_tried = anyone_passes and 2 * len(attempts) <= len(rows)
        if attempts and not is_rarely_tried and not any(map(passes_a_test, marks)):
            evaluation = attempts[0].evaluation
            raise InputError(
                f"no program passes any test of {marks[0].task.name}, so no marks were written. Is "
                f"it the right problem? If it is, give --allow-zeros. For one, "
                f"{quote(attempts[0].project.main.name, 200)} gets {evaluation.verdict.words}: "
                f"{quote(evaluation.detail, 300)}"
            )


def add_examples(rows: list[StudentMarks], judge: CachedJudge) -> None:
    for marks in zip(*(row.marks for row in rows), strict=True):
        if not marks[0].task.inputs:
            continue
        counted = [(mark, mark.counted) for mark in marks if mark.counted]
        failed = [(mark, best) for mark, best in counted if best.evaluation.failures]
        evaluations = {best.project.source: best.evaluation for _mark, best in failed}
        examples = judge.find_examples(evaluations, marks[0].task)
        for mark, best in failed:
            if example := examples.get(best.project.source.digest):
                rename = file_renamer(best.project.source, best.project.main.path.name)
                mark.example = replace(example, result=rename_in_result(example.result, rename))


def _make_mark(
    student: Student, task: Task, globs: list[str], evaluations: dict[str, Evaluation]
) -> Mark:
    mark = Mark(task)
    mark.adjustments = [
        adjustment for adjustment in student.adjustments if adjustment.applies_to(task.name)
    ]
    for project in _projects_for(student, task):
        if not _matches(project.main, globs):
            mark.ignored_notes.append(file_note(project.main, _("it does not match --only")))
        elif evaluation := evaluations.get(project.source.digest):
            evaluation = with_submitted_name(evaluation, project.source, project.main.path.name)
            attempts = mark.ungraded if evaluation.not_graded else mark.attempts
            attempts.append(Attempt(project, evaluation))
        else:
            mark.ignored_notes.append(file_note(project.main, _("it is empty")))
    mark.attempts.sort(key=lambda attempt: attempt.rank, reverse=True)
    for file in student.unused_files:
        may_hold_solution = file.kind in {Kind.UNSUPPORTED, Kind.UNREADABLE}
        notes = mark.unreadable_notes if may_hold_solution else mark.ignored_notes
        notes.append(file_note(file, file.skip_reason))
    return mark


def _projects_for(student: Student, task: Task) -> list[Project]:
    """Under a package's driver, the solution may be a module that the student's own test uses."""
    projects = list(student.projects)
    if task.has_driver:
        projects += (module for project in student.projects for module in project.modules)
    return list(dict.fromkeys(projects))


def _problems_named_by(only: dict[str, list[str]], problems: list[str], file: File) -> set[str]:
    """Tries `--only PROBLEM=GLOB` first, then the file's own name, and then its folders' names."""
    chosen = {name for name, globs in only.items() if name and _matches(file, globs)}
    mentioned = (find_mentioned_problems(part, problems) for part in reversed(file.name.split("/")))
    return chosen or next(filter(None, mentioned), set())


def _matches(file: File, globs: list[str]) -> bool:
    return any(fnmatch(name, glob) for glob in globs for name in (file.path.name, str(file.path)))
