"""Extracts the code from a page that a student typed into Moodle, Canvas or Blackboard."""

from html.parser import HTMLParser

_BLOCK_TAGS = {"p", "div", "li", "tr", "pre"}
_IGNORED_TAGS = {"title", "style", "script", "h1"}  # Canvas puts the student's name in an `h1`.


def find_text_blocks(page: str) -> list[str]:
    """Returns each `pre` block that has several lines, or else all of the page's text."""
    parser = _TextParser()
    parser.feed(page.replace("<br />\n", "<br />"))
    parser.close()
    blocks = ["".join(block) for block in parser.pre_blocks]
    return [block for block in blocks if "\n" in block.strip()] or ["".join(parser.pieces)]


def find_typed_text(receipt: str) -> list[str]:
    """Returns the text between the first section of Blackboard's receipt and its last two."""
    sections = receipt.strip().split("\n\n")
    text = "\n\n".join(sections[1:-2]).partition("\n")[2]
    return find_text_blocks(text) if text.startswith("<") else [text]


class _TextParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.pre_blocks: list[list[str]] = []
        self.open_tags: set[str] = set()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "br":
            self._add("\n")
        self._end_line(tag)
        self.open_tags.add(tag)
        if tag == "pre":
            self.pre_blocks.append([])

    def handle_endtag(self, tag: str) -> None:
        self.open_tags.discard(tag)
        self._end_line(tag)

    def handle_data(self, data: str) -> None:
        is_between_tags = "pre" not in self.open_tags and "\n" in data and not data.strip(" \t\n")
        if not (is_between_tags or self.open_tags & _IGNORED_TAGS):
            self._add(data.replace("\xa0", " "))  # Online editors indent with no-break spaces.

    def _end_line(self, tag: str) -> None:
        """Never adds a blank line, which would end a line that a backslash continues."""
        if tag in _BLOCK_TAGS and self.pieces and not self.pieces[-1].endswith("\n"):
            self._add("\n")

    def _add(self, text: str) -> None:
        self.pieces.append(text)
        if "pre" in self.open_tags:
            self.pre_blocks[-1].append(text)
