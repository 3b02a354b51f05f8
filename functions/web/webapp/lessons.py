"""A problem's hints and editorial, as trees from which the page builds its own elements."""

from typing import TYPE_CHECKING

from answerkey.messages import spoken
from answerkey.problems import Problem

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

MarkupNode = str | list["MarkupNode"]  # a text, or a tag and its children


def lesson_of(problem: Problem, *, with_editorial: bool) -> dict[str, object]:
    language = next((code for code in (spoken(), "en") if code in problem.statements), None)
    if not language:
        return {"language": spoken(), "hints": [], "editorial": None}
    text = problem.statements[language]
    editorial = _nodes(text.editorial) if with_editorial and text.editorial else None
    return {"language": language, "hints": list(map(_nodes, text.hints)), "editorial": editorial}


def _nodes(markdown: str) -> list[MarkupNode]:
    from markdown_it import MarkdownIt  # the other routes start without it
    from markdown_it.tree import SyntaxTreeNode

    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown)
    return list(map(_node, SyntaxTreeNode(tokens).children))


def _node(node: "SyntaxTreeNode") -> MarkupNode:
    if node.type in {"text", "softbreak", "hardbreak"}:
        return node.content if node.type == "text" else " "
    if node.tag == "code":
        return ["code" if node.type == "code_inline" else "pre", node.content]
    return ["" if node.hidden else node.tag, *map(_node, node.children)]
