"""The tests of the rate limiter, small ones first. A window is Y seconds."""

from collections.abc import Callable, Iterable
from itertools import accumulate

from answerkey.problems.generators import Dice, Draft
from answerkey.problems.plan import LARGE, PlannedTest
from answerkey.problems.rate_limiter.format import FORMAT, REQUESTS, SECOND, SECONDS
from answerkey.problems.rate_limiter.generators import LATEST, bursts, near_turns

_FULL = FORMAT.count.high
_WIDEST, _SLOWEST = (REQUESTS.high, 1), (1, SECONDS.high)
_LONGEST = SECONDS.high * SECOND
_Rate = tuple[int, int]


def _test(name: str, reason: str, rate: _Rate, times: Iterable[int]) -> PlannedTest:
    row = list(times)
    return PlannedTest(name, reason, lambda _: (rate, [row.copy()]))


def _large(
    name: str, reason: str, rate: _Rate, times: Callable[[Dice], Iterable[int]]
) -> PlannedTest:
    return PlannedTest(name, reason, lambda dice: (rate, [sorted(times(dice))]), large=True)


def _shaped(
    name: str,
    reason: str,
    shape: Callable[[Dice, _Rate, int, int], Draft],
    rate: _Rate,
    size: int,
    start: int = 1,
) -> PlannedTest:
    return PlannedTest(
        name, reason, lambda dice: shape(dice, rate, size, start), large=size > LARGE
    )


def _ending_at_latest(steps: Iterable[int]) -> list[int]:
    times = list(accumulate(steps, initial=0))
    return [LATEST - times[-1] + time for time in times]


def _edges(window: int) -> list[int]:
    """Steps between requests: one window, 1 ns more and 1 ns less, each after a long pause."""
    return [step for extra in (0, 1, -1) for step in (3 * window, window + extra)]


