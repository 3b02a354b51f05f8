"""Decides which of several problems each of a student's programs is for.

A program may pass some tests of another problem by chance, as where the answers are YES and NO.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

from answerkey.messages import _
from answerkey_tools.gradebook.attempts import Mark, file_note
from answerkey_tools.gradebook.problem_names import find_mentioned_problems
from answerkey_tools.hand_ins.kinds import File
from answerkey_tools.hand_ins.projects import Project


def match_attempts_to_problems(
    marks: Sequence[Mark], problems_named_by: Callable[[File], set[str]]
) -> None:
    """Leaves each mark only the attempts that are for its problem."""
    problems = {mark.task.name for mark in marks}
    # Each program has its share of the points on each problem that it fits.
    shares_by_project = defaultdict[Project, dict[str, float]](dict)
    for mark in marks:
        for attempt in mark.attempts:
            if attempt.fits_problem:
                shares_by_project[attempt.project][mark.task.name] = attempt.share

    def is_for(project: Project, problem: str) -> bool:
        shares = shares_by_project[project]
        if shares.get(problem) == 1:
            return True
        named = problems_named_by(project.main) & problems
        if named & shares.keys() or (named and not shares):
            return problem in named
        if shares:
            return shares.get(problem) == max(shares.values())
        return project.main.has_main

    def may_be_for(ungraded: Project, problem: str, has_solution: bool) -> bool:
        shares = shares_by_project[ungraded]
        if named := problems_named_by(ungraded.main) & problems:
            return problem in named
        return not shares or not (has_solution or 1 in shares.values())

    for mark in marks:
        name = mark.task.name
        graded = [attempt for attempt in mark.attempts if is_for(attempt.project, name)]
        has_solution = any(attempt.fits_problem for attempt in graded)
        ungraded = [
            attempt for attempt in mark.ungraded if may_be_for(attempt.project, name, has_solution)
        ]
        best_points = max((attempt.points for attempt in graded), default=0)
        for attempt in mark.attempts + mark.ungraded:
            if attempt not in graded + ungraded:
                main = attempt.project.main
                mark.ignored_notes.append(file_note(main, _("it is not for this problem")))
                is_named = find_mentioned_problems(main.path.name, problems)
                if attempt.points > best_points and not is_named:
                    mark.passed_over.append(attempt)
        mark.attempts, mark.ungraded = graded, ungraded
