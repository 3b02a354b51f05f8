"""The plans take each quantity that a solution derives to its extreme, and across each width.

The quantities are worked out here by plain methods, which share nothing with the plans.
"""

from collections import Counter, defaultdict
from itertools import pairwise

import pytest

from answerkey import problems
from answerkey.operations.plan import make_test, plan_of, subtasks_of, write_test
from answerkey.operations.solve import solve_row
from tests.support.marks import AT_FULL_SIZE


def measure_rate_limiter(rate, times, answers):
    waits = [leaves - arrives for arrives, leaves in zip(times, answers, strict=True)]
    pauses = [later - earlier for earlier, later in pairwise(times)]
    turns = [leaves + rate[1] * 10**9 for leaves in answers]
    yield "answer", answers
    yield "wait", waits
    yield "pause", pauses
    yield "pause in ms", (pause // 10**6 for pause in pauses)
    yield "pause within a backlog", (p for p, wait in zip(pauses, waits[1:], strict=True) if wait)
    yield "idle time", (time - turn for time, turn in zip(times[rate[0] :], turns, strict=False))
    gone = 0
    queue = []
    for index, time in enumerate(times):
        while gone <= index and answers[gone] <= time:
            gone += 1
        queue.append(index + 1 - gone)
    yield "queue", queue


def measure_coffee_break(_, rooms, answers):
    yield "answer", answers
    yield "sum", [sum(rooms)]
    yield "moment", [sum(room * count for room, count in enumerate(rooms, 1))]
    gaps = []
    flow = 0
    seen = defaultdict(set)
    for room, count in enumerate(rooms, 1):
        gaps.append(room)
        waiting, flow = count + flow, 0
        seen["pile"].add(waiting)
        seen["gaps"].add(len(gaps))
        while gaps and waiting > (distance := room - gaps[-1]):
            seen["distance to a gap"].add(distance)
            waiting, flow = waiting - distance - 1, flow + room - gaps.pop()
        if not gaps:
            seen["dividend"].add(waiting)
            rounds, waiting = divmod(waiting, room + 1)
            seen["rounds"].add(rounds)
            seen["remainder"].add(waiting)
            flow += rounds * room
            gaps = [0] if waiting else []
        if gaps:
            gaps[-1] += waiting
        flow += waiting
        seen["flow"].add(flow)
    yield from seen.items()


def measure_mexanization(_, values, answers):
    """Measures only the feasibility check of the case's last answer."""
    yield "answer", answers
    yield "jump", (later - earlier for earlier, later in pairwise(answers[1:]))
    counts = Counter(values)
    need = 1
    needs = {}
    short = []
    for value in range(answers[-1] - 1 if len(values) > 1 else 0, 0, -1):
        needs[value] = need
        if counts[value] < need:
            short.append(value)
        need += max(need - counts[value], 0)
    yield "need", needs.values()
    yield "count that just suffices", (n for value, n in needs.items() if counts[value] == n)
    yield "zeros", [need]
    yield "shortfalls", [len(short)]
    yield "value that is made", short


# For each quantity: the widths that it must hit exactly, and the least that its largest may be.
WANTED = {
    "rate-limiter": {
        "answer": ((8, 16, 31, 32, 53), 1_999_990 * 10**12),
        "wait": ((8, 16, 31, 32, 53), 99_999 * 10**13),
        "pause": ((8, 16, 31, 32, 53), 10**18 - 2),
        "pause in ms": ((8, 16, 31, 32), 10**12 - 1),
        "pause within a backlog": ((), 99_990 * 10**13),
        "idle time": ((8, 16, 31, 32, 53), 10**18 - 10**10),
        "queue": ((8, 16), 99_999),
    },
    "coffee-break": {
        "answer": ((8, 16, 31, 32), 5 * 10**14),
        "sum": ((8, 16, 31, 32), 10**15),
        "moment": ((31, 32, 53, 63, 64), 5 * 10**20),
        "pile": ((8, 16, 31, 32), 5 * 10**14),
        "flow": ((8, 16, 31, 32), 499_999 * 10**9),
        "dividend": ((8, 16, 31, 32), 5 * 10**14),
        "rounds": ((8, 16), 5 * 10**8 - 1),
        "remainder": ((8, 16), 10**6),
        "gaps": ((8, 16), 10**6),
        "distance to a gap": ((8, 16), 999_000),
    },
    "mexanization": {
        "answer": ((8, 16), 200_000),
        "jump": ((8, 16), 199_980),
        "need": ((8, 16), 99_990),
        "count that just suffices": ((8, 16), 66_000),
        "zeros": ((8, 16), 199_992),
        "shortfalls": ((8,), 630),
        "value that is made": ((8, 16), 10**5),
    },
}
MEASURES = {
    "rate-limiter": measure_rate_limiter,
    "coffee-break": measure_coffee_break,
    "mexanization": measure_mexanization,
}


@pytest.mark.parametrize("name", AT_FULL_SIZE)
def test_the_plan_reaches_what_is_derived(name):
    problem, wanted = problems.load(name), WANTED[name]
    unmet = {quantity: {2**width for width in wanted[quantity][0]} for quantity in wanted}
    largest = dict.fromkeys(wanted, 0)
    for test in plan_of(problem):
        parameters, rows = make_test(problem, test)
        for row in rows:
            for quantity, values in MEASURES[name](
                parameters, row, solve_row(problem, parameters, row)
            ):
                seen = {0, *values}
                unmet[quantity] = {power for power in unmet[quantity] if power not in seen}
                largest[quantity] = max(largest[quantity], *seen)
    assert {quantity: powers for quantity, powers in unmet.items() if powers} == {}
    assert {q: peak for q, peak in largest.items() if peak < wanted[q][1]} == {}


@pytest.mark.parametrize(
    ("name", "number", "least"),
    [
        ("mexanization", 2, {"jump": 92, "zeros": 64, "shortfalls": 12, "value that is made": 50}),
        (
            "mexanization",
            3,
            {"jump": 3987, "need": 1300, "shortfalls": 87, "value that is made": 2000},
        ),
        ("coffee-break", 2, {"sum": 1000, "gaps": 9, "distance to a gap": 8}),
        ("coffee-break", 3, {"sum": 6000, "gaps": 2000, "distance to a gap": 1500}),
        (
            "rate-limiter",
            1,
            {"queue": 99, "pause": 5 * 10**14, "pause within a backlog": 97 * 10**9},
        ),
        ("rate-limiter", 2, {"queue": 99, "pause": 5 * 10**14}),
    ],
)
def test_a_small_subtask_reaches_its_own_extremes(name, number, least):
    problem, largest = problems.load(name), Counter()
    for test in plan_of(problem):
        if test.large or number not in subtasks_of(problem, write_test(problem, test)):
            continue
        parameters, rows = make_test(problem, test)
        for row in rows:
            for quantity, values in MEASURES[name](
                parameters, row, solve_row(problem, parameters, row)
            ):
                largest[quantity] = max([largest[quantity], *values])
    assert {q: largest[q] for q in least if largest[q] < least[q]} == {}


@pytest.mark.parametrize(
    ("name", "parameters", "row", "at", "answer"),
    [
        ("coffee-break", (), [2**29] * 8, 0, 2415919101),
        ("mexanization", (), [*range(30), *range(31, 200_000), 30], -1, 200_000),
        ("rate-limiter", (1, 10**4), [1] * 12 + [10**14 + 2], -1, 120000000000001),
    ],
    ids=["sum", "jump", "backlog"],
)
def test_the_answer_at_an_extreme(name, parameters, row, at, answer):
    assert solve_row(problems.load(name), parameters, row)[at] == answer
