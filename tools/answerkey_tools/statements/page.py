"""Puts a problem's prose, limits and subtasks together for the statement's templates."""

import re

from answerkey.errors import RecordError
from answerkey.messages import LANGUAGES, _, use_language
from answerkey.problems import Problem
from answerkey.problems.statement import Statement
from answerkey.problems.subtask import Subtask
from answerkey.problems.wording import describe_limits, describe_scoring, describe_subtask
from answerkey.quoting import quote
from answerkey_tools.errors import CallError
from answerkey_tools.templates import render


class Page:
    """A whole statement in one language. `prose` is Markdown, and all else is plain text."""

    def __init__(self, problem: Problem, language: str, prose: Statement, *, scoring: bool) -> None:
        _validate_terms(problem, language, prose)
        self.problem = problem
        self.language = language
        self.prose = prose
        self.title = prose.title
        with use_language(language):
            self.limits = describe_limits(problem)
            self.scoring_rule = describe_scoring()
            self.credit = _(
                "This problem and its samples come from {source}. The wording is new.",
                source=problem.source,
            )
        subtasks = problem.subtasks if scoring and problem.has_subtasks else ()
        self.subtasks = [(subtask.points, self.limits_of(subtask)) for subtask in subtasks]

    def limits_of(self, subtask: Subtask) -> str:
        with use_language(self.language):
            return describe_subtask(self.problem, subtask)

    def render(self, template: str, **values: object) -> str:
        """Renders a template of this statement, with its headings in this language."""
        with use_language(self.language):
            return render(template, page=self, language=self.language, **values)


def pages_of(problem: Problem, language: str | None = None, *, scoring: bool) -> list[Page]:
    """Returns the statement in `language`, or else in each language that the problem has."""
    statements = problem.statements
    if not any(code in statements for code in LANGUAGES):
        statements = {"en": _default_statement(problem)}
    if language and language not in statements:
        raise CallError(
            f"{problem.name} has no statement in `{language}`: {how_to_add(problem, language)}"
        )
    codes = [language] if language else [code for code in LANGUAGES if code in statements]
    return [Page(problem, code, statements[code], scoring=scoring) for code in codes]


def render_html(pages: list[Page], *, hints: bool = False, editorial: bool = False) -> str:
    """Renders one document that has each language's statement in turn."""
    body = "".join(
        page.render("statement-body.html", hints=hints, editorial=editorial) for page in pages
    )
    return pages[0].render("statement.html", body=body)


def how_to_add(problem: Problem, language: str, section: str = "") -> str:
    """Returns advice on adding a missing statement, or a missing section of one."""
    advice = f"add `## {section}` to {language}.md" if section else f"add {language}.md"
    return advice if problem.statements else f"{advice}, and `statements=` to its record"


def _validate_terms(problem: Problem, language: str, prose: Statement) -> None:
    names = {limit.name for limit in problem.format.limits()}
    for subtask in problem.subtasks:
        names |= {rule.name for rule in subtask.narrow(problem.format).rules}
    if unknown := sorted(prose.terms.keys() - names):
        raise RecordError(
            f"{problem.name}: {language}.md has the term {quote(unknown[0])}, "
            f"which is not in {sorted(names)}"
        )


def _default_statement(problem: Problem) -> Statement:
    layout = problem.format.describe().replace("`", "")
    return Statement(
        title=problem.name,
        story=_escape_markdown(problem.summary),
        input=_escape_markdown(f"The input is {layout}."),
        output="For each case, print one line with an answer for each of its numbers.",
    )


def _escape_markdown(text: str) -> str:
    """Escapes only what could be read as markup, since `statement` prints the Markdown as it is."""
    text = re.sub(r"[\\`*_\[]|[<&](?=\S)|^[#>+=~-]", r"\\\g<0>", text, flags=re.MULTILINE)
    return re.sub(r"^(\d+)([.)])(?!\S)", r"\1\\\2", text, flags=re.MULTILINE)  # a list's number