TESTS = (
    _test("smallest", "the smallest input", (1, 1), [1]),
    _test("one-latest", "one request, at the latest time", _SLOWEST, [LATEST]),
    _test("early-start", "the first request does not wait for a window", _SLOWEST, [1, 2]),
    _test("fewer-than-x", "N is less than X, so nothing waits", _WIDEST, [1, 1, 5, SECOND]),
    _test("exactly-x", "N equals X, so nothing waits", (4, 1), [7] * 4),
    _test("one-more-than-x", "only the last request waits", (4, 1), [7] * 5),
    _test("equal-times", "equal times are separate requests", (3, 1), [5] * 10 + [6] * 4),
    _test(
        "window-edges",
        "requests one window apart, and 1 ns more or less",
        (1, 1),
        accumulate(_edges(SECOND), initial=1),
    ),
    _test(
        "across-a-second",
        "the window slides; it does not start again at each whole second",
        (2, 1),
        [SECOND - 2, SECOND - 1, SECOND, SECOND + 1, 2 * SECOND, 3 * SECOND - 1],
    ),
    _test(
        "late-in-the-window",
        "places come free one by one, not all at the end of the first request's window",
        (3, 1),
        [1] + [SECOND] * 2 + [SECOND + 1] * 4,
    ),
    _test(
        "no-saving-up",
        "a long pause earns no more than X places",
        (2, 1),
        [1] + [100 * SECOND] * 7 + [900 * SECOND] * 3,
    ),
    _test(
        "queue-outlasts-pause",
        "a request waits behind the queue, though the last one arrived long ago",
        (1, 2),
        [1] * 5 + [5 * SECOND, 11 * SECOND, 14 * SECOND + 1, 30 * SECOND],
    ),
    _test("two-digit-x", "X has two digits", (12, 1), range(1, 40)),
    _test("window-past-31-bits", "3 seconds do not fit in a signed 32 bits", (1, 3), [1, 2, 3]),
    _test("window-past-32-bits", "5 seconds do not fit in 32 bits", (1, 5), [1, 2, 6 * SECOND]),
    _test(
        "steps-of-32-bits",
        "long pauses that look short, or negative, when cut to 32 bits",
        (1, 1),
        accumulate([1, 2**31, 2**32, 2**32 + 1, 2**33 - 1, 2**40, 5, 2**59, 0]),
    ),
    _test(
        "every-length",
        "times with every number of digits, and with zeros inside",
        (2, 1),
        (min(10**power + extra, LATEST) for power in range(1, 19) for extra in (-1, 0, 1)),
    ),
    _test("past-53-bits", "times that a double cannot hold", (3, 1), range(2**53 - 3, 2**53 + 9)),
    _test(
        "latest-edges",
        "requests one window apart, and 1 ns more or less, near 10¹⁸",
        (1, 1),
        _ending_at_latest(_edges(SECOND)),
    ),
    _test(
        "longest-edges",
        "the longest window, and 1 ns more or less, near 10¹⁸",
        _SLOWEST,
        _ending_at_latest(_edges(_LONGEST)),
    ),
    _test("past-the-latest", "answers may be later than 10¹⁸", (2, 1), [LATEST] * 7),
    _test(
        "first-and-last",
        "the longest pause; slow if the clock moves in steps",
        (1, 1),
        [1, 1, LATEST - 1, LATEST],
    ),
    _shaped("turns-of-two", "arrivals within 1 ns of their turn", near_turns, (2, 1), 300),
    _shaped("turns-of-seven", "X does not divide a second", near_turns, (7, 1), 500, 10**17),
    _shaped("three-digit-x", "X is past 8 bits, with near ties", near_turns, (257, 1), 3000),
    _shaped("three-digit-y", "Y is past 8 bits, with near ties", near_turns, (1, 300), 1000),
    _shaped(
        "four-digit-y", "near ties at large times", near_turns, (1, 9999), 2000, LATEST * 9 // 10
    ),
    _shaped("short-bursts", "the queue fills and empties often", bursts, (3, 1), 2000),
    _shaped("slow-bursts", "the same with a long window", bursts, (1, 60), 2000, 10**15),
    _shaped("four-digit-x", "bursts of thousands", bursts, (1025, 1), LARGE, LATEST // 2),
    _large(
        "widest-plus-one",
        "X = 10⁴, and only the last request waits",
        _WIDEST,
        lambda _: range(1, REQUESTS.high + 2),
    ),
    _shaped("full-turns", "N = 10⁵ with near ties", near_turns, (5, 1), _FULL, LATEST - 10**14),
    _shaped("full-wide-turns", "X = 10⁴ with near ties", near_turns, _WIDEST, _FULL, 10**17),
    _shaped("full-bursts", "N = 10⁵ in bursts, with X = 9,999", bursts, (9999, 1), _FULL),
    _large(
        "full-idle",
        "N = 10⁵ over the whole range, so few requests wait",
        (1, 19),
        lambda dice: dice.row(_FULL, 1, LATEST),
    ),
    _large(
        "full-last-waits",
        "N = 10⁵, and only the last request waits, for 1 ns",
        (1, 1),
        lambda _: _ending_at_latest([SECOND] * (_FULL - 2) + [SECOND - 1]),
    ),
    _large(
        "full-first-delays",
        "N = 10⁵, and the first request delays every other one by 1 ns",
        _SLOWEST,
        lambda _: [2, *range(_LONGEST + 1, _FULL * _LONGEST, _LONGEST)],
    ),
    _large(
        "full-wide-window",
        "X = 10⁴ and nearly used up; slow if each request looks through the window",
        _WIDEST,
        lambda dice: dice.row(_FULL, LATEST - 10 * SECOND, LATEST),
    ),
    _large("full-wide-queue", "X = 10⁴, and all arrive at time 1", _WIDEST, lambda _: [1] * _FULL),
    _large(
        "full-long-queue",
        "the longest queue; slow if each request looks through it",
        (1, 1),
        lambda dice: dice.row(_FULL, 1, SECOND),
    ),
    _large(
        "full-largest",
        "the largest input and answers, which come close to 2·10¹⁸",
        _SLOWEST,
        lambda _: [LATEST] * _FULL,
    ),
)
