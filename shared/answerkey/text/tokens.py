"""Reads an input as a flat list of numbers, and finds the line of any of them."""

from answerkey import buffers
from answerkey.errors import InputError
from answerkey.text import digits
from answerkey.text.format import MAX_VALUES, Format, Parameters

Text = bytes | bytearray

# The longest valid input has the number of cases, and a count before every value. This is one more.
_MAX_NUMBERS = 2 * MAX_VALUES + 2
_BLANKS = b" \t\r\n"


class Tokens:
    """The numbers that the scanner read from `text`, up to the offset `stop`.

    `opens_line` has a flag for each number, which is set if the number is the first on its line.
    `parameters` is None if the format has parameters and the first line does not give them.
    """

    def __init__(self, form: Format, text: Text) -> None:
        self.text = text
        self.parameters, self.start = _read_parameters(len(form.parameters), text)
        capacity = 0 if self.parameters is None else min(len(text) // 2 + 1, _MAX_NUMBERS)
        numbers = buffers.scratch(8 * capacity).cast("q")
        opens_line = buffers.scratch(capacity)
        count, self.stop = digits.scan(text, self.start, numbers, opens_line)
        self.numbers = numbers[:count]
        self.opens_line = opens_line[:count]

    @property
    def is_complete(self) -> bool:
        return self.parameters is not None and self.stop == len(self.text)

    @property
    def needs_normalizing(self) -> bool:
        """Whether normalizing may help. It cannot if the numbers are too large or too many."""
        stopped_at = self.text[self.stop : self.stop + 1]
        return self.parameters is None or not (self.is_complete or stopped_at.isdigit())

    def offset_of(self, index: int) -> int:
        """Scans again to find a number. Only errors need offsets, so none are stored."""
        return digits.scan(self.text, self.start, buffers.int64s(index), buffers.flags(index))[1]

    def line_of(self, index: int) -> int:
        return line_at(self.text, self.offset_of(index))


def line_at(text: Text, offset: int) -> int:
    line_ends = text.count(b"\n", 0, offset) + text.count(b"\r", 0, offset)
    return 1 + line_ends - text.count(b"\r\n", 0, offset)


def error_at(text: Text, offset: int, reason: str, case: int | None = None) -> InputError:
    line_break = max(text.rfind(b"\n", 0, offset), text.rfind(b"\r", 0, offset))
    return InputError(reason, line_at(text, offset), case).at_column(offset - line_break)


def skip_blanks(text: Text, start: int = 0) -> int:
    """Returns the offset of the first non-blank byte from `start` on, or the text's length."""
    while chunk := text[start : start + 4096]:
        if rest := chunk.lstrip(_BLANKS):
            return start + len(chunk) - len(rest)
        start += len(chunk)
    return start


def _read_parameters(count: int, text: Text) -> tuple[Parameters | None, int]:
    """Parses a first line such as `5 / 1`. Returns its numbers, or None, and where they end.

    The scanner is not used, since a parameter may exceed 64 bits.
    """
    if count == 0:
        return (), 0
    parameters: list[int] = []
    end = 0
    for index in range(count):
        offset = skip_blanks(text, end)
        if index:
            if text[offset : offset + 1] != b"/":
                return None, 0
            offset = skip_blanks(text, offset + 1)
        word = text[offset : offset + digits.MAX_DIGITS + 1]
        end = offset + len(word) - len(word.lstrip(b"0123456789"))
        if not 0 < end - offset <= digits.MAX_DIGITS:
            return None, 0
        parameters.append(int(text[offset:end]))
    offset = skip_blanks(text, end)
    has_line_break = text.find(b"\n", end, offset) >= 0 or text.find(b"\r", end, offset) >= 0
    if has_line_break or offset == len(text):
        return tuple(parameters), end
    return None, 0
