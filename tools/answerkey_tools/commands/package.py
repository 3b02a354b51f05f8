"""Write a whole problem for a judge: statement, tests, validator and solutions."""

import re
from argparse import ArgumentParser
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from answerkey.amounts import counted
from answerkey.messages import LANGUAGES
from answerkey.operations.plan import plan_of
from answerkey.problems import Problem
from answerkey.quoting import quote
from answerkey_tools import console, display
from answerkey_tools.commands import add_problem
from answerkey_tools.commands.judging import add_sandbox, choose_sandbox
from answerkey_tools.errors import CallError
from answerkey_tools.hand_ins.submissions import find_submissions
from answerkey_tools.judge.languages import load
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.source import Source
from answerkey_tools.packages import destination, kattis, polygon
from answerkey_tools.packages.against import try_solutions
from answerkey_tools.packages.contents import PackageContents, group_formats
from answerkey_tools.packages.programs import require_cpp_rules
from answerkey_tools.scratch import scratch_folder
from answerkey_tools.statements.page import how_to_add, pages_of
from answerkey_tools.tasks.built_in import in_running_order, make_built_in_task
from answerkey_tools.tasks.built_in_tests import write_planned_tests

_FORMATS = {"kattis": kattis.build_files, "polygon": polygon.build_files}


def add_arguments(parser: ArgumentParser) -> None:
    add_problem(parser)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR|FILE.zip", help="where to write it")
    add(
        "--format",
        choices=_FORMATS,
        default="kattis",
        help="kattis (the default) for DOMjudge and Kattis; polygon for ejudge and Yandex.Contest",
    )
    add("--scoring", action="store_true", help="give points for subtasks; default: pass or fail")
    add("--language", choices=LANGUAGES, help="of the statement and editorial; default: each")
    add(
        "--against",
        nargs="+",
        action="extend",
        type=Path,
        metavar="SOLUTION",
        help="files, folders or zips; adds a test for each that only `stress` catches",
    )
    add_sandbox(parser)


def run(
    problem: Problem,
    out: Path,
    format: str,
    against: list[Path] | None,
    scoring: bool = False,
    language: str | None = None,
    no_sandbox: bool = False,
) -> int:
    if scoring and not problem.has_subtasks:
        raise CallError(
            f"{problem.name} has no subtasks: add them to its record, or leave out --scoring"
        )
    require_cpp_rules(*group_formats(problem, scoring))
    pages = pages_of(problem, language, scoring=scoring)
    destination.find_replaceable_files(out)  # it may refuse, which is best done before the work
    sources = _load_sources(against) if against else []
    sandbox = choose_sandbox(no_sandbox) if sources else None
    console.warn_if_uncompiled()
    with scratch_folder() as folder:
        tests = []
        reports = []
        with display.progress("Making the tests", len(plan_of(problem))) as advance:
            for test in write_planned_tests(problem, folder):
                tests.append(test)
                advance(1)
        if against:
            ordered = in_running_order(problem, tests)
            task = replace(make_built_in_task(problem, folder), tests=lambda: ordered)
            with closing(Pool(sandbox, [out, folder, *against])) as pool:
                for report in try_solutions(problem, task, pool, sources, folder):
                    console.write_lines([f"{report.name}: {report.text}"])
                    reports.append(report)
            if not sandbox:
                console.write_lines(["The solutions ran with no sandbox."])
        added = (report.added_test for report in reports if report.added_test)
        contents = PackageContents(problem, pages, [*tests, *added], scoring)
        destination.save(out, _FORMATS[format](contents))
        _print_summary(contents, out, format)
    return 0 if all(report.is_graded for report in reports) else 1


def _load_sources(paths: list[Path]) -> list[Source]:
    sources, skipped = find_submissions(paths, load())
    for name, reason in skipped.items():
        console.say(f"skipped {quote(name, 200)}: {reason}")
    if not sources:
        raise CallError("no solutions were found for --against")
    return sources


def _print_summary(contents: PackageContents, out: Path, format: str) -> None:
    problem = contents.problem
    tests = counted(len(contents.tests), "test")
    limits = f"{problem.time_limit:g} s, {problem.memory_limit} MB"
    console.write_lines([f"wrote {out}: {tests}; {limits}, {contents.output_limit} MB of output"])
    if not problem.statements:
        console.say(f"{problem.name} has no statement, so its summary stands in for one")
    for page in contents.pages:
        if not page.prose.editorial:
            advice = how_to_add(problem, page.language, "Editorial")
            console.say(f"{problem.name} has no editorial: {advice}")
    if not any(solution.is_right for solution in contents.judged_solutions):
        console.say(f"{problem.name} has no right C++ solution: add one to its solutions/accepted/")
    if format == "polygon" and "ru" not in (page.language for page in contents.pages):
        console.say("ejudge imports only a Russian statement, and this package has none")
    if format == "kattis" and contents.scoring:
        console.say("DOMjudge up to 9.0 has no subtasks: for it, leave out --scoring")
    if format == "polygon" and contents.output_limit > 8:
        console.say("this format cannot state the limit of output: set it on the judge")
    if format == "kattis" and out.is_dir() and not re.fullmatch("[a-z0-9]+", out.resolve().name):
        console.say(
            "Kattis takes only a-z and 0-9 in the folder's name: rename it before you verify"
        )
