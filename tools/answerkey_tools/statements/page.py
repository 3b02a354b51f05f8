"""One language's statement, as the templates take it."""

import re
from collections.abc import Iterator

from answerkey.errors import RecordError
from answerkey.problems import Problem
from answerkey.problems.statement import Statement
from answerkey.problems.subtask import Subtask
from answerkey.quoting import quote
from answerkey.text.format import Rule
from answerkey_tools.errors import CallError
from answerkey_tools.statements.words import WORDS

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Page:
    """Its prose is Markdown, and all else is plain text."""

    def __init__(self, problem: Problem, code: str, text: Statement, *, scoring: bool) -> None:
        self.problem, self.code, self.text, self.words = problem, code, text, WORDS[code]
        self.title, self.hints, self.editorial = text.title, text.hints, text.editorial
        self.story, self.input, self.output = (
            part if text.is_markdown else re.sub(r"([!-/:-@[-`{-~])", r"\\\1", part)
            for part in (text.story, text.input, text.output)
        )
        rules = (
            rule for subtask in problem.subtasks for rule in subtask.narrow(problem.format).rules
        )
        known = {one.name for one in problem.format.limits()} | {rule.name for rule in rules}
        if unknown := sorted(text.terms.keys() - known):
            raise RecordError(
                f"{problem.name}: {code}.md has the term {quote(unknown[0])}, "
                f"which is not in {sorted(known)}"
            )
        self.credit = self.words.credit.format(source=problem.source)
        self.resources = self.words.resources.format(
            seconds=problem.time_limit, megabytes=problem.memory_limit
        )
        shown = problem.subtasks if scoring and problem.has_subtasks else ()
        self.subtasks = [(subtask.points, self.limits_of(subtask)) for subtask in shown]

    def limits(self) -> Iterator[str]:
        form = self.problem.format
        for limit in form.limits():
            special = {form.value: self.words.values, form.total: self.words.total}
            yield special.get(limit, "{low} ≤ {name} ≤ {high}").format(
                name=limit.name,
                count=form.count.name,
                low=_short(limit.low),
                high=_short(limit.high),
            )
        yield from map(self._rule, form.rules)

    def limits_of(self, subtask: Subtask) -> str:
        form, parts = self.problem.format, []
        for limit in form.limits():
            if (most := subtask.at_most.get(limit.name)) is not None:
                name = (
                    self.words.sum_of.format(count=form.count.name)
                    if limit is form.total
                    else limit.name
                )
                sign = "=" if most == limit.low else "≤"
                parts.append(f"{self.text.terms.get(limit.name, name)} {sign} {_short(most)}")
        return ", ".join([*parts, *map(self._rule, subtask.rules)]) or self.words.no_limits

    def _rule(self, rule: Rule) -> str:
        return self.text.terms.get(rule.name) or rule.translations.get(self.code, rule.text)


def pages_of(problem: Problem, language: str | None = None, *, scoring: bool) -> list[Page]:
    """In one language, or in each. A problem without a statement gets one from its summary."""
    default = Statement(
        title=problem.name,
        story=problem.summary,
        input=f"The input is {problem.format.describe().replace('`', '')}.",
        output="For each case, print one line with an answer for each of its numbers.",
    )
    texts = problem.statements if WORDS.keys() & problem.statements else {"en": default}
    if language and language not in texts:
        raise CallError(
            f"{problem.name} has no statement in `{language}`: {how_to_add(problem, language)}"
        )
    codes = [language] if language else [code for code in WORDS if code in texts]
    return [Page(problem, code, texts[code], scoring=scoring) for code in codes]


def how_to_add(problem: Problem, language: str, section: str = "") -> str:
    advice = f"add `## {section}` to {language}.md" if section else f"add {language}.md"
    return advice if problem.statements else f"{advice}, and `statements=` to its record"


def _short(number: int) -> str:
    """200000 is written 2·10⁵."""
    if not (found := re.fullmatch(r"([1-9])(0{4,})", str(number))):
        return str(number)
    return f"{found[1]}·10{str(len(found[2])).translate(_RAISED)}".removeprefix("1·")
