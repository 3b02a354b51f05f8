"""Turn a class's download into marks, a filled-in worksheet and a page for each student."""

import re
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from answerkey.errors import quote
from answerkey.messages import LANGUAGES, _, speaking
from answerkey_tools import console, display
from answerkey_tools.commands.judging import (
    ANY_PROBLEM,
    add_building,
    add_limits,
    add_marking,
    sandbox_unless,
    terms_of,
)
from answerkey_tools.errors import CallError
from answerkey_tools.gradebook import reports, words
from answerkey_tools.gradebook.attention import add_attention, most_urgent_first
from answerkey_tools.gradebook.cache import TESTS, Cache
from answerkey_tools.gradebook.folder import OWN, GradebookFolder
from answerkey_tools.gradebook.marker import Marker
from answerkey_tools.gradebook.marks import Row, add_examples, mark_class
from answerkey_tools.gradebook.students import find_students
from answerkey_tools.gradebook.worksheets import Worksheet
from answerkey_tools.hand_ins.layouts import System
from answerkey_tools.hand_ins.names import assigning
from answerkey_tools.hand_ins.unpacking import Unpacker
from answerkey_tools.judge.languages import load
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.task import Task
from answerkey_tools.skipped import announce
from answerkey_tools.tasks.loading import load_task, name_of, path_of


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("hand_ins", nargs="+", type=Path, metavar="HAND_INS", help="a download, a folder or a file")
    add(
        "--problem",
        action="append",
        required=True,
        dest="assigned",
        metavar="PROBLEM",
        help=f"{ANY_PROBLEM}; repeat it for several",
    )
    add("--out", required=True, type=Path, metavar="DIR", help="a second run goes on from it")
    add(
        "--worksheet", type=Path, metavar="FILE.csv", help="Moodle's or Canvas's, to fill in a copy"
    )
    add("--column", metavar="TEXT", help="a part of the heading of the Canvas column to fill in")
    add("--language", choices=LANGUAGES, default="en", help="of the pages; default: en")
    add_limits(parser)
    add_marking(parser)
    add("--show-tests", action="store_true", help="let a student's page show a secret test")
    add_building(parser)
    add("--student", metavar="REGEX", help="its first group, in a file's path, names the student")
    add(
        "--only",
        action="append",
        default=[],
        metavar="[PROBLEM=]GLOB",
        help="the programs that may count",
    )


def run(
    hand_ins: list[Path],
    assigned: list[str],
    out: Path,
    worksheet: Path | None,
    column: str | None,
    language: str,
    time_limit: float | None,
    memory_limit: int | None,
    sanitize: bool,
    languages: Path | None,
    prefer: str | None,
    student: str | None,
    only: list[str],
    no_sandbox: bool,
    time_factors: list[tuple[str, float]],
    per_test: bool,
    show_tests: bool,
) -> int:
    by_name, known = _by_name(assigned), load(languages, prefer)
    names, packages = list(by_name), [*filter(None, map(path_of, by_name.values()))]
    allowed = _allowed(only, names)
    others = [*_written_in(out, hand_ins), *_apart_from(packages, hand_ins), worksheet, languages]
    unpacker = Unpacker(known, {path.resolve() for path in others if path}, follows_links=False)
    terms = terms_of(
        known,
        (time_limit, memory_limit),
        time_factors,
        per_test=per_test,
        sanitize=sanitize,
        hand_ins=hand_ins,
        written=[*_written_in(out, packages), worksheet],
    )
    with speaking(language), assigning(names):
        students, skipped = find_students(
            hand_ins, unpacker, _pattern(student), is_one_assignment=len(names) == 1
        )
        announce(skipped)
        if not students:
            raise CallError("no hand-ins were found")
        sheet = Worksheet(worksheet, names, column, students) if worksheet else None
        files = [
            *reports.NAMES,
            *reports.page_names(students).values(),
            *[reports.WORKSHEET] * bool(sheet),
        ]
        sandbox = sandbox_unless(no_sandbox)
        with (
            closing(Pool(sandbox, [out, *hand_ins, *packages])) as pool,
            closing(GradebookFolder(out, files)) as folder,
        ):
            marker = Marker(pool, Cache(folder.own, pool))
            sources = [project.source for one in students for project in one.projects]
            tasks = [
                load_task(one, pool, folder.own / TESTS, terms, sources) for one in by_name.values()
            ]
            rows = mark_class(students, tasks, allowed, marker)
            add_attention(rows)
            if sheet:
                sheet.add_attention(rows)
            report = partial(
                reports.files_of,
                rows,
                skipped,
                sheet,
                pool.sandbox_name,
                out,
                shows_tests=show_tests,
            )
            folder.save(report())  # the marks must not wait for the shrinking
            add_examples(rows, marker)
            if any(mark.example for row in rows for mark in row.marks):
                folder.save(report())
        console.write_lines(_on_problems(tasks))
        _show(rows, names)
        console.write_lines(_ending(rows, out, sheet, marker.graded))
        if not sandbox:
            console.write_lines([_(words.NO_SANDBOX)])
    return 0 if all(row.is_complete for row in rows) else 1


