"""Scans and prints decimal numbers: the Python version, which specifies `digits.pyx`.

The compiled module replaces this one on import. The tests check that both give the same results.
"""

import re

from answerkey.buffers import LARGEST

MAX_DIGITS = 100
_WORD = re.compile(rb"([0-9]+)|([\r\n])|[^ \t]")


def use_vectors(wanted: bool) -> bool:
    """Lets tests and benchmarks choose the path. Returns whether vector instructions are in use."""
    return False


def scan(
    text: bytes | bytearray, start: int, numbers: memoryview, opens_line: memoryview
) -> tuple[int, int]:
    """Reads numbers between spaces, tabs and line ends; returns their count and where it stopped.

    It stops at any other byte, and before a number that is 2^63 or more, has more than MAX_DIGITS
    digits, or finds `numbers` full. `opens_line` must be as long, and gets one flag per number.
    Past the count, both arrays may get rubbish.
    """
    count = 0
    opens = True
    for word in _WORD.finditer(text, start):
        digits, line_end = word.groups()
        if line_end:
            opens = True
            continue
        if not digits or len(digits) > MAX_DIGITS or int(digits) > LARGEST or count == len(numbers):
            return count, word.start()
        numbers[count] = int(digits)
        opens_line[count] = opens
        count += 1
        opens = False
    return count, len(text)


def print_rows(values: memoryview, bounds: memoryview) -> bytes:
    """Prints a line for each case. The values must be >= 0, and the cases must cover them all.

    No case may be empty.
    """
    rows = (values[bounds[case] : bounds[case + 1]] for case in range(len(bounds) - 1))
    return "".join(" ".join(map(str, row)) + "\n" for row in rows).encode()
