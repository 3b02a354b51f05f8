"""The inputs for a student to try. An input holds one case, so each aims at many mistakes."""

from answerkey.problems.generators import Dice, Draft
from answerkey.problems.ladder import Ladder, Rung
from answerkey.problems.rate_limiter.format import FORMAT, REQUESTS, SECOND, SECONDS
from answerkey.problems.rate_limiter.generators import LATEST, bursts, near_turns

_TENTH, _FULL = SECOND // 10, FORMAT.count.high


def _queue(_: Dice) -> Draft:
    """Tests a chain of waits, arriving 1 ns early, a half-free window and a wait past 2^31 ns."""
    tenths = [1, 2, 2, 3, 13, 22, 50, 55, 61, 62, *[90] * 7]
    return (2, 1), [[tenth * _TENTH - (1 if tenth == 22 else 0) for tenth in tenths]]


def _long_window(_: Dice) -> Draft:
    """Tests a window that is past 32 bits, with arrivals 1 ns early, on time and 1 ns late."""
    window = 5 * SECOND
    return (1, 5), [[1, window, 2 * window + 1, 3 * window + 2, 3 * window + 2, 9 * window]]


def _latest(_: Dice) -> Draft:
    """Tests odd times that a double cannot hold, the longest window, and answers past 10^18."""
    times = [2**31, 2**31 + 2**32, 2**53 + 1, 2**53 + 3, LATEST - 1, LATEST, LATEST]
    return (1, SECONDS.high), [times]


def _backlog(_: Dice) -> Draft:
    """Tests the longest queue, which outlasts a long pause, and ends near the largest answer."""
    pause = _FULL // 4 * SECONDS.high * SECOND
    return (1, SECONDS.high), [[LATEST - pause] * (_FULL // 2) + [LATEST] * (_FULL // 2)]


LADDER: Ladder = {
    Rung.SMALL: [_queue, _long_window],
    Rung.VALUES: [_latest, lambda _: ((REQUESTS.high, 1), [[1, LATEST - 1, LATEST]])],
    Rung.LONG: [
        lambda dice: bursts(dice, (7, 1), 300, 1),
        lambda dice: near_turns(dice, (300, 1), 2000, LATEST // 3),
    ],
    Rung.LARGE: [
        lambda dice: bursts(dice, (REQUESTS.high, 1), _FULL, 1),
        _backlog,
    ],
}
