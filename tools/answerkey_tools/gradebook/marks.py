"""Which attempt counts for each student and problem, and what it is worth."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from fractions import Fraction
from functools import partial

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools.gradebook.attempts import Attempt, Mark, told
from answerkey_tools.gradebook.marker import Marker
from answerkey_tools.gradebook.problem_names import mentioned_in
from answerkey_tools.gradebook.scales import Scale
from answerkey_tools.gradebook.sharing import share_out
from answerkey_tools.gradebook.students import Student
from answerkey_tools.hand_ins.kinds import File, Kind
from answerkey_tools.hand_ins.projects import Project
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.own_names import renamed, renaming, with_own_name
from answerkey_tools.judge.scoring import rounded
from answerkey_tools.judge.task import Task


@dataclass(eq=False)
class StudentMarks:
    student: Student
    marks: list[Mark]
    scale: Scale | None = None
    attention: list[str] = field(default_factory=list)
    has_coachs_mark: bool = False  # the worksheet has another mark, which stays

    @property
    def total(self) -> float | None:
        """A sum that lacks a part through the machine's fault would pass for the student's."""
        if any(mark.machines_faults and mark.points is None for mark in self.marks):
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
        """The share that the points are of all that these problems give, if it is known."""
        part = StudentMarks(
            self.student, [mark for mark in self.marks if mark.task.name in problems]
        )
        if not part.is_complete:
            return None
        possible = sum(Fraction(str(mark.task.max_points)) for mark in part.marks)
        return Fraction(str(max(0, part.total or 0))) / possible


def mark_class(
    students: list[Student],
    tasks: list[Task],
    only: dict[str, list[str]],
    marker: Marker,
    scale: Scale | None,
) -> list[StudentMarks]:
    """`only` has the patterns of the files that may count: for a problem, and under "" for all."""
    rows = [StudentMarks(student, [], scale) for student in students]
    for task in tasks:
        patterns = [*only.get(task.name, ()), *only.get("", ())] or ["*"]
        allowed = {
            s: [p for p in _projects_of(s, task) if _matches(p.main, patterns)] for s in students
        }
        sources = (
            p.source for projects in allowed.values() for p in projects if p.main.code.strip()
        )
        evaluations = marker.evaluations_of(sources, task)
        for row in rows:
            row.marks.append(_mark(row.student, allowed[row.student], task, evaluations))
    for row in rows:
        if len(tasks) > 1:
            share_out(row.marks, partial(_named_by, only, [task.name for task in tasks]))
        for mark in row.marks:
            if mark.unread:  # a helper script must not give a 0 to the solution that was not read
                mark.attempts = [a for a in mark.attempts if a.project.main.has_main or a.fits]
    return rows


def require_a_passed_test(rows: list[StudentMarks]) -> None:
    """Zeros for a whole class are more likely to come from a wrong `--problem`."""

    def passes(mark: Mark) -> bool:
        return any(one.evaluation.passed for one in [*mark.attempts, *mark.passed_over])

    passes_elsewhere = any(passes(mark) for row in rows for mark in row.marks)
    for marks in zip(*(row.marks for row in rows), strict=True):
        zeros = [mark.counted for mark in marks if mark.counted]
        # Among several problems, one may be so hard that only a few have tried it.
        is_rarely_tried = passes_elsewhere and 2 * len(zeros) <= len(rows)
        if zeros and not is_rarely_tried and not any(map(passes, marks)):
            found = zeros[0].evaluation
            raise InputError(
                f"no program passes any test of {marks[0].task.name}, so no marks were written. Is "
                f"it the right problem? If it is, give --allow-zeros. For one, "
                f"{quote(zeros[0].project.main.name, 200)} gets {found.verdict.words}: "
                f"{quote(found.detail, 300)}"
            )


def add_examples(rows: list[StudentMarks], marker: Marker) -> None:
    for marks in zip(*(row.marks for row in rows), strict=True):
        if not marks[0].task.inputs:
            continue
        failed = [(m, m.counted) for m in marks if m.counted and m.counted.evaluation.failures]
        evaluations = {best.project.source: best.evaluation for _mark, best in failed}
        examples = marker.examples_of(evaluations, marks[0].task)
        for mark, best in failed:
            if example := examples.get(best.project.source.digest):
                rename = renaming(best.project.source, best.project.main.path.name)
                mark.example = replace(example, result=renamed(example.result, rename))


def _mark(
    student: Student, allowed: list[Project], task: Task, evaluations: dict[str, Evaluation]
) -> Mark:
    adjustments = [one for one in student.adjustments if one.problem in {"", task.name}]
    mark = Mark(task, adjustments=adjustments)
    for project in _projects_of(student, task):
        if project not in allowed:
            mark.ignored.append(told(project.main, _("it does not match --only")))
        elif not (found := evaluations.get(project.source.digest)):
            mark.ignored.append(told(project.main, _("it is empty")))
        else:
            found = with_own_name(found, project.source, project.main.path.name)
            (mark.ungraded if found.not_graded else mark.attempts).append(Attempt(project, found))
    mark.attempts.sort(key=lambda attempt: attempt.rank, reverse=True)
    for file in student.left_out:
        is_closed = file.kind in {Kind.CLOSED, Kind.UNREADABLE}
        (mark.closed if is_closed else mark.ignored).append(told(file, file.why))
    return mark


def _projects_of(student: Student, task: Task) -> list[Project]:
    """Under a package's driver, the solution may be a module that the student's own test uses."""
    modules = (module for one in student.projects for module in one.modules if task.has_driver)
    return list(dict.fromkeys([*student.projects, *modules]))


def _named_by(only: dict[str, list[str]], problems: list[str], file: File) -> set[str]:
    """`--only PROBLEM=GLOB` comes first, then the file's own name, and then its folders'."""
    chosen = {name for name, patterns in only.items() if name and _matches(file, patterns)}
    named = (mentioned_in(part, problems) for part in reversed(file.name.split("/")))
    return chosen or next(filter(None, named), set())


def _matches(file: File, patterns: list[str]) -> bool:
    return any(
        fnmatch(name, pattern) for pattern in patterns for name in (file.path.name, str(file.path))
    )
