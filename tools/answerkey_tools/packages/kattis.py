"""The Kattis problem package format, which DOMjudge reads too."""

import json
import uuid

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.cases import Test
from answerkey_tools.packages.contents import FileContents, PackageContents, group_formats
from answerkey_tools.packages.programs import validator
from answerkey_tools.statements.page import render_html

_FOLDERS: dict[str, str] = {
    Verdict.ACCEPTED: "accepted",
    Verdict.WRONG_ANSWER: "wrong_answer",
    Verdict.UNREADABLE_OUTPUT: "wrong_answer",
    Verdict.TIME_LIMIT: "time_limit_exceeded",
    Verdict.MEMORY_LIMIT: "run_time_error",
    Verdict.CRASH: "run_time_error",
}


def files(contents: PackageContents) -> FileContents:
    """There is no checker: the format's default compares tokens, with no tolerance."""
    problem, pages = contents.problem, contents.pages
    groups = group_formats(problem, contents.scoring)
    found: FileContents = {
        "problem.yaml": _settings(contents),
        "domjudge-problem.ini": f"timelimit = {problem.time_limit:g}\n",
        # DOMjudge shows one statement, and cannot read LaTeX.
        "problem.html": render_html(pages),
        "input_validators/validator.cpp": validator(*groups, valid=42, invalid=43),
        **_tests(contents, "sample", contents.samples),
    }
    for page in pages:
        found[f"statement/problem.{page.code}.tex"] = page.render("kattis-statement.tex")
        if page.prose.editorial:
            found[f"solution/solution.{page.code}.tex"] = page.render("kattis-solution.tex")
    secret = contents.tests[len(contents.samples) :]
    found |= _subtasks(contents) if contents.scoring else _tests(contents, "secret", secret)
    for one in contents.judged:
        is_partial = contents.scoring and one.subtasks and not one.is_right
        folder = "partially_accepted" if is_partial else _FOLDERS[one.label]
        found[f"submissions/{folder}/{one.source.name}"] = one.source.code
    return found | contents.other_solutions()


def _tests(contents: PackageContents, group: str, tests: list[Test]) -> FileContents:
    found: FileContents = {}
    digits = max(2, len(str(len(contents.tests))))  # the judge runs them in the order of names
    for test in tests:
        stem = f"data/{group}/{contents.tests.index(test) + 1:0{digits}}-{test.name}"
        found[f"{stem}.in"], found[f"{stem}.ans"] = test.input, test.answer
        found[f"{stem}.desc"] = f"{test.reason}\n"
    return found


def _subtasks(contents: PackageContents) -> FileContents:
    """A group cannot depend on another, and a zip has no links, so each has a copy of its tests."""
    found: FileContents = {
        "data/testdata.yaml": _yaml(
            on_reject="continue", range="0 100", grader_flags="ignore_sample"
        ),
        "data/sample/testdata.yaml": _yaml(accept_score=0, range="0 0", grader_flags="first_error"),
        "data/secret/testdata.yaml": _yaml(grader_flags="first_error accept_if_any_accepted"),
    }
    for number, subtask in enumerate(contents.problem.subtasks, 1):
        group = f"secret/subtask{number}"
        found |= _tests(contents, group, contents.of_subtask(number))
        found[f"data/{group}/testdata.yaml"] = _yaml(
            on_reject="break",
            accept_score=subtask.points,
            range=f"0 {subtask.points}",
            grader_flags="min",
            input_validator_flags=f"--group {number}",
        )
    return found


def _yaml(**fields: object) -> str:
    return "".join(f"{name}: {value}\n" for name, value in fields.items())


def _settings(contents: PackageContents) -> str:
    """The older, `legacy` version of the format has no way to state a time limit."""
    problem, pages = contents.problem, contents.pages
    lines = [
        "problem_format_version: 2023-07-draft",
        *(["type: scoring"] if contents.scoring else []),
        "name:",
        *(f"  {page.code}: {json.dumps(page.title, ensure_ascii=False)}" for page in pages),
        f"uuid: {uuid.uuid5(uuid.NAMESPACE_URL, f'answerkey:{problem.name}')}",
        f"source: {json.dumps(problem.source, ensure_ascii=False)}",
        "limits:",
        f"  time_limit: {problem.time_limit:g}",
        f"  memory: {problem.memory_limit}",
        f"  output: {contents.output_limit}",
    ]
    return "".join(f"{line}\n" for line in lines)
