"""Tests at each bound of the input, and against common mistakes. A window is Y seconds."""

from collections.abc import Iterable
from itertools import accumulate

from answerkey.problems.plan import LARGE
from answerkey.problems.rate_limiter.format import REQUESTS, SECOND, SECONDS
from answerkey.problems.rate_limiter.generators import LATEST, bursts, near_turns
from answerkey.problems.rate_limiter.plan.parts import FULL, SLOWEST, WIDEST, large, listed, shaped

_LONGEST = SECONDS.high * SECOND


def _ending_at_latest(steps: Iterable[int]) -> list[int]:
    times = list(accumulate(steps, initial=0))
    return [LATEST - times[-1] + time for time in times]


def _edges(window: int) -> list[int]:
    """Returns steps of one window, 1 ns more and 1 ns less, each after a long pause."""
    return [step for extra in (0, 1, -1) for step in (3 * window, window + extra)]


TESTS = (
    listed("smallest", "the smallest input", (1, 1), [1]),
    listed("one-latest", "one request, at the latest time", SLOWEST, [LATEST]),
    listed("early-start", "the first request does not wait for a window", SLOWEST, [1, 2]),
    listed("fewer-than-x", "N is less than X, so nothing waits", WIDEST, [1, 1, 5, SECOND]),
    listed("exactly-x", "N equals X, so nothing waits", (4, 1), [7] * 4),
    listed("one-more-than-x", "only the last request waits", (4, 1), [7] * 5),
    listed("equal-times", "equal times are separate requests", (3, 1), [5] * 10 + [6] * 4),
    listed(
        "window-edges",
        "requests one window apart, and 1 ns more or less",
        (1, 1),
        accumulate(_edges(SECOND), initial=1),
    ),
    listed(
        "across-a-second",
        "the window slides; it does not start again at each whole second",
        (2, 1),
        [SECOND - 2, SECOND - 1, SECOND, SECOND + 1, 2 * SECOND, 3 * SECOND - 1],
    ),
    listed(
        "late-in-the-window",
        "places come free one by one, not all at the end of the first request's window",
        (3, 1),
        [1] + [SECOND] * 2 + [SECOND + 1] * 4,
    ),
    listed(
        "no-saving-up",
        "a long pause earns no more than X places",
        (2, 1),
        [1] + [100 * SECOND] * 7 + [900 * SECOND] * 3,
    ),
    listed(
        "queue-outlasts-pause",
        "a request waits behind the queue, though the last one arrived long ago",
        (1, 2),
        [1] * 5 + [5 * SECOND, 11 * SECOND, 14 * SECOND + 1, 30 * SECOND],
    ),
    listed("two-digit-x", "X has two digits", (12, 1), range(1, 40)),
    listed("window-past-31-bits", "3 seconds do not fit in a signed 32 bits", (1, 3), [1, 2, 3]),
    listed("window-past-32-bits", "5 seconds do not fit in 32 bits", (1, 5), [1, 2, 6 * SECOND]),
    listed(
        "steps-of-32-bits",
        "long pauses that look short, or negative, when cut to 32 bits",
        (1, 1),
        accumulate([1, 2**31, 2**32, 2**32 + 1, 2**33 - 1, 2**40, 5, 2**59, 0]),
    ),
    listed(
        "every-length",
        "times with every number of digits, and with zeros inside",
        (2, 1),
        (min(10**power + extra, LATEST) for power in range(1, 19) for extra in (-1, 0, 1)),
    ),
    listed("past-53-bits", "times that a double cannot hold", (3, 1), range(2**53 - 3, 2**53 + 9)),
    listed(
        "latest-edges",
        "requests one window apart, and 1 ns more or less, near 10¹⁸",
        (1, 1),
        _ending_at_latest(_edges(SECOND)),
    ),
    listed(
        "longest-edges",
        "the longest window, and 1 ns more or less, near 10¹⁸",
        SLOWEST,
        _ending_at_latest(_edges(_LONGEST)),
    ),
    listed("past-the-latest", "answers may be later than 10¹⁸", (2, 1), [LATEST] * 7),
    listed(
        "first-and-last",
        "the longest pause; slow if the clock moves in steps",
        (1, 1),
        [1, 1, LATEST - 1, LATEST],
    ),
    shaped("turns-of-two", "arrivals within 1 ns of their turn", near_turns, (2, 1), 300),
    shaped("turns-of-seven", "X does not divide a second", near_turns, (7, 1), 500, 10**17),
    shaped("three-digit-x", "X is past 8 bits, with near ties", near_turns, (257, 1), 3000),
    shaped("three-digit-y", "Y is past 8 bits, with near ties", near_turns, (1, 300), 1000),
    shaped(
        "four-digit-y", "near ties at large times", near_turns, (1, 9999), 2000, LATEST * 9 // 10
    ),
    shaped("short-bursts", "the queue fills and empties often", bursts, (3, 1), 2000),
    shaped("slow-bursts", "the same with a long window", bursts, (1, 60), 2000, 10**15),
    shaped("four-digit-x", "bursts of thousands", bursts, (1025, 1), LARGE, LATEST // 2),
    large(
        "widest-plus-one",
        "X = 10⁴, and only the last request waits",
        WIDEST,
        lambda _: range(1, REQUESTS.high + 2),
    ),
    shaped("full-turns", "N = 10⁵ with near ties", near_turns, (5, 1), FULL, LATEST - 10**14),
    shaped("full-wide-turns", "X = 10⁴ with near ties", near_turns, WIDEST, FULL, 10**17),
    shaped("full-bursts", "N = 10⁵ in bursts, with X = 9,999", bursts, (9999, 1), FULL),
    large(
        "full-idle",
        "N = 10⁵ over the whole range, so few requests wait",
        (1, 19),
        lambda dice: dice.row(FULL, 1, LATEST),
    ),
    large(
        "full-last-waits",
        "N = 10⁵, and only the last request waits, for 1 ns",
        (1, 1),
        lambda _: _ending_at_latest([SECOND] * (FULL - 2) + [SECOND - 1]),
    ),
    large(
        "full-first-delays",
        "N = 10⁵, and the first request delays every other one by 1 ns",
        SLOWEST,
        lambda _: [2, *range(_LONGEST + 1, FULL * _LONGEST, _LONGEST)],
    ),
    large(
        "full-wide-window",
        "X = 10⁴ and nearly used up; slow if each request looks through the window",
        WIDEST,
        lambda dice: dice.row(FULL, LATEST - 10 * SECOND, LATEST),
    ),
    large("full-wide-queue", "X = 10⁴, and all arrive at time 1", WIDEST, lambda _: [1] * FULL),
    large(
        "full-long-queue",
        "the longest queue; slow if each request looks through it",
        (1, 1),
        lambda dice: dice.row(FULL, 1, SECOND),
    ),
    large(
        "full-largest",
        "the largest input and answers, which come close to 2·10¹⁸",
        SLOWEST,
        lambda _: [LATEST] * FULL,
    ),
)
