"""The Kattis problem package format, which DOMjudge reads too."""

import json
import uuid

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.testcase import Test
from answerkey_tools.packages.contents import FileContents, PackageContents, group_formats
from answerkey_tools.packages.programs import validator
from answerkey_tools.statements.page import render_html

_VERDICT_FOLDERS: dict[str, str] = {
    Verdict.ACCEPTED: "accepted",
    Verdict.WRONG_ANSWER: "wrong_answer",
    Verdict.UNREADABLE_OUTPUT: "wrong_answer",
    Verdict.TIME_LIMIT: "time_limit_exceeded",
    Verdict.MEMORY_LIMIT: "run_time_error",
    Verdict.CRASH: "run_time_error",
}


def build_files(contents: PackageContents) -> FileContents:
    """Writes no checker, since the format's default one compares tokens, with no tolerance."""
    problem = contents.problem
    groups = group_formats(problem, contents.scoring)
    files: FileContents = {
        "problem.yaml": _problem_yaml(contents),
        "domjudge-problem.ini": f"timelimit = {problem.time_limit:g}\n",
        # DOMjudge shows one statement, and cannot read LaTeX.
        "problem.html": render_html(contents.pages),
        "input_validators/validator.cpp": validator(*groups, valid=42, invalid=43),
        **_test_files(contents, "sample", contents.samples),
    }
    for page in contents.pages:
        files[f"statement/problem.{page.language}.tex"] = page.render("kattis-statement.tex")
        if page.prose.editorial:
            files[f"solution/solution.{page.language}.tex"] = page.render("kattis-solution.tex")
    if contents.scoring:
        files |= _subtask_files(contents)
    else:
        files |= _test_files(contents, "secret", contents.secret_tests)
    for solution in contents.judged_solutions:
        is_partial = contents.scoring and solution.subtasks and not solution.is_right
        folder = "partially_accepted" if is_partial else _VERDICT_FOLDERS[solution.label]
        files[f"submissions/{folder}/{solution.source.name}"] = solution.source.code
    return files | contents.other_solution_files()


def _test_files(contents: PackageContents, group: str, tests: list[Test]) -> FileContents:
    files: FileContents = {}
    digits = max(2, len(str(len(contents.tests))))  # the judge runs them in the order of names
    for test in tests:
        stem = f"data/{group}/{contents.tests.index(test) + 1:0{digits}}-{test.name}"
        files[f"{stem}.in"] = test.input
        files[f"{stem}.ans"] = test.answer
        files[f"{stem}.desc"] = f"{test.reason}\n"
    return files


def _subtask_files(contents: PackageContents) -> FileContents:
    """Copies each subtask's tests, since groups have no dependencies, and a zip has no links."""
    files: FileContents = {
        "data/testdata.yaml": _yaml(
            on_reject="continue", range="0 100", grader_flags="ignore_sample"
        ),
        "data/sample/testdata.yaml": _yaml(accept_score=0, range="0 0", grader_flags="first_error"),
        "data/secret/testdata.yaml": _yaml(grader_flags="first_error accept_if_any_accepted"),
    }
    for number, subtask in enumerate(contents.problem.subtasks, 1):
        group = f"secret/subtask{number}"
        files |= _test_files(contents, group, contents.subtask_tests(number))
        files[f"data/{group}/testdata.yaml"] = _yaml(
            on_reject="break",
            accept_score=subtask.points,
            range=f"0 {subtask.points}",
            grader_flags="min",
            input_validator_flags=f"--group {number}",
        )
    return files


def _yaml(**fields: object) -> str:
    return "".join(f"{name}: {value}\n" for name, value in fields.items())


def _problem_yaml(contents: PackageContents) -> str:
    """Uses the 2023-07 draft, since the `legacy` version has no way to state a time limit."""
    problem = contents.problem
    lines = [
        "problem_format_version: 2023-07-draft",
        *(["type: scoring"] if contents.scoring else []),
        "name:",
        *(
            f"  {page.language}: {json.dumps(page.title, ensure_ascii=False)}"
            for page in contents.pages
        ),
        f"uuid: {uuid.uuid5(uuid.NAMESPACE_URL, f'answerkey:{problem.name}')}",
        f"source: {json.dumps(problem.source, ensure_ascii=False)}",
        "limits:",
        f"  time_limit: {problem.time_limit:g}",
        f"  memory: {problem.memory_limit}",
        f"  output: {contents.output_limit}",
    ]
    return "".join(f"{line}\n" for line in lines)
