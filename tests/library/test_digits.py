"""Tests the loaded scanner and printer against digits.py and Python's own integers."""

import random
import runpy
from array import array
from itertools import pairwise

import pytest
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


@pytest.fixture(autouse=True, scope="module", params=[True, False], ids=["vectors", "portable"])
def path(request):
    if digits.use_vectors(request.param) != request.param:
        pytest.skip("this build or processor has no vector path")
    yield
    digits.use_vectors(True)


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


def runs_of_numbers(rng):
    """Makes long runs of one width and of mixed widths, since the two take different code paths."""
    numbers = []
    for _ in range(rng.randint(1, 4)):
        widths = rng.choice([[1], [1, 1, 1, 2], [rng.randint(1, 19)], range(1, 9), range(1, 20)])
        for width in rng.choices(widths, k=rng.randint(1, 120)):
            low = 10 ** (width - 1) if width > 1 else 0
            high = min(10**width, 2**63) - 1
            numbers.append(rng.choice([low, high, rng.randint(low, high), rng.randint(low, high)]))
    return numbers


@pytest.mark.parametrize("seed", range(4))
def test_scanning_long_texts(seed):
    rng = random.Random(seed)
    strays = [
        b"x",
        b"\xb1",
        b":",
        b"/",
        b"\0",
        b"%d" % 2**63,
        b"9" * 19,
        b"1" + b"0" * 19,
        b"0" * 22,
        b"0" * 99,
    ]
    for _ in range(100):
        blanks = rng.choice(
            [[b" "], [b"\n"], [b" "] * 30 + [b"\r\n", b"\t", b" " * 70, b"\n" * 70]]
        )
        text = b"".join(b"%d" % number + rng.choice(blanks) for number in runs_of_numbers(rng))
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice([b"", rng.choice(strays)]) + text[at : rng.choice([None, -1])]
        room = rng.choice([len(text), len(text), rng.randrange(200)])
        assert scanned(digits.scan, text, room) == scanned(plain_scan, text, room)


@pytest.mark.parametrize("seed", range(4))
def test_printing_long_rows(seed):
    rng = random.Random(seed)
    for _ in range(100):
        numbers = runs_of_numbers(rng)
        cuts = sorted(
            {0, len(numbers), *rng.choices(range(len(numbers)), k=rng.choice([0, 3, 300]))}
        )
        rows = [numbers[start:stop] for start, stop in pairwise(cuts)]
        assert printed(rows) == "".join(map(line, rows)).encode()


def test_every_group_of_four_digits_in_every_place():
    numbers = [n * 10**shift % 2**63 for shift in (0, 4, 8, 12, 15) for n in range(10**4)]
    assert printed([numbers]) == line(numbers).encode()


@pytest.mark.parametrize("divisor", [10**8, 10**16])
def test_printing_beside_the_multiples_that_it_divides_by(divisor):
    rng = random.Random(1)
    largest = min(10**8, 2**63 // divisor)
    quotients = sorted({*range(1, 922), largest, *(rng.randint(1, largest) for _ in range(5000))})
    numbers = [quotient * divisor + step for quotient in quotients for step in (-1, 0, 1)]
    assert printed([numbers]) == line(numbers).encode()
