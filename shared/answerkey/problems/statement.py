"""A problem's prose in one language, and the Markdown file that holds it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from answerkey.errors import RecordError
from answerkey.quoting import quote

_NEEDED, _OPTIONAL = ("Input", "Output"), ("Terms", "Hints", "Editorial")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Statement:
    """The prose of a statement, in Markdown. The limits and samples come from the problem."""

    title: str
    story: str
    input: str
    output: str
    terms: Mapping[str, str] = field(default_factory=dict)  # for limits and rules, by their names
    hints: tuple[str, ...] = ()
    editorial: str = ""

    def to_json(self) -> dict[str, str]:
        """What every contestant may read, with each paragraph on one line."""
        parts = {name: getattr(self, name) for name in ("title", "story", "input", "output")}
        return {name: re.sub(r"(?<!\n)\n(?!\n)", " ", text) for name, text in parts.items()}


def from_markdown(text: str, file: str) -> Statement:
    """`# Title`, the story, and then sections whose headings are English in every language."""
    first, *rest = map(str.strip, re.split(r"^## (.*)", text, flags=re.MULTILINE))
    title, _, story = first.partition("\n")
    headings, sections = rest[::2], dict(zip(rest[::2], rest[1::2], strict=True))
    if not title.startswith("# "):
        raise RecordError(f"{file} must start with `# ` and the title")
    for heading in (*headings, *_NEEDED):
        if heading not in _NEEDED + _OPTIONAL:
            known = ", ".join(_NEEDED + _OPTIONAL)
            raise RecordError(f"{file} has the section {quote(heading)}: use {known}, or `###`")
        if headings.count(heading) != 1:
            raise RecordError(f"{file} must have one section `## {heading}`")
    hints = re.split(r"^\d+\. ", sections.get("Hints", ""), flags=re.MULTILINE)
    return Statement(
        title=title.removeprefix("# "),
        story=story.strip(),
        input=sections["Input"],
        output=sections["Output"],
        terms=dict(re.findall(r"^- (.+?): (.+)", sections.get("Terms", ""), re.MULTILINE)),
        hints=tuple(" ".join(hint.split()) for hint in hints if hint.strip()),
        editorial=sections.get("Editorial", ""),
    )
