"""Arrays are used again between calls, and no call can tell."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import answerkey
from answerkey import buffers
from answerkey.operations import solve
from tests.support.files import cases, line

SIZE = 100_000


@pytest.fixture(autouse=True)
def nothing_kept():
    with buffers.recycling(wanted=False):
        pass


def test_the_next_call_gets_the_same_memory_and_a_large_call_gives_it_back():
    with buffers.recycling():
        buffers.scratch(SIZE)[0] = 7
    with buffers.recycling():
        assert (buffers.scratch(SIZE)[0], buffers.scratch(SIZE)[0], buffers.flags(SIZE)[0]) == (
            7,
            0,
            0,
        )
    with buffers.recycling():
        buffers.scratch(1 << 30)
    with buffers.recycling():
        assert buffers.scratch(SIZE)[0] == 0


def test_past_the_cap_the_first_arrays_are_kept():
    with buffers.recycling():
        buffers.scratch(SIZE)[0] = buffers.scratch(1 << 30)[0] = 7
    with buffers.recycling():
        assert (buffers.scratch(SIZE)[0], buffers.scratch(1 << 30)[0]) == (7, 0)


def test_rubbish_in_recycled_arrays_changes_no_answer(monkeypatch):
    rng = random.Random(1)
    rows = [
        [rng.randrange(top) for _ in range(size)] for top, size in [(9, 20), (300, 5000), (3, 70)]
    ]
    monkeypatch.setattr(buffers, "scratch", lambda size: memoryview(bytearray(b"\x55" * size)))
    found = {name: answerkey.solve(name, cases(*rows)) for name in ("coffee-break", "mexanization")}
    monkeypatch.undo()
    monkeypatch.setattr(solve, "_RECYCLED_UP_TO", 0)
    assert found == {name: answerkey.solve(name, cases(*rows)) for name in found}


def test_threads_share_no_array():
    rows = [[number] * 12_000 for number in range(1, 5)]
    expected = [line(answerkey.coffee_break(row)).encode() for row in rows]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(answerkey.solve, ["coffee-break"] * 16, map(cases, rows * 4)))
    assert found == expected * 4
