"""The parts from which the plan is built. A request's *turn* is when the limit lets it leave."""

from collections.abc import Callable, Iterable

from answerkey.problems.generators import Dice, Draft
from answerkey.problems.plan import LARGE, PlannedTest
from answerkey.problems.rate_limiter.format import FORMAT, REQUESTS, SECOND, SECONDS

FULL = FORMAT.count.high
WIDEST, SLOWEST = (REQUESTS.high, 1), (1, SECONDS.high)
RateParameters = tuple[int, int]


def listed(name: str, reason: str, rate: RateParameters, times: Iterable[int]) -> PlannedTest:
    row = sorted(times)
    return PlannedTest(name, reason, lambda _: (rate, [row.copy()]))


def large(
    name: str, reason: str, rate: RateParameters, times: Callable[[Dice], Iterable[int]]
) -> PlannedTest:
    return PlannedTest(name, reason, lambda dice: (rate, [sorted(times(dice))]), large=True)


def shaped(
    name: str,
    reason: str,
    shape: Callable[[Dice, RateParameters, int, int], Draft],
    rate: RateParameters,
    size: int,
    start: int = 1,
) -> PlannedTest:
    return PlannedTest(
        name, reason, lambda dice: shape(dice, rate, size, start), large=size > LARGE
    )


def backlogs(rate: RateParameters, bursts: Iterable[tuple[int, int]]) -> list[int]:
    """Returns the times for bursts of `(windows, late)`.

    Each burst fills that many windows. One more request follows, `late` ns after its turn, or
    before its turn if `late` is negative. The queue is empty again before the next burst.
    """
    capacity, window = rate[0], rate[1] * SECOND
    now, times = 1, []
    for windows, late in bursts:
        turn = now + windows * window
        times += [now] * (windows * capacity) + [turn + late]
        now = turn + max(late, 0) + window + 1
    return times
