"""A problem's hints and editorial, as trees from which the page builds its own elements."""

from typing import TYPE_CHECKING

from answerkey.messages import current_language
from answerkey.problems import Problem

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

MarkupNode = str | list["MarkupNode"]  # a text, or a tag and its children


def load_lesson(problem: Problem, *, with_editorial: bool) -> dict[str, object]:
    language = next(
        (code for code in (current_language(), "en") if code in problem.statements), None
    )
    if not language:
        return {"language": current_language(), "hints": [], "editorial": None}
    statement = problem.statements[language]
    editorial = _parse(statement.editorial) if with_editorial and statement.editorial else None
    return {
        "language": language,
        "hints": list(map(_parse, statement.hints)),
        "editorial": editorial,
    }


def _parse(markdown: str) -> list[MarkupNode]:
    from markdown_it import MarkdownIt  # the other routes start without it
    from markdown_it.tree import SyntaxTreeNode

    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown)
    return list(map(_convert_node, SyntaxTreeNode(tokens).children))


def _convert_node(node: "SyntaxTreeNode") -> MarkupNode:
    if node.type == "text":
        return node.content
    if node.type in {"softbreak", "hardbreak"}:
        return " "
    if node.tag == "code":
        return ["code" if node.type == "code_inline" else "pre", node.content]
    return ["" if node.hidden else node.tag, *map(_convert_node, node.children)]
