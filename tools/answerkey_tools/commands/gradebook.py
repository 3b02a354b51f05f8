"""Turn a class's download into marks, a filled-in worksheet and a page for each student."""

import re
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path

from answerkey.messages import LANGUAGES, use_language
from answerkey.quoting import quote
from answerkey_tools.commands.judging import (
    ANY_PROBLEM,
    add_building,
    add_limits,
    add_marking,
    choose_sandbox,
    make_terms,
)
from answerkey_tools.errors import CallError
from answerkey_tools.gradebook import file_names, reports, summary
from answerkey_tools.gradebook.adjustment_matching import (
    assign_adjustments,
    require_within_max_points,
)
from answerkey_tools.gradebook.adjustments import parse_adjustments
from answerkey_tools.gradebook.attention import add_attention
from answerkey_tools.gradebook.book import Gradebook
from answerkey_tools.gradebook.cache import TESTS_FOLDER, Cache
from answerkey_tools.gradebook.cached_judge import CachedJudge
from answerkey_tools.gradebook.copies import find_copies
from answerkey_tools.gradebook.folder import STATE_FOLDER, GradebookFolder
from answerkey_tools.gradebook.marks import add_examples, mark_class, require_a_passed_test
from answerkey_tools.gradebook.migration import load_mark_history
from answerkey_tools.gradebook.saved_options import SavedOptions
from answerkey_tools.gradebook.scales import Scale
from answerkey_tools.gradebook.students import find_students, sort_by_name
from answerkey_tools.gradebook.worksheet import Worksheet
from answerkey_tools.hand_ins.downloads import find_downloads
from answerkey_tools.hand_ins.layouts import Layout
from answerkey_tools.hand_ins.unpacking import Unpacker
from answerkey_tools.judge.languages import load
from answerkey_tools.judge.pool import Pool
from answerkey_tools.skipped import announce
from answerkey_tools.tasks.loading import load_task, problem_name, problem_path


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
    add_exclusive = parser.add_mutually_exclusive_group().add_argument
    add_exclusive(
        "--layout",
        choices=[layout.value for layout in Layout],
        metavar="NAME",
        help=f"of the hand-ins: {', '.join(Layout)}",
    )
    add_exclusive(
        "--student", metavar="REGEX", help="its first group, in a path, names the student"
    )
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
    problems = _problems_by_name(assigned)
    known_languages = load(languages, prefer)
    names = list(problems)
    packages = [*filter(None, map(problem_path, problems.values()))]
    globs = _parse_only(only, names)
    options = SavedOptions.load(out / STATE_FOLDER).merge(adjust, thresholds, names)
    scale = Scale.parse(options.scale) if options.scale else None
    adjustments = []
    coach_files = [worksheet]
    if options.adjustments_file:
        adjustments = parse_adjustments(options.adjustments_file, options.adjustments_text, names)
        coach_files.append(Path(options.adjustments_file))
    not_hand_ins = [*_output_paths(out, hand_ins), *_packages_to_skip(packages, hand_ins)]
    excluded = {path.resolve() for path in (*not_hand_ins, *coach_files, languages) if path}
    unpacker = Unpacker(known_languages, excluded, follows_links=False)
    terms = make_terms(
        known_languages,
        time_limit,
        memory_limit,
        time_factors,
        per_test=per_test,
        sanitize=sanitize,
        hand_ins=hand_ins,
        written=[*_output_paths(out, packages), *coach_files],
    )
    with use_language(language):
        chosen_layout = Layout(layout) if layout else _parse_student_pattern(student)
        downloads, skipped = find_downloads(hand_ins, unpacker, chosen_layout, names)
        announce(skipped)
        students = find_students(downloads, is_one_assignment=len(names) == 1)
        if not students:
            raise CallError("no hand-ins were found")
        sheet = Worksheet(worksheet, names, students, columns, scale) if worksheet else None
        assign_adjustments(adjustments, students, sheet)
        students = sort_by_name(students)
        files = [*file_names.ALWAYS_WRITTEN, *file_names.page_names(students).values()]
        if sheet:
            files.append(file_names.WORKSHEET)
        with (
            closing(Pool(choose_sandbox(no_sandbox), [out, *hand_ins, *packages])) as pool,
            closing(GradebookFolder(out, files)) as folder,
        ):
            judge = CachedJudge(pool, Cache(folder.state_folder, pool))
            sources = [project.source for owner in students for project in owner.projects]
            tasks = [
                load_task(problem, pool, folder.state_folder / TESTS_FOLDER, terms, sources)
                for problem in problems.values()
            ]
            require_within_max_points(adjustments, tasks)
            options.save(folder.state_folder)
            rows = mark_class(students, tasks, globs, judge, sheet.scale if sheet else scale)
            if not allow_zeros:
                require_a_passed_test(rows)
            copies = find_copies(rows, judge.cache)
            add_attention(rows, copies)
            history = load_mark_history(folder, names, students, columns)
            changes = sheet.fill_in(rows, history, replaces_any=replace_marks) if sheet else {}
            history.save()
            book = Gradebook(
                folder=out,
                tasks=tasks,
                rows=rows,
                downloads=downloads,
                skipped=skipped,
                copies=copies,
                options=options,
                worksheet=sheet,
                changes=changes,
                sandbox=pool.sandbox_name,
                shows_tests=show_tests,
            )
            folder.save(reports.render_files(book))  # The marks must not wait for the shrinking.
            add_examples(rows, judge)
            if any(mark.example for row in rows for mark in row.marks):
                folder.save(reports.render_files(book))
        summary.show(book, judge.programs_run)
    return 0 if all(row.is_complete for row in rows) else 1


def _problems_by_name(assigned: list[str]) -> dict[str, str]:
    by_name: dict[str, str] = {}
    for problem in assigned:
        other = by_name.setdefault(problem_name(problem), problem)
        paths = {path.resolve() if path else None for path in map(problem_path, (problem, other))}
        if len(paths) > 1:
            raise CallError(
                f"the problems {quote(other, 200)} and {quote(problem, 200)} have the same name: "
                "rename one"
            )
    return by_name


def _parse_only(only: list[str], names: list[str]) -> dict[str, list[str]]:
    globs: dict[str, list[str]] = {}
    for text in only:
        name, _sign, glob = text.rpartition("=")
        if name and name not in names:
            raise CallError(f"--only names {quote(name)}, which is not one of {', '.join(names)}")
        globs.setdefault(name, []).append(glob)
    return globs


def _parse_student_pattern(text: str | None) -> re.Pattern[str] | None:
    try:
        pattern = re.compile(text) if text else None
    except re.error as error:
        raise CallError(f"--student is not a regular expression: {error}") from None
    if pattern and not pattern.groups:
        raise CallError("--student needs a group in brackets, around the student's name")
    return pattern


def _output_paths(out: Path, inputs: list[Path]) -> list[Path]:
    """Returns the paths that this command writes, which a rerun must not take for `inputs`."""
    if _contains_any(out, inputs):
        return [out / name for name in (*file_names.ALL, STATE_FOLDER)]
    return [out]


def _packages_to_skip(packages: list[Path], hand_ins: list[Path]) -> list[Path]:
    """A package's own solutions are no students, unless they were given as the hand-ins."""
    return [package for package in packages if not _contains_any(package, hand_ins)]


def _contains_any(folder: Path, paths: list[Path]) -> bool:
    return any(path.resolve().is_relative_to(folder.resolve()) for path in paths)
