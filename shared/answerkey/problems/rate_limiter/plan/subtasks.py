"""Tests within each subtask's limits, so that a small one is no easier to pass by luck."""

from collections.abc import Iterator
from itertools import accumulate

from answerkey.problems.generators import Dice, Draft
from answerkey.problems.plan import LARGE, PlannedTest
from answerkey.problems.rate_limiter.format import FORMAT, SECOND, SUBTASKS
from answerkey.problems.rate_limiter.generators import bursts, near_turns
from answerkey.problems.rate_limiter.plan.parts import backlogs, listed, shaped
from answerkey.text.format import Format


def _subtask_tests(name: str, form: Format) -> Iterator[PlannedTest]:
    size, latest, capacity = form.count.high, form.value.high, form.parameters[0].high
    widest, uneven = (capacity, 1), (capacity * 7 // 10 or 1, 1)
    late = latest - 10 * size * SECOND // capacity - 10 * SECOND

    def backlog(_: Dice) -> Draft:
        times = backlogs(widest, [(size // capacity - 2, -1)])
        return widest, [times + [times[-1] + 2 * SECOND] * (size - len(times))]

    yield shaped(f"{name}-turns", "near ties, at the latest times", near_turns, widest, size, late)
    yield shaped(f"{name}-bursts", "the queue fills and empties", bursts, uneven, size)
    reason = "the longest queue, a request just before it ends, and a burst after it"
    yield PlannedTest(f"{name}-backlog", reason, backlog, large=size > LARGE)


_PAUSES = [2**32 + 1, 0, 2**31, 1000 << 32, 0, 0, 1, 2**40, SECOND - 1, 2**49, 5, 0]
TESTS = (
    *(
        test
        for number, subtask in enumerate(SUBTASKS[:-1], 1)
        for test in _subtask_tests(f"subtask-{number}", subtask.narrow(FORMAT))
    ),
    listed(
        "subtask-1-pauses",
        "long pauses that look short when cut to 32 bits, up to the latest time",
        (1, 1),
        [*accumulate(_PAUSES, initial=1), *[SUBTASKS[0].at_most["time"]] * 2],
    ),
    shaped("subtask-1-early-turns", "near ties from time 1", near_turns, (1, 1), 100),
    shaped("subtask-2-short-turns", "near ties with X = 3", near_turns, (3, 1), 100, 10**12),
    listed("subtask-2-few", "N is less than X, so nothing waits", (10, 1), [3, 3, 4]),
)
