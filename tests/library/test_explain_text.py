"""The text that explains an answer of Coffee Break or of the rate limiter."""

import re
from itertools import product

import pytest

from answerkey import problems
from answerkey.operations.explain import explain


def lines(problem, data, at):
    return list(explain(problems.load(problem), data, 1, at).account())


def coffee(row, at):
    return lines("coffee-break", f"1\n{len(row)}\n{' '.join(map(str, row))}\n", at)


def test_each_switch_shows_how_the_room_splits():
    assert coffee([5, 0, 1, 2], 3)[:7] == [
        "Room 3 can hold 3 students: 1 there at the start + 1 from the left + 1 from the right"
        " = 3.",
        "The rooms at the start, with room 3 in brackets:",
        "  5 0 [1] 2",
        "Switch off the light in these rooms. Half go left, and half go right:",
        "  room 1: 5 = 2 left + 2 right + 1 who stays, giving 1 2 [1] 2",
        "  room 4: 2 = 1 left + 1 right, giving 1 2 [2] 0",
        "  room 2: 2 = 1 left + 1 right, giving 2 0 [3] 0",
    ]


def test_every_split_adds_up_and_the_last_state_holds_the_answer():
    for row, at in product(product(range(6), repeat=3), (1, 2, 3)):
        text = "\n".join(coffee(row, at))
        for held, parts in re.findall(r": (\d+) = (.*), giving", text):
            assert int(held) == sum(map(int, re.findall(r"\d+", parts)))
        assert re.findall(r"\[(\d+)\]", text)[-1] == re.search(r"= (\d+)\.", text)[1]


@pytest.mark.parametrize(
    ("row", "at", "state"),
    [
        ([0] * 9, 5, "0×4 [0] 0×4"),
        ([1, 1, 1, 7], 4, "1 1 1 [7]"),
        ([0] * 64 + [1], 65, "0×14 [1] (rooms 51 to 65)"),
    ],
)
def test_repeats_are_short_and_never_hide_the_target(row, at, state):
    assert coffee(row, at)[2:4] == [
        f"  {state}",
        "No other room holds more than 1, so none can send anybody.",
    ]


def test_a_switch_far_from_the_target_names_the_rooms_shown():
    assert coffee([2] + [0] * 40, 41)[4].endswith("giving 0 1 0×13 (rooms 1 to 15)")


@pytest.mark.parametrize(
    ("at", "reason"),
    [
        (2, ["It does not wait, because it has 1 ahead of it, fewer than 2."]),
        (
            3,
            [
                "So it cannot leave until request 3 - 2 = 1 is out of the window.",
                "That request leaves at 1, and 1 + 1000000000 = 1000000001.",
                "Request 3 arrives before that, so it waits 1000000001 - 7 = 999999994 ns.",
            ],
        ),
        (
            4,
            [
                "So it cannot leave until request 4 - 2 = 2 is out of the window.",
                "That request leaves at 5, and 5 + 1000000000 = 1000000005.",
                "Request 4 arrives no earlier than that, so it does not wait.",
            ],
        ),
    ],
)
def test_a_request_is_compared_with_the_one_a_window_ahead(at, reason):
    assert lines("rate-limiter", "2 / 1\n4\n1 5 7 1000000005\n", at)[1:] == [
        "At most 2 requests may leave in any window of 1 second, which is 1000000000 ns.",
        *reason,
    ]
