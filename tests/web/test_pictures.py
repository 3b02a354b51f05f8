"""The frames are replayed by the statements' own rules."""

import json
import random
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise, product

import pytest

from answerkey import problems
from answerkey.aws.capacity import Capacity
from answerkey.operations.explain import question_of
from answerkey.problems.coffee_break import picture as coffee_break
from answerkey.problems.mexanization import picture as mexanization
from tests.support import oracles
from tests.support.lambdas import CONTEXT
from webapp.steps import steps

SECOND = 10**9


def drawn(name, row, at, head="1"):
    problem = problems.load(name)
    question = question_of(problem, f"{head}\n{len(row)}\n{' '.join(map(str, row))}\n", 1, at)
    picture = problem.picture(question, problem.explain(question))
    return json.loads(json.dumps(picture)), question.answer


def rooms_in(frame):
    return dict(enumerate(frame["held"], frame["first"]))


def corridors(longest, most):
    dice = random.Random(1)
    for _ in range(60):
        rooms = tuple(dice.randint(0, most) for _ in range(dice.randint(1, longest)))
        yield rooms, dice.randint(1, len(rooms))


@pytest.mark.parametrize(("longest", "most"), [(4, 6), (20, 2)])
def test_each_switch_follows_the_statement(longest, most):
    for start, at in corridors(longest, most):
        picture, answer = drawn("coffee-break", start, at)
        rooms = start
        for frame in picture["frames"]:
            if frame["moves"]:
                room = frame["moves"][0][0]
                half = str(rooms[room - 1] // 2)
                assert frame["moves"] == [[room, room - 1, half], [room, room + 1, half]]
                assert {room - 1, room, room + 1} - {0, len(rooms) + 1} <= set(rooms_in(frame))
                rooms = oracles.switch_off(rooms, room - 1)
            assert frame["target"]["held"] == str(rooms[at - 1])
            assert all(held == str(rooms[i - 1]) for i, held in rooms_in(frame).items())
        assert rooms_in(frame)[at] == str(answer)
        assert longest > 4 or answer == oracles.coffee_break(start)[at - 1]


def test_a_side_settles_as_the_switches_would(monkeypatch):
    monkeypatch.setattr(coffee_break, "MAX_SWITCHES", -1)
    for rooms, at in corridors(16, 30):
        picture, answer = drawn("coffee-break", rooms, at)
        now = rooms
        for frame in picture["frames"]:
            for room, to, count in frame["moves"]:
                side, before = range(room) if to > room else range(to, len(now)), now[to - 1]
                while crowded := [i for i in side if now[i] > 1]:
                    now = oracles.switch_off(now, crowded[0])
                assert now[to - 1] - before == int(count)
            for room, held in rooms_in(frame).items():
                assert str(now[room - 1]) in held.split(" or ")
        assert rooms_in(frame)[at] == str(answer)
        assert all(held <= 1 for room, held in enumerate(now, 1) if room != at)


def multiset(*groups):
    held = Counter()
    for tile in (tile for group in groups for tile in group["tiles"]):
        value, _, copies = tile.partition("×")
        held[int(value)] += int(copies or 1)
    return held


def steps_of(row):
    """Returns what each step takes and makes, and checks that no element appears or is lost."""
    picture, answer = drawn("mexanization", row, len(row))
    start, *middle, end = (frame["groups"] for frame in picture["frames"])
    held, steps = multiset(*start), []
    assert held == Counter(row)
    for (chosen, rest), (new, same) in zip(middle[::2], middle[1::2], strict=True):
        assert (multiset(chosen, rest), rest) == (held, same)
        steps.append((multiset(chosen), multiset(new)))
        held = multiset(new, rest)
    assert held == multiset(*end) == {answer: 1}
    return steps, answer


def test_each_part_is_replaced_by_its_mex():
    for row in (row for size in range(1, 5) for row in product(range(4), repeat=size)):
        steps, answer = steps_of(row)
        assert all(taken and made == {oracles.mex(taken): 1} for taken, made in steps)
        assert answer == oracles.mexanization(row)[-1]


@pytest.mark.parametrize("row", [[0] * 300, [9] * 70 + [1, 2, 77], [0] * 5000 + [3, 5] * 40])
@pytest.mark.parametrize("ends", [1, 5])
def test_a_merged_step_can_be_played_out(monkeypatch, row, ends):
    monkeypatch.setattr(mexanization, "_ENDS", ends)
    for taken, made in steps_of(row)[0][:-1]:
        if set(made) == {0}:
            assert (taken[0], taken.total()) == (0, made[0])
            continue
        # Undoes the operations from the top: a v that was made took one each of 0 to v - 1.
        for value in range(max(made), 0, -1):
            copies = made[value] - taken[value]
            assert copies >= 0
            made.update(dict.fromkeys(range(value), copies))
        assert made[0] == taken[0]


def test_a_large_multiset_counts_what_it_hides():
    picture, _ = drawn("mexanization", list(range(100)), 100)
    [group] = picture["frames"][0]["groups"]
    assert group["tiles"] == [*map(str, range(12)), "… 84 more …", "96", "97", "98", "99"]


def test_the_gap_that_decides_the_answer_is_shown():
    row = [value for value in range(100) if value != 60]
    picture, answer = drawn("mexanization", row, len(row))
    [group] = picture["frames"][0]["groups"]
    at = group["gap"]["at"]
    assert (answer, group["gap"]["text"], group["tiles"][at - 1 : at + 1]) == (
        60,
        "no 60",
        ["59", "61"],
    )


def test_operations_that_are_not_all_listed_give_no_picture(monkeypatch):
    monkeypatch.setattr("answerkey.problems.mexanization.explanation.MAX_LISTED", 5)
    assert drawn("mexanization", list(range(9)), 9)[0] is None


@pytest.mark.parametrize(("most", "seconds"), [(1, 1), (1, 2), (2, 1), (3, 1), (9, 1)])
def test_the_timeline_follows_the_queue(most, seconds):
    dice, tick = random.Random(most), SECOND // 2
    for _ in range(12):
        ticks = sorted(dice.randint(1, 6) for _ in range(dice.randint(1, 16)))
        arrive = [time * tick for time in ticks]
        leave = [time * tick for time in oracles.rate_limiter(ticks, most, 2 * seconds)]
        at = dice.randint((len(ticks) + 1) // 2, len(ticks))
        picture, _ = drawn("rate-limiter", arrive, at, f"{most} / {seconds}")
        assert {at, max(at - most, 0)} - {0} <= {row["number"] for row in picture["rows"]}
        for frame in picture["frames"]:
            now, inside, _, waiting = map(int, re.findall(r"\d+", frame["status"]))
            request = int(re.search(r"(\d+) (finds|arrives|leaves at)", frame["caption"])[1])
            assert now in (arrive[request - 1], leave[request - 1])
            states = []
            for number, (arrives, leaves) in enumerate(zip(arrive[:at], leave, strict=False), 1):
                if (leaves, number) > (now, request):
                    states.append("to come" if (arrives, number) > (now, request) else "waiting")
                else:
                    states.append("in window" if leaves > now - seconds * SECOND else "gone")
            assert (inside, waiting) == (states.count("in window"), states.count("waiting"))
            assert inside <= most
            hidden = re.findall(r"waiting: (\d+)", " ".join(frame["hidden"]))
            assert waiting == frame["states"].count("waiting") + sum(map(int, hidden))
            named = set(map(int, re.findall(r"equest (\d+)", frame["caption"])))
            assert named <= {row["number"] for row in picture["rows"]}
            since, until = frame["window"]
            for row, state in zip(picture["rows"], frame["states"], strict=True):
                assert state == states[row["number"] - 1]
                assert state != "in window" or since <= row["span"][1] <= until
                assert state != "gone" or row["span"][1] <= since
        assert all(a["window"] <= b["window"] for a, b in pairwise(picture["frames"]))
        assert (request, now) == (at, leave[at - 1])


@pytest.mark.parametrize(
    ("name", "head", "make", "at"),
    [
        ("coffee-break", "1", lambda: [10**9] * 10**6, 500_000),
        ("coffee-break", "1", lambda: [10**9] * 10 + [0] * 30, 40),
        ("mexanization", "1", lambda: [0] * 200_000, 200_000),
        ("mexanization", "1", lambda: range(200_000), 200_000),
        ("mexanization", "1", lambda: range(200_000, 0, -1), 200_000),
        ("rate-limiter", "10000 / 1", lambda: [10**18] * 10**5, 10**5),
        ("rate-limiter", "1 / 10000", lambda: range(1, 10**5 + 1), 10**5),
    ],
)
def test_a_large_case_is_small_and_ends_in_the_answer(name, head, make, at):
    picture, answer = drawn(name, make(), at, head)
    assert len(json.dumps(picture)) < 100_000
    last = picture["frames"][-1]
    assert re.search(rf"\b{answer}\b", last.pop("caption"))
    assert re.search(rf"\b{answer}\b", json.dumps(last))


def test_a_problem_without_frames_has_no_picture():
    problem = replace(problems.load("coffee-break"), picture=None)
    found = steps(problem, {"input": "1 1 1", "at": 1}, Capacity(CONTEXT, "ApiMemorySize", ""))
    assert (found["picture"], bool(found["account"])) == (None, True)