def _by_name(assigned: list[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for problem in assigned:
        other = found.setdefault(name_of(problem), problem)
        if len({(path := path_of(one)) and path.resolve() for one in (problem, other)}) > 1:
            raise CallError(
                f"the problems {quote(other, 200)} and {quote(problem, 200)} have the same name: "
                "rename one"
            )
    return found


def _allowed(only: list[str], names: list[str]) -> dict[str, list[str]]:
    allowed: dict[str, list[str]] = {}
    for text in only:
        name, _sign, pattern = text.rpartition("=")
        if name and name not in names:
            raise CallError(f"--only names {quote(name)}, which is not one of {', '.join(names)}")
        allowed.setdefault(name, []).append(pattern)
    return allowed


def _pattern(text: str | None) -> re.Pattern[str] | None:
    try:
        pattern = re.compile(text) if text else None
    except re.error as error:
        raise CallError(f"--student is not a regular expression: {error}") from None
    if pattern and not pattern.groups:
        raise CallError("--student needs a group in brackets, around the student's name")
    return pattern


def _written_in(out: Path, given: list[Path]) -> list[Path]:
    """What must not be taken for one of the given files on the next run."""
    if any(path.resolve().is_relative_to(out.resolve()) for path in given):
        return [out / name for name in (*reports.NAMES, reports.FEEDBACK, reports.WORKSHEET, OWN)]
    return [out]


def _apart_from(packages: list[Path], hand_ins: list[Path]) -> list[Path]:
    """A package's own solutions are no students, unless they were given as the hand-ins."""
    given = [path.resolve() for path in hand_ins]
    return [
        one for one in packages if not any(path.is_relative_to(one.resolve()) for path in given)
    ]


def _on_problems(tasks: list[Task]) -> Iterator[str]:
    for task in tasks:
        if task.notes or task.time_factors or not task.inputs:
            yield task.name
            yield from (f"  {sentence}" for sentence in (words.of_terms(task), *task.notes))
            yield ""


def _show(rows: list[Row], names: list[str]) -> None:
    for row in most_urgent_first(rows):
        console.write_lines(
            [row.student.label, *(f"  {sentence}" for sentence in row.attention), ""]
        )
    totals = [_("total")] * (len(names) > 1)
    points = ([*(mark.points for mark in row.marks), *[row.total] * len(totals)] for row in rows)
    table = (
        [row.student.label, *map(words.of_points, own)]
        for row, own in zip(rows, points, strict=True)
    )
    display.table([_("student"), *names, *totals], table, right=range(1, len(names) + 2))


def _ending(rows: list[Row], out: Path, sheet: Worksheet | None, graded: int) -> Iterator[str]:
    yield ""
    yield _(
        "Students: {students}. Marks still unknown: {open}. "
        "Programs run this time: {run}. Open {page}.",
        students=len(rows),
        open=sum(not row.is_complete for row in rows),
        run=graded,
        page=out / "index.html",
    )
    if not sheet:
        return
    headings = ", ".join(quote(heading, 80) for heading in sheet.headings)
    yield _(
        "{file} has the marks under {headings}.", file=out / reports.WORKSHEET, headings=headings
    )
    if absent := sheet.absent():
        yield _(
            "Matched to no hand-in, and left as they were: {names}.", names=words.listed(absent)
        )
    if sheet.system is System.MOODLE:
        yield _(
            "In Moodle, upload it before feedback.zip, and allow updating records that were "
            "modified more recently. Check each 0 afterwards, since one version does not save it."
        )
