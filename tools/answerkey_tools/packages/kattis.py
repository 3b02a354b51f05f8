"""The Kattis problem package format, which DOMjudge reads too."""

import json
import uuid

from answerkey.operations.verdict import Verdict
from answerkey_tools.packages.contents import Contents, Files, answer_of
from answerkey_tools.packages.programs import validator
from answerkey_tools.packages.statements import Page, pages_of, to_html

_FOLDERS = {
    Verdict.ACCEPTED: "accepted",
    Verdict.WRONG_ANSWER: "wrong_answer",
    Verdict.UNREADABLE_OUTPUT: "wrong_answer",
    Verdict.TIME_LIMIT: "time_limit_exceeded",
    Verdict.MEMORY_LIMIT: "run_time_error",
    Verdict.CRASH: "run_time_error",
}


def files(contents: Contents) -> Files:
    """There is no checker: the format's default compares tokens, with no tolerance."""
    problem, pages = contents.problem, pages_of(contents.problem)
    found: Files = {
        "problem.yaml": _settings(contents, pages),
        "domjudge-problem.ini": f"timelimit = {problem.time_limit:g}\n",
        "problem.html": to_html(*pages),  # DOMjudge shows one statement, and cannot read LaTeX
        "input_validators/validator.cpp": validator(problem.format, valid=42, invalid=43),
        **{f"statement/problem.{page.code}.tex": _statement(page) for page in pages},
    }
    digits = max(2, len(str(len(contents.tests))))  # the judge runs them in the order of names
    for number, test in enumerate(contents.tests, 1):
        group = "sample" if contents.is_sample(number) else "secret"
        stem = f"data/{group}/{number:0{digits}}-{test.name}"
        found[f"{stem}.in"], found[f"{stem}.ans"] = test.path, answer_of(test)
        found[f"{stem}.desc"] = f"{test.reason}\n"
    for one in contents.judged:
        found[f"submissions/{_FOLDERS[one.verdict]}/{one.source.name}"] = one.source.code
    return found | contents.other_solutions()


def _settings(contents: Contents, pages: list[Page]) -> str:
    """The older, `legacy` version of the format has no way to state a time limit."""
    problem = contents.problem
    lines = [
        "problem_format_version: 2023-07-draft",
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


def _statement(page: Page) -> str:
    """The judge adds the samples, and the limits of time and memory."""
    part = page.latex()
    paragraphs = [
        f"\\problemname{{{part['name']}}}",
        part["legend"],
        f"\\section*{{{page.words.input}}}",
        part["input"],
        f"\\section*{{{page.words.output}}}",
        part["output"],
        f"\\emph{{{part['notes']}}}\n",
    ]
    return "\n\n".join(paragraphs)
