"""Compile and run many submissions on the problem's tests, and report their points."""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from pathlib import Path

from answerkey import problems
from answerkey.amounts import counted
from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey.quoting import quote
from answerkey.testsets.files import open_files
from answerkey.testsets.pairing import find_tests
from answerkey_tools import console, display
from answerkey_tools.commands import add_json
from answerkey_tools.commands.judging import (
    ANY_PROBLEM,
    add_building,
    add_limits,
    add_marking,
    choose_sandbox,
    make_terms,
)
from answerkey_tools.errors import CallError
from answerkey_tools.files import write_named
from answerkey_tools.grades import Grades, to_csv, to_html, to_json
from answerkey_tools.hand_ins.submissions import find_submissions, is_source
from answerkey_tools.judge.evaluate import Stop, evaluate_all
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.languages import load
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.scoring import DEFAULT_POINTS
from answerkey_tools.judge.submitted_names import with_submitted_name
from answerkey_tools.judge.task import Task
from answerkey_tools.skipped import announce
from answerkey_tools.tasks.built_in import make_built_in_task
from answerkey_tools.tasks.built_in_tests import copy_tests
from answerkey_tools.tasks.loading import load_task, problem_path
from answerkey_tools.tasks.options import TaskOptions
from answerkey_tools.tasks.user_cache import lock_cache_folder


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("assigned", metavar="PROBLEM", help=ANY_PROBLEM)
    add("submissions", nargs="+", type=Path, metavar="SUBMISSION", help="a file, a folder or a zip")
    add("--tests", type=Path, metavar="SET", help="other tests for a built-in problem")
    add_limits(parser)
    add_marking(parser)
    add_building(parser)
    add_json(parser)
    add("--csv", type=Path, metavar="FILE", help="also write a table for a spreadsheet")
    add("--html", type=Path, metavar="FILE", help="also write a report with every failure")


def run(
    assigned: str,
    submissions: list[Path],
    tests: Path | None,
    time_limit: float | None,
    memory_limit: int | None,
    as_json: bool,
    csv: Path | None,
    html: Path | None,
    sanitize: bool = False,
    languages: Path | None = None,
    prefer: str | None = None,
    no_sandbox: bool = False,
    time_factors: Sequence[tuple[str, float]] = (),
    per_test: bool = False,
) -> int:
    path = problem_path(assigned)
    known_languages = load(languages, prefer)
    if path and tests:
        raise CallError("--tests is for a built-in problem: give your tests as the problem itself")
    for report in filter(None, (csv, html)):
        if report.is_dir() or is_source(report):
            raise CallError(f"{report} is a folder or a submission: give the report another name")
    terms = make_terms(
        known_languages,
        time_limit,
        memory_limit,
        time_factors,
        per_test=per_test,
        sanitize=sanitize,
        hand_ins=submissions,
        written=[csv, html],
    )
    sources, skipped = find_submissions(submissions, known_languages)
    announce(skipped)
    if not sources:
        raise CallError("no submissions were found")
    sandbox = choose_sandbox(no_sandbox)
    problem = None if path else problems.load(assigned)
    if problem and not (tests or per_test or problem.has_subtasks):
        console.say(f"{problem.name} has no subtasks, so a submission gets 100 points or none")
    with (
        lock_cache_folder(path) if path else nullcontext() as cache_folder,
        closing(Pool(sandbox, [*submissions, *filter(None, [tests, path, cache_folder])])) as pool,
    ):
        if problem and tests:
            task, skipped_in_set = _load_custom_tests(problem, tests, pool.folder, terms)
        else:
            task = load_task(assigned, pool, cache_folder or pool.folder, terms, sources)
            skipped_in_set = {}
        for note in task.notes:
            console.say(f"{task.name}: {note}")
        evaluations = dict(evaluate_all(pool, sources, task, Stop.NEVER))
    by_name = {source.name: with_submitted_name(evaluations[source], source) for source in sources}
    is_planned = bool(problem) and not tests
    subtasks = problem.subtasks if problem and any(group.limits for group in task.groups) else ()
    grades = Grades(task, subtasks, by_name, skipped, skipped_in_set, pool.sandbox_name, is_planned)
    try:
        if as_json:
            console.write_json(to_json(grades))
        else:
            _show(grades)
    finally:  # The reports are written even if the output is a closed pipe.
        if csv:
            write_named(csv, to_csv(grades))
        if html:
            write_named(html, to_html(grades))
    for note in _notes(grades):
        console.say(note)
    return 1 if any(evaluation.not_graded for evaluation in evaluations.values()) else 0


