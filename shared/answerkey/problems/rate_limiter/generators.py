"""Generators of rate-limiter inputs."""

from answerkey.problems.generators import Dice, Draft, Generator
from answerkey.problems.rate_limiter.format import FORMAT, SECOND

_LATEST = FORMAT.value.high


def _at_window_edges(dice: Dice, size: int) -> Draft:
    rate = dice.between(1, 3)
    times = [dice.between(1, size + 1) * SECOND // 2 + dice.pick(-1, 0, 0, 1) for _ in range(size)]
    return (rate, 1) if dice.pick(0, 1) else (1, rate), [sorted(times)]


def _spread(summary: str, rate: tuple[int, int], earliest: int, latest: int) -> Generator:
    return Generator(
        summary=summary, make=lambda dice, size: (rate, [sorted(dice.row(size, earliest, latest))])
    )


GENERATORS = {
    "tiny": Generator(
        summary="a few requests at the edges of windows", make=_at_window_edges, size=6
    ),
    "burst": _spread("a long queue, at the latest times", (7, 1), _LATEST - 10**13, _LATEST),
    "wide-window": _spread("the largest X, nearly used up", (10**4, 1), 1, 10 * SECOND),
    "idle": _spread("requests that seldom wait", (1, 19), 1, _LATEST),
}
