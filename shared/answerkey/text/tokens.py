"""Reads an input as a flat list of numbers, and finds the line of any of them."""

from answerkey import buffers
from answerkey.errors import InputError
from answerkey.text import digits
from answerkey.text.format import MAX_VALUES, Format, Parameters

Text = bytes | bytearray

# One more than the longest valid input: the number of cases, and a count for every value.
_MOST_NUMBERS = 2 * MAX_VALUES + 2
_BLANKS = b" \t\r\n"


class Tokens:
    """The numbers that the scanner read from `text`, up to the offset `stop`.

    `parameters` is None if the format has some and the first line does not give them.
    """

    def __init__(self, form: Format, text: Text) -> None:
        self.text = text
        self.parameters, self.start = _read_parameters(len(form.parameters), text)
        room = 0 if self.parameters is None else min(len(text) // 2 + 1, _MOST_NUMBERS)
        numbers, opens_line = buffers.scratch(8 * room).cast("q"), buffers.scratch(room)
        count, self.stop = digits.scan(text, self.start, numbers, opens_line)
        self.numbers, self.opens_line = numbers[:count], opens_line[:count]

    @property
    def whole(self) -> bool:
        return self.parameters is not None and self.stop == len(self.text)

    @property
    def needs_normalizing(self) -> bool:
        """Not if the scanner stopped at a digit: numbers would stay too large or too many."""
        stopped_at = self.text[self.stop : self.stop + 1]
        return self.parameters is None or not (self.whole or stopped_at.isdigit())

    def offset_of(self, index: int) -> int:
        """Scans again to find a number. Only errors need offsets, so none are stored."""
        return digits.scan(self.text, self.start, buffers.int64s(index), buffers.flags(index))[1]

    def line_of(self, index: int) -> int:
        return line_at(self.text, self.offset_of(index))


def line_at(text: Text, offset: int) -> int:
    ends = text.count(b"\n", 0, offset) + text.count(b"\r", 0, offset)
    return 1 + ends - text.count(b"\r\n", 0, offset)


def error_at(text: Text, offset: int, reason: str, case: int | None = None) -> InputError:
    start = max(text.rfind(b"\n", 0, offset), text.rfind(b"\r", 0, offset))
    return InputError(reason, line_at(text, offset), case).at_column(offset - start)


def skip_blanks(text: Text, start: int = 0) -> int:
    """The offset of the first byte from `start` on that is not blank, or the text's length."""
    while chunk := text[start : start + 4096]:
        if rest := chunk.lstrip(_BLANKS):
            return start + len(chunk) - len(rest)
        start += len(chunk)
    return start


def _read_parameters(count: int, text: Text) -> tuple[Parameters | None, int]:
    """The numbers of a first line such as `5 / 1`, which may exceed 64 bits, and their end."""
    parameters: list[int] = []
    end = 0
    for index in range(count):
        at = skip_blanks(text, end)
        if index:
            if text[at : at + 1] != b"/":
                return None, 0
            at = skip_blanks(text, at + 1)
        word = text[at : at + digits.MAX_DIGITS + 1]
        end = at + len(word) - len(word.lstrip(b"0123456789"))
        if not 0 < end - at <= digits.MAX_DIGITS:
            return None, 0
        parameters.append(int(text[at:end]))
    at = skip_blanks(text, end) if count else len(text)
    ends_line = at == len(text) or text.find(b"\n", end, at) >= 0 or text.find(b"\r", end, at) >= 0
    return (tuple(parameters), end) if ends_line else (None, 0)
