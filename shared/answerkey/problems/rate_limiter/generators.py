"""Generators of rate-limiter inputs."""

from answerkey.messages import N_
from answerkey.problems.generators import Dice, Draft, Generator
from answerkey.problems.rate_limiter.format import FORMAT, REQUESTS, SECOND, SECONDS

LATEST = FORMAT.value.high


def _at_window_edges(dice: Dice, size: int) -> Draft:
    rate = dice.between(1, 3)
    times = [dice.between(1, size + 1) * SECOND // 2 + dice.pick(-1, 0, 0, 1) for _ in range(size)]
    return (rate, 1) if dice.pick(0, 1) else (1, rate), [sorted(times)]


def near_turns(dice: Dice, rate: tuple[int, int], size: int, start: int) -> Draft:
    """Most requests arrive within 1 ns of their turn, which is when the limit lets them leave."""
    capacity, window = rate[0], rate[1] * SECOND
    now, times = start, []
    leaves: list[int] = []
    for index in range(size):
        turn = leaves[index - capacity] + window if index >= capacity else now + dice.between(0, 9)
        now = min(max(now, turn + dice.pick(-1, 0, 1, -window, dice.between(-9, 9))), LATEST)
        times.append(now)
        leaves.append(max(now, turn) if index >= capacity else now)
    return rate, [times]


def bursts(dice: Dice, rate: tuple[int, int], size: int, start: int) -> Draft:
    """Makes bursts of up to 3X requests, with pauses in which the queue may or may not empty."""
    capacity, window = rate[0], rate[1] * SECOND
    now = start
    times: list[int] = []
    while len(times) < size:
        length, spread = dice.between(1, 3 * capacity), dice.pick(0, 9, window // 2)
        times += sorted(dice.row(length, now, now + spread))
        now = times[-1] + dice.between(0, dice.pick(1, 4, 6) * window)
    return rate, [[min(time, LATEST) for time in times[:size]]]


def _any_rate(dice: Dice, size: int) -> tuple[int, int]:
    if dice.pick(0, 1):
        return dice.between(1, min(size // 3 + 1, REQUESTS.high)), 1
    return 1, dice.between(1, dice.pick(9, SECONDS.high))


def _any_start(dice: Dice) -> int:
    return dice.pick(1, dice.between(1, LATEST // 2))


def _uniform(summary: str, rate: tuple[int, int], earliest: int, latest: int) -> Generator:
    return Generator(
        summary=summary, make=lambda dice, size: (rate, [sorted(dice.row(size, earliest, latest))])
    )


GENERATORS = {
    "tiny": Generator(
        summary=N_("a few requests at the edges of windows"), make=_at_window_edges, size=6
    ),
    "burst": _uniform(N_("a long queue, at the latest times"), (7, 1), LATEST - 10**13, LATEST),
    "wide-window": _uniform(N_("the largest X, nearly used up"), (10**4, 1), 1, 10 * SECOND),
    "idle": _uniform(N_("requests that seldom wait"), (1, 19), 1, LATEST),
    "turns": Generator(
        summary=N_("requests that arrive within 1 ns of their turn"),
        make=lambda dice, size: near_turns(dice, _any_rate(dice, size), size, _any_start(dice)),
        size=100,
    ),
    "pauses": Generator(
        summary=N_("bursts with pauses between them"),
        make=lambda dice, size: bursts(dice, _any_rate(dice, size), size, _any_start(dice)),
        size=100,
    ),
}
