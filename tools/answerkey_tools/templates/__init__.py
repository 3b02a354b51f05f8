"""The HTML, LaTeX, Markdown and C++ that the tools write. Values are escaped in HTML and LaTeX."""

import json
import re
import unicodedata
from functools import cache
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from answerkey.amounts import counted
from answerkey.messages import _, ngettext
from answerkey.quoting import printable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MAX_LINE_LENGTH = 1000  # a longer line of a program's output is cut
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹ⁱᵏⁿ⁻"
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙ"
_LATEX_ESCAPES = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "#$%&_{}"},
        **{sign: f"${sign}$" for sign in "<>|"},
        **{sign: f"{{{sign}}}" for sign in "[]"},  # bare brackets could be read as an option
        "\\": r"$\backslash$",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "≤": r"$\le$",
        "≥": r"$\ge$",
        "·": r"$\cdot$",
        "×": r"$\times$",
        "→": r"$\to$",
        "√": r"$\surd$",
        "−": "$-$",
        "…": r"$\ldots$",
    }
)


def render(name: str, /, **values: object) -> str:
    return _environment(PurePath(name).suffix).get_template(name).render(values)


def to_latex(text: str) -> str:
    def to_formula(match: re.Match[str]) -> str:
        base, script = match.groups()
        operator = "^" if script[0] in _SUPERSCRIPTS else "_"
        plain = unicodedata.normalize("NFKC", script).replace("−", "-")
        return f"${base}{operator}{{{plain}}}$"

    text = text.translate(_LATEX_ESCAPES)
    text = re.sub(f"([0-9]*|[A-Za-z])([{_SUPERSCRIPTS}]+|[{_SUBSCRIPTS}]+)", to_formula, text)
    return re.sub(r"(?<!\\)\$\$", " ", text)  # `$$` would start a formula on a line of its own


@cache
def _environment(suffix: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        undefined=StrictUndefined,
        autoescape=suffix == ".html",
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"counted": counted, "printable": printable, "quoted": json.dumps}
    environment.globals |= {"_": _, "ngettext": ngettext}
    environment.filters["sentence"] = _sentence
    environment.filters["lines"] = _first_lines
    environment.filters["markdown"] = lambda text: Markup(_markdown_parser().render(text))
    if suffix == ".tex":
        # Jinja's usual delimiters would clash with LaTeX's braces.
        environment.variable_start_string, environment.variable_end_string = "<<", ">>"
        environment.block_start_string, environment.block_end_string = "<%", "%>"
        environment.finalize = lambda value: (
            value if isinstance(value, Markup) else to_latex(str(value))
        )
        environment.filters["markdown"] = _markdown_to_latex
    return environment


@cache
def _markdown_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # a gradebook starts without it

    return MarkdownIt("commonmark", {"html": False}).enable("table")


def _markdown_to_latex(text: str) -> Markup:
    from markdown_it.tree import SyntaxTreeNode

    latex = render("markdown.tex", document=SyntaxTreeNode(_markdown_parser().parse(text)))
    return Markup(latex.strip())


def _first_lines(text: str, max_lines: int) -> str:
    lines = text.expandtabs(4).replace("\r\n", "\n").rstrip().split("\n")
    shown = []
    for line in lines[:max_lines]:
        ellipsis = "…" if len(line) > _MAX_LINE_LENGTH else ""
        shown.append(printable(line[:_MAX_LINE_LENGTH]) + ellipsis)
    if len(lines) > max_lines:
        shown.append("…")
    return "\n".join(shown)


def _sentence(text: object) -> Markup:
    """Escapes a message for HTML, and sets its parts in backticks as code."""
    escaped = str(escape(printable(str(text))))  # as Markup, it would escape the new tags too
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", escaped))
