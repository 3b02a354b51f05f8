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

_WIDEST = 1000  # characters in a line of a program's output
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹ⁱᵏⁿ⁻", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙ"
_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "#$%&_{}"},
        **{sign: f"${sign}$" for sign in "<>|"},
        **{sign: f"{{{sign}}}" for sign in "[]"},  # or one could be taken for a command's option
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
    def script(found: re.Match[str]) -> str:
        plain = unicodedata.normalize("NFKC", found[2]).replace("−", "-")
        return f"${found[1]}{'^' if found[2][0] in _RAISED else '_'}{{{plain}}}$"

    text = re.sub(f"([0-9]*|[A-Za-z])([{_RAISED}]+|[{_LOWERED}]+)", script, text.translate(_LATEX))
    return re.sub(r"(?<!\\)\$\$", " ", text)  # `$$` would start a formula on a line of its own


@cache
def _environment(suffix: str) -> Environment:
    found = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        undefined=StrictUndefined,
        autoescape=suffix == ".html",
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    found.filters |= {"counted": counted, "printable": printable, "quoted": json.dumps}
    found.globals |= {"_": _, "ngettext": ngettext}
    found.filters["sentence"] = _sentence
    found.filters["lines"] = lambda text, most: "\n".join(_first_lines(text, most))
    found.filters["markdown"] = lambda text: Markup(_markdown().render(text))
    if suffix == ".tex":
        found.variable_start_string, found.variable_end_string = "<<", ">>"  # braces are LaTeX's
        found.block_start_string, found.block_end_string = "<%", "%>"
        found.finalize = lambda value: value if isinstance(value, Markup) else to_latex(str(value))
        found.filters["markdown"] = _markdown_to_latex
    return found


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # a gradebook starts without it

    return MarkdownIt("commonmark", {"html": False}).enable("table")


def _markdown_to_latex(text: str) -> Markup:
    from markdown_it.tree import SyntaxTreeNode

    latex = render("markdown.tex", document=SyntaxTreeNode(_markdown().parse(text)))
    return Markup(latex.strip())


def _first_lines(text: str, most: int) -> list[str]:
    lines = text.expandtabs(4).replace("\r\n", "\n").rstrip().split("\n")
    shown = [printable(line[:_WIDEST]) + "…" * (len(line) > _WIDEST) for line in lines[:most]]
    return shown + ["…"] * (len(lines) > most)


def _sentence(text: object) -> Markup:
    """What a message has in backticks is set as code."""
    escaped = str(escape(printable(str(text))))  # or re.sub would have the tags escaped too
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", escaped))
