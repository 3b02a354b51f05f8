"""Turn a class's download into marks, a filled-in worksheet and a page for each student."""

import re
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path

from answerkey.messages import LANGUAGES, speaking
from answerkey.quoting import quote
from answerkey_tools.commands.judging import (
    ANY_PROBLEM,
    add_building,
    add_limits,
    add_marking,
    sandbox_unless,
    terms_of,
)
from answerkey_tools.errors import CallError
from answerkey_tools.gradebook import adjusting, file_names, reports, summary
from answerkey_tools.gradebook.adjustments import adjustments_in
from answerkey_tools.gradebook.attention import add_attention
from answerkey_tools.gradebook.book import Book
from answerkey_tools.gradebook.cache import TESTS, Cache
from answerkey_tools.gradebook.choices import Choices
from answerkey_tools.gradebook.copies import find_copies
from answerkey_tools.gradebook.folder import OWN, GradebookFolder
from answerkey_tools.gradebook.marker import Marker
from answerkey_tools.gradebook.marks import add_examples, mark_class, require_a_passed_test
from answerkey_tools.gradebook.migration import own_marks_in
from answerkey_tools.gradebook.scales import Scale
from answerkey_tools.gradebook.students import by_name, students_in
from answerkey_tools.gradebook.worksheet import Worksheet
from answerkey_tools.hand_ins.downloads import find_downloads
from answerkey_tools.hand_ins.layouts import Layout
from answerkey_tools.hand_ins.unpacking import Unpacker
from answerkey_tools.judge.languages import load
from answerkey_tools.judge.pool import Pool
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
    add("--worksheet", type=Path, metavar="FILE.csv", help="Moodle's or Canvas's export")
    add(
        "--column",
        action="append",
        default=[],
        dest="columns",
        metavar="[PROBLEM=]TEXT",
        help="words of the heading of the Canvas column to fill in",
    )
    add("--replace-marks", action="store_true", help="also those that answerkey did not write")
    add("--adjust", type=Path, metavar="FILE.csv", help="your own points, penalties and comments")
    add(
        "--scale",
        dest="thresholds",
        metavar="LABEL=PERCENT,...",
        help="the least percentage for each label, as in 2=0,3=40,4=60,5=85",
    )
    add("--allow-zeros", action="store_true", help="write the marks even if no test is passed")
    add("--language", choices=LANGUAGES, default="en", help="of the pages; default: en")
    add_limits(parser)
    add_marking(parser)
    add("--show-tests", action="store_true", help="let a student's page show a secret test")
    add_building(parser)
    whose = parser.add_mutually_exclusive_group().add_argument
    whose(
        "--layout",
        choices=[layout.value for layout in Layout],
        metavar="NAME",
        help=f"of the hand-ins: {', '.join(Layout)}",
    )
    whose("--student", metavar="REGEX", help="its first group, in a path, names the student")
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
    columns: list[str],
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
    layout: str | None,
    adjust: Path | None,
    thresholds: str | None,
    replace_marks: bool,
    allow_zeros: bool,
) -> int:
    problems, known = _by_name(assigned), load(languages, prefer)
    names, packages = list(problems), [*filter(None, map(path_of, problems.values()))]
    allowed = _allowed(only, names)
    choices = Choices.saved_in(out / OWN).updated(adjust, thresholds, names)
    scale = Scale.parse(choices.scale) if choices.scale else None
    adjustments = adjustments_in(choices.file, choices.text, names) if choices.file else []
    own_files = [worksheet, Path(choices.file) if choices.file else None]
    others = [*_written_in(out, hand_ins), *_apart_from(packages, hand_ins), *own_files, languages]
    unpacker = Unpacker(known, {path.resolve() for path in others if path}, follows_links=False)
    terms = terms_of(
        known,
        (time_limit, memory_limit),
        time_factors,
        per_test=per_test,
        sanitize=sanitize,
        hand_ins=hand_ins,
        written=[*_written_in(out, packages), *own_files],
    )
    with speaking(language):
        whose = Layout(layout) if layout else _pattern(student)
        downloads, skipped = find_downloads(hand_ins, unpacker, whose, names)
        announce(skipped)
        if not (students := students_in(downloads, is_one_assignment=len(names) == 1)):
            raise CallError("no hand-ins were found")
        sheet = Worksheet(worksheet, names, students, columns, scale) if worksheet else None
        adjusting.assign(adjustments, students, sheet)
        students = by_name(students)
        files = [*file_names.ALWAYS, *file_names.pages_of(students).values()]
        files += [file_names.WORKSHEET] if sheet else []
        with (
            closing(Pool(sandbox_unless(no_sandbox), [out, *hand_ins, *packages])) as pool,
            closing(GradebookFolder(out, files)) as folder,
        ):
            marker = Marker(pool, Cache(folder.own, pool))
            sources = [project.source for one in students for project in one.projects]
            tasks = [
                load_task(one, pool, folder.own / TESTS, terms, sources)
                for one in problems.values()
            ]
            adjusting.require_within(adjustments, tasks)
            choices.save_in(folder.own)
            rows = mark_class(students, tasks, allowed, marker, sheet.scale if sheet else scale)
            if not allow_zeros:
                require_a_passed_test(rows)
            add_attention(rows, copies := find_copies(rows, marker.cache))
            own_marks = own_marks_in(folder, names, students, columns)
            changes = sheet.changes(rows, own_marks, replaces_any=replace_marks) if sheet else {}
            own_marks.save()
            book = Book(
                folder=out,
                tasks=tasks,
                rows=rows,
                downloads=downloads,
                skipped=skipped,
                copies=copies,
                choices=choices,
                worksheet=sheet,
                changes=changes,
                sandbox=pool.sandbox_name,
                shows_tests=show_tests,
            )
            folder.save(reports.files_of(book))  # the marks must not wait for the shrinking
            add_examples(rows, marker)
            if any(mark.example for row in rows for mark in row.marks):
                folder.save(reports.files_of(book))
        summary.show(book, marker.graded)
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
        return [out / name for name in (*file_names.ALL, OWN)]
    return [out]


def _apart_from(packages: list[Path], hand_ins: list[Path]) -> list[Path]:
    """A package's own solutions are no students, unless they were given as the hand-ins."""
    given = [path.resolve() for path in hand_ins]
    return [
        one for one in packages if not any(path.is_relative_to(one.resolve()) for path in given)
    ]
