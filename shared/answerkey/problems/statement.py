"""A problem's prose in one language, and the Markdown file that holds it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from answerkey.errors import RecordError
from answerkey.quoting import quote

_REQUIRED_SECTIONS = ("Input", "Output")
_SECTIONS = (*_REQUIRED_SECTIONS, "Terms", "Hints", "Editorial")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Statement:
    """The prose of a statement, in Markdown. The limits and samples come from the problem."""

    title: str
    story: str
    input: str
    output: str
    # `terms` maps the name of a limit or a rule to its wording in this language.
    terms: Mapping[str, str] = field(default_factory=dict)
    hints: tuple[str, ...] = ()
    editorial: str = ""

    def to_json(self) -> dict[str, str]:
        """Returns the parts that every contestant may read, with each paragraph on one line."""
        parts = {name: getattr(self, name) for name in ("title", "story", "input", "output")}
        return {name: re.sub(r"(?<!\n)\n(?!\n)", " ", text) for name, text in parts.items()}


def from_markdown(text: str, file: str) -> Statement:
    """Parses `# Title`, the story, and sections whose headings are English in every language."""
    opening, *rest = map(str.strip, re.split(r"^## (.*)", text, flags=re.MULTILINE))
    title, _, story = opening.partition("\n")
    headings = rest[::2]
    sections = dict(zip(headings, rest[1::2], strict=True))
    if not title.startswith("# "):
        raise RecordError(f"{file} must start with `# ` and the title")
    for heading in (*headings, *_REQUIRED_SECTIONS):
        if heading not in _SECTIONS:
            known = ", ".join(_SECTIONS)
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
