"""The rate limiter: Yandex CodeRun 587."""

from answerkey import buffers
from answerkey.algorithms.rate_limiter import first_out_of_order, release
from answerkey.problems import Problem, explanation_in
from answerkey.problems.plan import PlannedTest
from answerkey.problems.rate_limiter.format import FORMAT, SECOND
from answerkey.problems.rate_limiter.generators import GENERATORS
from answerkey.problems.rate_limiter.statement import STATEMENTS
from answerkey.text.reader import Input


def answer(given: Input) -> memoryview:
    times = given.values
    if (index := first_out_of_order(times)) >= 0:
        raise given.refusal(
            index,
            f"time {index + 1} is earlier than time {index} "
            f"({times[index]} after {times[index - 1]}): sort the times",
        )
    # X and Y may be of any size, and the kernel takes 64 bits.
    capacity, window = min(given.parameters[0], len(times)), given.parameters[1] * SECOND
    released = buffers.scratch(8 * len(times)).cast("q")
    index = release(times, capacity, min(window, buffers.LARGEST), released)
    if window > buffers.LARGEST and capacity < len(times):
        index = capacity
    if index >= 0:
        reason = f"request {index + 1} would leave past the limit of 2^63 - 1 nanoseconds"
        raise given.refusal(index, f"{reason}: count the times from a later start, or lower Y")
    return released


def _plan() -> tuple[PlannedTest, ...]:
    from answerkey.problems.rate_limiter.plan import TESTS  # solving starts without it

    return TESTS


PROBLEM = Problem(
    name="rate-limiter",
    summary=(
        "Requests wait in a queue, and at most X leave in any Y seconds. "
        "Given when each arrives, in nanoseconds, print when it leaves."
    ),
    source="Yandex CodeRun 587",
    format=FORMAT,
    samples=(
        (
            "1 / 1\n3\n10 20 30\n",
            "10 1000000010 2000000010\n",
        ),
        (
            "5 / 1\n10\n10000 10001 100000 100001 1000000 1000001 1000002 1000003 1000004 "
            "123123000000\n",
            "10000 10001 100000 100001 1000000 1000010000 1000010001 1000100000 1000100001 "
            "123123000000\n",
        ),
        (
            "1 / 19\n3\n1 12 1994\n",
            "1 19000000001 38000000001\n",
        ),
    ),
    answer=answer,
    explain=explanation_in(__name__),
    shapes=GENERATORS,
    time_limit=1,
    memory_limit=64,
    statements=STATEMENTS,
    plan=_plan,
)
