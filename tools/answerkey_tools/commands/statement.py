"""Print the statement with its subtasks, and the hints or the editorial if asked."""

from argparse import ArgumentParser
from pathlib import Path

from answerkey.messages import LANGUAGES
from answerkey.problems import Problem
from answerkey_tools import console
from answerkey_tools.commands import add_problem
from answerkey_tools.errors import CallError
from answerkey_tools.files import write_named
from answerkey_tools.hand_ins.submissions import is_source
from answerkey_tools.statements.page import how_to_add, pages_of, render_html


def add_arguments(parser: ArgumentParser) -> None:
    add_problem(parser)
    add = parser.add_argument
    add("--language", choices=LANGUAGES, help="default: en")
    add("--hints", action="store_true", help="add the hints, which each give away one more idea")
    add("--editorial", action="store_true", help="add the whole solution, subtask by subtask")
    add("--html", type=Path, metavar="FILE", help="also write it as one page, for printing")


def run(
    problem: Problem, language: str | None, hints: bool, editorial: bool, html: Path | None
) -> int:
    page = pages_of(problem, language, scoring=True)[0]
    for name, is_missing in (
        ("Hints", hints and not page.prose.hints),
        ("Editorial", editorial and not page.prose.editorial),
    ):
        if is_missing:
            raise CallError(
                f"{problem.name} has no {name.lower()}: {how_to_add(problem, page.language, name)}"
            )
    if html and (html.is_dir() or is_source(html)):
        raise CallError(f"{html} is a folder or a program: give --html another name")
    if not problem.statements:
        console.say(f"{problem.name} has no statement, only a summary: {how_to_add(problem, 'en')}")
    if not problem.has_subtasks:
        console.say(f"{problem.name} has no subtasks: add `subtasks` to its record")
    if html:
        write_named(html, render_html([page], hints=hints, editorial=editorial).encode())
    console.write_text(page.render("statement.md", hints=hints, editorial=editorial))
    return 0
