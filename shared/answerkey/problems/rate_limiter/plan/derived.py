"""Takes what a solution derives to its extremes: pauses, waits, the backlog and the answers."""

from collections.abc import Iterable, Iterator
from itertools import product

from answerkey.problems.generators import Dice
from answerkey.problems.plan import edges
from answerkey.problems.rate_limiter.format import SECOND, SECONDS
from answerkey.problems.rate_limiter.generators import LATEST, near_turns
from answerkey.problems.rate_limiter.plan.parts import (
    FULL,
    SLOWEST,
    WIDEST,
    RateParameters,
    backlogs,
    large,
    listed,
    shaped,
)

_LONGEST = SECONDS.high * SECOND
# A solution may count in nanoseconds, microseconds, milliseconds or seconds.
_SPANS = sorted(
    {edge * unit for unit in (1, 10**3, 10**6, SECOND) for edge in edges(2 * 10**16 // unit)}
)
_ROUND = sorted({digit * 10**power for power in range(1, 18) for digit in (1, 2, 5, 9)} | {LATEST})


def _after_pauses(rate: RateParameters, spans: Iterable[int], windows: int = 0) -> Iterator[int]:
    """Yields bursts that each fill a window, with `windows` windows plus a span between them."""
    now = 1
    for span in spans:
        yield from [now] * rate[0]
        now += windows * rate[1] * SECOND + span
    yield now


def _leaving_at(moments: list[int]) -> Iterator[int]:
    """Yields times for X = 3 at which three requests wait, to leave within 1 ns of each moment."""
    for moment in moments:
        yield from (moment - SECOND + step for step in (-1, 0, 1, 1, 1, 1))


def _lone_requests(_: Dice) -> list[int]:
    """Returns requests that find the queue empty, with a burst after each power of two of them."""
    bursts = {count: size for size, count in enumerate(edges(2**16 + 1), 2)}
    return [3 * SECOND * n for n in range(1, FULL - 1000) for _ in range(bursts.get(n, 1))]


def _paced(capacity: int, size: int, extra: int) -> list[int]:
    return [1 + index * (SECOND // capacity + extra) for index in range(size)]


TESTS = (
    listed(
        "round-times",
        "times at powers of two and ten and at whole seconds, where nothing waits",
        WIDEST,
        (min(time + step, LATEST) for time, step in product(_SPANS + _ROUND, (-1, 0, 1))),
    ),
    listed(
        "round-answers",
        "requests that wait, and leave at powers of two and ten",
        (3, 1),
        _leaving_at([2**31, 2**33, 2**53, *_ROUND[_ROUND.index(10**11) :]]),
    ),
    listed(
        "answers-at-32-bits",
        "requests that wait, and leave at 2³² ns",
        (3, 1),
        _leaving_at([2**32]),
    ),
    listed(
        "pauses-that-wrap",
        "pauses that wrap when counted in ns, µs, ms or s",
        (2, 1),
        _after_pauses((2, 1), _SPANS),
    ),
    listed(
        "idle-times-that-wrap",
        "the same spans, from a request's turn to its arrival",
        SLOWEST,
        _after_pauses(SLOWEST, _SPANS, windows=1),
    ),
    listed(
        "products-that-wrap",
        "pauses that wrap at 63 or 64 bits when multiplied by X",
        (1000, 1),
        _after_pauses((1000, 1), (times * 2**63 // 1000 + 1 for times in (1, 2, 3, 4))),
    ),
    listed(
        "waits-that-wrap",
        "waits of the same spans, each after a pause that the backlog outlasts",
        SLOWEST,
        backlogs(SLOWEST, ((span // _LONGEST + 1, -span) for span in _SPANS if span <= 2**53 + 1)),
    ),
    listed(
        "pause-within-backlog",
        "a pause of many windows, which the backlog outlasts by 1 ns, or fails to",
        SLOWEST,
        backlogs(SLOWEST, product((2, 3, 12, 33, 127, 128, 255, 256, 1000), (-1, 0, 1))),
    ),
    listed("just-too-fast", "an even pace that gains 1 ns in a window", (3, 1), _paced(3, 99, 0)),
    listed("just-slow-enough", "an even pace at which none waits", (7, 1), _paced(7, 99, 1)),
    shaped("x-of-8-bits", "X is 256, with near ties", near_turns, (256, 1), 2000),
    shaped("y-of-8-bits", "Y is 256, with near ties", near_turns, (1, 256), 300),
    listed(
        "one-out-of-step",
        "an even pace but for one request in the middle, which delays all after it",
        (1, 1),
        (time + 1 if index == 5003 else time for index, time in enumerate(_paced(1, 10_000, 0))),
    ),
    large(
        "full-too-fast",
        "an even pace that gains 10 ns in each window of 9,999",
        (9999, 1),
        lambda _: _paced(9999, FULL, 0),
    ),
    large(
        "backlog-outlasts",
        "the longest backlog, and a pause that ends 1 ns before it does",
        SLOWEST,
        lambda _: backlogs(SLOWEST, [(FULL - 9, -1), (1, 1), (2, -1)]),
    ),
    large(
        "backlog-ends",
        "the longest backlog, and a pause that ends 1 ns after it does",
        SLOWEST,
        lambda _: backlogs(SLOWEST, [(FULL - 9, 1), (1, -1), (2, 1)]),
    ),
    large(
        "backlogs-of-every-size",
        "backlogs that double, each outlasting a pause by 1 ns, and then ending 1 ns before one",
        SLOWEST,
        lambda _: backlogs(SLOWEST, product((2**power for power in range(15)), (-1, 1))),
    ),
    large(
        "queue-of-16-bits",
        "exactly 2¹⁶ requests come at once, and one more when nearly all have left",
        (256, 1),
        lambda _: backlogs((256, 1), [(256, -1), (128, -1), (1, -1)]),
    ),
    large(
        "most-backlogs",
        "the queue forms and empties 50,000 times",
        (1, 3),
        lambda dice: backlogs((1, 3), ((1, -wait) for wait in dice.row(FULL // 2, 1, 3 * SECOND))),
    ),
    large("most-pauses", "a burst after exactly 2⁸ or 2¹⁶ pauses", (20, 1), _lone_requests),
    large(
        "longest-idle-input",
        "the most digits that an input can have while its last times still matter",
        WIDEST,
        lambda dice: (
            dice.row(FULL - WIDEST[0], LATEST // 2, LATEST - 10**10) + [LATEST] * WIDEST[0]
        ),
    ),
)
