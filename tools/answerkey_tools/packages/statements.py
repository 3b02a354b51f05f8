"""A whole statement, with its limits, samples and credit, as LaTeX or HTML."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from answerkey.problems import Problem
from answerkey.problems.statement import Statement


@dataclass(frozen=True)
class Words:
    """What every statement in one language says."""

    language: str  # as Polygon names it
    input: str
    output: str
    samples: str
    limits: str
    values: str
    total: str
    resources: str
    credit: str


WORDS = {
    "en": Words(
        "english",
        "Input",
        "Output",
        "Samples",
        limits="The input keeps these limits:",
        values="each of the {count} numbers is from {low} to {high}",
        total="the sum of {count} over all cases is from {low} to {high}",
        resources="Time limit: {seconds:g} s. Memory limit: {megabytes} MB.",
        credit="This problem and its samples come from {source}. The wording is new.",
    ),
    "ru": Words(
        "russian",
        "Входные данные",
        "Выходные данные",
        "Примеры",
        limits="Ограничения на входные данные:",
        values="каждое из {count} чисел — от {low} до {high}",
        total="сумма {count} по всем наборам — от {low} до {high}",
        resources="Ограничение времени: {seconds:g} с. Ограничение памяти: {megabytes} МБ.",
        credit="Источник задачи и примеров — {source}. Текст условия написан заново.",
    ),
}
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙ"
_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "#$%&_{}"},
        **{sign: f"${sign}$" for sign in "<>|"},
        "\\": r"$\backslash$",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "≤": r"$\le$",
        "≥": r"$\ge$",
        "·": r"$\cdot$",
        "×": r"$\times$",
        "−": "$-$",
        "…": r"$\ldots$",
    }
)
_STYLE = (
    "body{max-width:46em;margin:auto;padding:1em;font-family:serif;line-height:1.4}"
    "table{width:100%;table-layout:fixed;border-collapse:collapse}"
    "td,th{border:1px solid;padding:0 .5em;vertical-align:top}pre{white-space:pre-wrap}"
)


class Page:
    """The statement in one language."""

    def __init__(self, problem: Problem, code: str, text: Statement) -> None:
        self.problem, self.code, self.text, self.words = problem, code, text, WORDS[code]
        self.title = text.title
        self.credit = self.words.credit.format(source=problem.source)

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
        yield from (rule.translations.get(self.code, rule.text) for rule in form.rules)

    def latex(self) -> dict[str, str]:
        """The sections, by Polygon's names for them."""
        items = "".join(f"\\item {to_latex(limit)}\n" for limit in self.limits())
        limits = f"{self.words.limits}\n\\begin{{itemize}}\n{items}\\end{{itemize}}"
        return {
            "name": to_latex(self.title),
            "legend": to_latex(self.text.story),
            "input": f"{to_latex(self.text.input)}\n\n{limits}",
            "output": to_latex(self.text.output),
            "notes": to_latex(self.credit),
        }

    def html(self) -> str:
        problem, words = self.problem, self.words
        resources = words.resources.format(
            seconds=problem.time_limit, megabytes=problem.memory_limit
        )
        parts = [
            f'<section lang="{self.code}">',
            _tags("h1", self.title),
            _tags("p", resources, *self.text.story.split("\n\n")),
            _tags("h2", words.input),
            _tags("p", *self.text.input.split("\n\n"), words.limits),
            f"<ul>{_tags('li', *self.limits())}</ul>",
            _tags("h2", words.output),
            _tags("p", *self.text.output.split("\n\n")),
            _tags("h2", words.samples),
            f"<table><tr>{_tags('th', words.input, words.output)}</tr>",
            *(
                f"<tr><td>{_tags('pre', given)}</td><td>{_tags('pre', answer)}</td></tr>"
                for given, answer in problem.samples
            ),
            "</table>",
            _tags("p", self.credit),
            "</section>",
        ]
        return "\n".join(parts)


def pages_of(problem: Problem) -> list[Page]:
    """A problem without a statement gets a short one in English, from its summary."""
    default = Statement(
        title=problem.name,
        story=problem.summary,
        input=f"The input is {problem.format.describe().replace('`', '')}.",
        output="For each case, print one line with an answer for each of its numbers.",
    )
    texts = {code: problem.statements[code] for code in WORDS if code in problem.statements}
    return [Page(problem, code, text) for code, text in (texts or {"en": default}).items()]


def to_html(*pages: Page) -> str:
    head = f'<meta charset="utf-8">{_tags("title", pages[0].title)}<style>{_STYLE}</style>'
    body = "\n<hr>\n".join(page.html() for page in pages)
    return f"<!DOCTYPE html>\n<html><head>{head}</head><body>\n{body}\n</body></html>\n"


def to_latex(text: str) -> str:
    def script(found: re.Match[str]) -> str:
        plain = unicodedata.normalize("NFKC", found[2]).replace("−", "-")
        return f"${found[1]}{'^' if found[2][0] in _RAISED else '_'}{{{plain}}}$"

    text = re.sub(f"([0-9]*|[A-Za-z])([{_RAISED}]+|[{_LOWERED}]+)", script, text.translate(_LATEX))
    return re.sub(r"(?<!\\)\$\$", " ", text)  # `$$` would start a formula on a line of its own


def _short(number: int) -> str:
    """200000 is written 2·10⁵."""
    if not (found := re.fullmatch(r"([1-9])(0{4,})", str(number))):
        return str(number)
    power = "".join(_RAISED[int(digit)] for digit in str(len(found[2])))
    return f"{found[1]}·10{power}".removeprefix("1·")


def _tags(tag: str, *texts: str) -> str:
    return "\n".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts)
