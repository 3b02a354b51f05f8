"""Each explanation is replayed by the statement's rules alone."""

import random
from collections import Counter
from itertools import product

import pytest

from answerkey import problems
from answerkey.operations.explain import explain
from answerkey.problems.coffee_break import explanation as coffee_break
from answerkey.problems.mexanization import explanation as mexanization
from tests.support import oracles
from tests.support.files import cases


def facts_of(problem, data, at, case=1):
    explanation = explain(problems.load(problem), data, case, at)
    assert 2 < len(list(explanation.account())) < 70
    return explanation.facts


def random_rows(most):
    rng = random.Random(1)
    return [
        [rng.randint(0, rng.choice(most)) for _ in range(rng.randint(1, 20))] for _ in range(30)
    ]


def test_switches_gather_the_answer():
    for row in [*product(range(4), repeat=3), *random_rows([3, 100]), [10**9] * 6]:
        for at in {1, len(row) // 2 + 1, len(row)}:
            facts = facts_of("coffee-break", cases([7], row), at, case=2)
            rooms, came = row, Counter()
            for room in facts["switches"]:
                before, rooms = rooms, oracles.switch_off(rooms, room - 1)
                came["from_left" if room < at else "from_right"] += rooms[at - 1] - before[at - 1]
            assert (rooms[at - 1], row[at - 1]) == (
                int(facts["answer"]),
                int(facts["already_there"]),
            )
            assert all(came[side] == int(facts[side]) for side in ("from_left", "from_right"))
            assert max([*rooms[: at - 1], *rooms[at:]], default=0) <= 1


def test_operations_leave_the_answer_alone():
    for row in [*product(range(5), repeat=4), *random_rows([2, 6, 30]), [2**63 - 1, 2**63 - 1]]:
        for at in {1, len(row) // 2 + 1, len(row)}:
            facts, held = facts_of("mexanization", cases(row), at), list(row[:at])
            for operation in facts["operations"]:
                removed = list(map(int, operation["remove"]))
                assert removed
                assert oracles.mex(removed) == operation["add"]
                for _ in range(operation["times"]):
                    for value in removed:
                        held.remove(value)
                    held.append(operation["add"])
            assert held == [int(facts["answer"])]
            denial = facts["next"]
            assert int(denial["takes_at_least"]) > at == denial["elements"]
            assert all(
                s["needed"] > s["held"] == row[:at].count(s["value"]) for s in denial["shortfalls"]
            )


def test_the_blocker_is_one_window_ahead():
    given = b"2 / 1\n5\n0 5 7 1000000005 9000000000\n"
    found = [facts_of("rate-limiter", given, at) for at in range(1, 6)]
    assert [facts["blocked_by"] for facts in found] == [None, None, 1, None, None]
    assert [facts["wait_ns"] for facts in found] == ["0", "0", "999999993", "0", "0"]
    assert found[2]["arrives_ns"] == "7"


@pytest.mark.parametrize(
    ("problem", "module", "cap", "row", "size"),
    [
        (
            "coffee-break",
            coffee_break,
            "MAX_SWITCHES",
            [99] * 5,
            lambda facts: len(facts["switches"]),
        ),
        (
            "mexanization",
            mexanization,
            "MAX_LISTED",
            [9] * 9,
            lambda facts: sum(len(o["remove"]) for o in facts["operations"]),
        ),
    ],
)
def test_a_list_is_whole_up_to_its_cap(monkeypatch, problem, module, cap, row, size):
    whole = facts_of(problem, cases(row), len(row))
    monkeypatch.setattr(module, cap, size(whole))
    assert facts_of(problem, cases(row), len(row)) == whole
    monkeypatch.setattr(module, cap, size(whole) - 1)
    cut = facts_of(problem, cases(row), len(row))
    assert (whole["truncated"], cut["truncated"], cut["answer"]) == (False, True, whole["answer"])


def test_endless_moves_still_get_a_summary():
    assert facts_of("coffee-break", cases([10**9] * 2000), 1)["truncated"]
