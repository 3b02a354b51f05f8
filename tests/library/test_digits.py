"""Whichever scanner and printer loaded, against the plain source and Python's own integers."""

import runpy
from array import array

from hypothesis import given
from hypothesis import strategies as st

from answerkey import buffers
from answerkey.text import digits
from tests.support.files import ROOT, line

plain_scan = runpy.run_path(ROOT / "shared/answerkey/text/digits.py")["scan"]
EDGES = sorted(
    {n + d for n in [10**k for k in range(19)] + [2**k for k in range(63)] for d in (-1, 0)}
)
NUMBERS = st.sampled_from([*EDGES, 2**63 - 1]) | st.integers(0, 2**63 - 1)
WORDS = st.one_of(
    st.integers(0, 2**66).map(lambda number: b"%d" % number),
    st.sampled_from([b"%d" % 2**63, b"%d" % 2**64, b"0" * 30, b"0" * 101, b"/", b":", b"\xba"]),
    st.sampled_from([b" ", b"\t", b"\r", b"\n"]),
    NUMBERS.map(lambda number: b"%d " % number),
    st.binary(max_size=1),
)


def scanned(scan, text, room):
    numbers, opens_line = buffers.int64s(room), buffers.flags(room)
    count, stop = scan(text, 0, numbers, opens_line)
    return numbers[:count].tolist(), opens_line[:count].tolist(), stop


def printed(rows):
    bounds = array("q", [sum(map(len, rows[:case])) for case in range(len(rows) + 1)])
    return digits.print_rows(
        memoryview(array("q", [n for row in rows for n in row])), memoryview(bounds)
    )


def test_every_length_of_number_both_ways():
    text = line(EDGES).encode()
    assert printed([EDGES]) == text
    assert scanned(digits.scan, text, len(EDGES))[0] == EDGES


@given(st.lists(st.lists(NUMBERS, min_size=1), min_size=1))
def test_printing(rows):
    assert printed(rows) == "".join(map(line, rows)).encode()


@given(st.lists(WORDS, max_size=30).map(b"".join), st.integers(0, 30))
def test_scanning_agrees_with_the_plain_source(text, room):
    assert scanned(digits.scan, text, room) == scanned(plain_scan, text, room)