def _load_custom_tests(
    problem: Problem, source: Path, folder: Path, terms: TaskOptions
) -> tuple[Task, dict[str, str]]:
    """Returns the task and its skipped files. It has no groups, since `--tests` may miss some."""
    with closing(open_files(source)) as files:
        test_set = find_tests(problem, files)
        announce(test_set.skipped)
        with display.progress("Reading the tests", None):
            tests = list(copy_tests(problem, files, test_set, folder))
    task = make_built_in_task(problem, folder, terms.seconds, terms.megabytes)
    task = replace(task, groups=(), tests=lambda: tests, time_factors=terms.time_factors)
    return terms.apply_to(task, has_scoring=False), test_set.skipped


def _notes(grades: Grades) -> Iterator[str]:
    for name, evaluation in grades.submissions.items():
        if subtasks := evaluation.subtasks_near_limit:
            yield (
                f"{quote(name, 200)} ran near the time limit, so another machine may decide "
                f"subtask {' or '.join(subtasks)} the other way"
            )
        if evaluation.not_graded:
            yield f"{quote(name, 200)} was not graded: {evaluation.not_graded}"


def _show(grades: Grades) -> None:
    task = grades.task
    evaluations = grades.submissions.values()
    rows = [_table_row(name, evaluation) for name, evaluation in grades.submissions.items()]
    scoring = ("points", "subtasks") if task.groups else ()
    headings = ("submission", "verdict", *scoring, "passed", "seconds", "MiB", "first failure")
    numeric = {"points", "passed", "seconds", "MiB"}
    display.table(headings, rows, [index for index, name in enumerate(headings) if name in numeric])
    if len(task.groups) > 1:
        console.write_lines([""])
        groups = ((group.number, group.points, group.limits or group.name) for group in task.groups)
        last_heading = "further limits" if grades.subtasks else "name"
        display.table(("subtask", "points", last_heading), groups, right=[0, 1])
    if grades.is_planned and any(evaluation.failures for evaluation in evaluations):
        console.write_lines(
            ["", f"To write out a test: answerkey generate {task.name} --test NAME"]
        )
    accepted = sum(evaluation.verdict is Verdict.ACCEPTED for evaluation in evaluations)
    facts = [
        f"{accepted} of {counted(len(rows), 'submission')} accepted, "
        f"with {task.seconds:g} s and {task.megabytes:g} MB"
    ]
    facts += (f"{name} gets {seconds:g} s" for name, seconds in task.longer_limits.items())
    if task.groups and task.max_points != DEFAULT_POINTS:
        facts.append(f"the most is {task.max_points} points")
    if ungraded := sum(evaluation.verdict is Verdict.NOT_GRADED for evaluation in evaluations):
        facts.append(f"{ungraded} not graded")
    if skipped := len(grades.skipped) + len(grades.skipped_in_set):
        facts.append(f"{counted(skipped, 'file')} skipped")
    if grades.sandbox == "none":
        facts.append("run with no sandbox")
    console.write_lines(["", "; ".join(facts)])


def _table_row(name: str, evaluation: Evaluation) -> tuple[str, ...]:
    cells = *_points_cells(evaluation), *_run_cells(evaluation), _first_failure(evaluation)
    return name, evaluation.verdict.words, *cells


def _points_cells(evaluation: Evaluation) -> list[str]:
    """Returns the points, and the number of each earned subtask, with a dash for the others."""
    if not evaluation.scores:
        return ["", ""] if evaluation.task.groups else []
    earned = (str(score.group.number) if score.points else "-" for score in evaluation.scores)
    return [str(evaluation.points), " ".join(earned)]


def _run_cells(evaluation: Evaluation) -> list[str]:
    if evaluation.not_graded:
        return ["", "", ""]
    passed = f"{evaluation.passed}/{len(evaluation.task.tests())}"
    return [passed, f"{evaluation.seconds:.2f}", f"{evaluation.memory_mib:.0f}"]


def _first_failure(evaluation: Evaluation) -> str:
    if not evaluation.failures:
        return evaluation.detail
    test = evaluation.failures[0][0]
    label = f"{test.name} ({test.reason})" if test.reason else test.name
    return f"{label}: {evaluation.detail}"
