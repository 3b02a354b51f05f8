"""A problem's statement in one language."""


class Statement:
    """Plain text, with a blank line between paragraphs. The limits and samples are not repeated."""

    def __init__(self, *, title: str, story: str, input: str, output: str) -> None:
        self.title, self.story, self.input, self.output = title, story, input, output
