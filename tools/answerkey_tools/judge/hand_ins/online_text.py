"""The code in a page that a student typed into Moodle or Canvas."""

from html.parser import HTMLParser

_ENDS_A_LINE = {"br", "p", "div", "li", "tr", "pre"}
_NOT_TYPED = {"title", "style", "script", "h1"}  # Canvas heads the page with the student's name


def blocks_of(page: str) -> list[str]:
    """Each block of preformatted lines, or else all of the text."""
    reader = _Reader()
    reader.feed(page.replace("<br />\n", "<br />"))
    reader.close()
    blocks = ["".join(block) for block in reader.blocks]
    return [block for block in blocks if "\n" in block.strip()] or ["".join(reader.whole)]


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.whole: list[str] = []
        self.blocks: list[list[str]] = []
        self.open: set[str] = set()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_data("\n" * (tag in _ENDS_A_LINE))
        self.open.add(tag)
        if tag == "pre":
            self.blocks.append([])

    def handle_endtag(self, tag: str) -> None:
        self.open.discard(tag)
        self.handle_data("\n" * (tag in _ENDS_A_LINE - {"br"}))

    def handle_data(self, data: str) -> None:
        if not self.open & _NOT_TYPED:
            for pieces in (self.whole, self.blocks[-1]) if "pre" in self.open else (self.whole,):
                pieces.append(data.replace("\xa0", " "))  # an editor indents with no-break spaces
