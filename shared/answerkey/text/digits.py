"""Scans and prints decimal numbers: the plain version, and the contract of `digits.pyx`.

The compiled module takes this one's place on import. The tests hold the two to the same results.
"""

import re

from answerkey.buffers import LARGEST

MAX_DIGITS = 100
_WORD = re.compile(rb"([0-9]+)|([\r\n])|[^ \t]")


def scan(
    text: bytes | bytearray, start: int, numbers: memoryview, opens_line: memoryview
) -> tuple[int, int]:
    """Reads numbers between spaces, tabs and line ends; returns their count and where it stopped.

    It stops at any other byte, and before a number that is 2^63 or more, has more than MAX_DIGITS
    digits, or finds `numbers` full. `opens_line` must be as long, and gets a flag a number.
    """
    count, opens = 0, True
    for word in _WORD.finditer(text, start):
        digits, line_end = word.groups()
        if line_end:
            opens = True
            continue
        if not digits or len(digits) > MAX_DIGITS or int(digits) > LARGEST or count == len(numbers):
            return count, word.start()
        numbers[count], opens_line[count] = int(digits), opens
        count, opens = count + 1, False
    return count, len(text)


def print_rows(values: memoryview, bounds: memoryview) -> bytes:
    """One line a case, with single spaces. Needs values >= 0, and bounds that tile them."""
    rows = (values[bounds[case] : bounds[case + 1]] for case in range(len(bounds) - 1))
    return "".join(" ".join(map(str, row)) + "\n" for row in rows).encode()
