"""Compile and run many submissions on the problem's tests, and report their points."""

from argparse import ArgumentParser
from itertools import count
from pathlib import Path

from answerkey.errors import counted, quote
from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey_tools import console, display
from answerkey_tools.commands import add_json, add_problem
from answerkey_tools.commands.judging import add_building, add_limits
from answerkey_tools.errors import CallError
from answerkey_tools.files import write_named
from answerkey_tools.hand_ins.submissions import find_submissions, is_source
from answerkey_tools.judge import reports, sandbox
from answerkey_tools.judge.grade import grade
from answerkey_tools.judge.grades import Grades, Submission
from answerkey_tools.judge.languages import load
from answerkey_tools.judge.rules import Rules
from answerkey_tools.judge.tools import NotGradedError
from answerkey_tools.skipped import announce
from answerkey_tools.statements.page import pages_of


def add_arguments(parser: ArgumentParser) -> None:
    add_problem(parser)
    add = parser.add_argument
    add("submissions", nargs="+", type=Path, metavar="SUBMISSION", help="a file, a folder or a zip")
    add("--tests", type=Path, metavar="SET", help="a folder or a zip; default: the test plan")
    add_limits(parser)
    add_building(parser)
    add_json(parser)
    add("--csv", type=Path, metavar="FILE", help="also write a table for a spreadsheet")
    add("--html", type=Path, metavar="FILE", help="also write a report with every failure")


def run(
    problem: Problem,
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
) -> int:
    for report in filter(None, (csv, html)):
        if report.is_dir() or is_source(report):
            raise CallError(f"{report} is a folder or a submission: give the report another name")
    sources, skipped = find_submissions(submissions, load(languages, prefer))
    announce(skipped)
    if not sources:
        raise CallError("no submissions were found")
    sandbox.warn_if_missing()
    if not (tests or problem.has_subtasks):
        console.say(f"{problem.name} has no subtasks, so a submission gets 100 points or none")
    limits = list(map(pages_of(problem, scoring=True)[0].limits_of, problem.subtasks))
    rules = Rules.of(problem, time_limit, memory_limit, sanitize=sanitize)
    grades = grade(rules, sources, skipped, tests)
    try:
        console.write_json(reports.to_json(grades)) if as_json else _show(grades, limits)
    finally:  # the work is kept even if nobody reads the table
        if csv:
            write_named(csv, reports.to_csv(grades))
        if html:
            write_named(html, reports.to_html(grades, limits))
    for one in grades.submissions:
        if near := [str(score.number) for score in grades.scores(one) if score.near_limit]:
            console.say(
                f"{quote(one.name, 200)} ran near the time limit, so another machine may decide "
                f"subtask {' or '.join(near)} the other way"
            )
    ungraded = [one for one in grades.submissions if isinstance(one.compile_error, NotGradedError)]
    for one in ungraded:
        console.say(f"{quote(one.name, 200)} was not graded: {one.compile_error}")
    return 1 if ungraded else 0


def _show(grades: Grades, limits: list[str]) -> None:
    total = len(grades.tests)
    rows = [
        (
            one.name,
            one.verdict.words,
            *_points(grades, one),
            f"{one.passed}/{total}",
            f"{one.seconds:.2f}",
            f"{one.memory_mib:.0f}",
            _first_failure(grades, one),
        )
        for one in grades.submissions
    ]
    scoring = ("points", "subtasks") if grades.subtasks else ()
    headings = ("submission", "verdict", *scoring, "passed", "seconds", "MiB", "first failure")
    figures = {"points", "passed", "seconds", "MiB"}
    display.table(headings, rows, [at for at, name in enumerate(headings) if name in figures])
    if len(grades.subtasks) > 1:
        console.write_lines([""])
        stated = zip(count(1), (subtask.points for subtask in grades.subtasks), limits)
        display.table(("subtask", "points", "further limits"), stated, right=[0, 1])
    if grades.subtasks and any(one.first_failure is not None for one in grades.submissions):
        console.write_lines(
            ["", f"To write out a test: answerkey generate {grades.problem} --test NAME"]
        )
    accepted = sum(one.verdict is Verdict.ACCEPTED for one in grades.submissions)
    allowed = f"{grades.time_limit:g} s and {grades.memory_limit:g} MB"
    skipped = len(grades.skipped) + len(grades.skipped_in_set)
    allowed += f"; {counted(skipped, 'file')} skipped" * bool(skipped)
    console.write_lines(
        ["", f"{accepted} of {counted(len(rows), 'submission')} accepted, with {allowed}"]
    )


def _points(grades: Grades, one: Submission) -> list[str]:
    """The points, and the number of each subtask that was earned, with a dash for the others."""
    if not (scores := grades.scores(one)):
        return ["", ""] if grades.subtasks else []
    earned = (str(score.number) if score.points else "-" for score in scores)
    return [str(grades.points(one)), " ".join(earned)]


def _first_failure(grades: Grades, one: Submission) -> str:
    if one.first_failure is None:
        return one.detail
    test = grades.tests[one.first_failure]
    return f"{test.name}{f' ({test.reason})' if test.reason else ''}: {one.detail}"
