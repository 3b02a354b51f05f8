"""Takes what a solution derives to its extremes: sums, flows, rounds, gaps and the answers.

A room's *flow* is how many students it pushes on. Its *pile* is its count plus the flow into it.
"""

from collections.abc import Iterator

from answerkey.problems.coffee_break.format import CASES, FORMAT
from answerkey.problems.coffee_break.generators import MAX_COUNT
from answerkey.problems.coffee_break.plan.rows import both_ways, exact_fills
from answerkey.problems.generators import Dice
from answerkey.problems.plan import cases_test, edges, far_apart, large_test

_FULL = FORMAT.count.high
_WRAPS = [*edges(2**32 + 1), *(times * 2**31 + step for times in (3, 4, 8) for step in (-1, 0, 1))]


class _CrowdedSide:
    """A corridor that grows by crowded rooms, so that it has at most one gap."""

    def __init__(self) -> None:
        self.row: list[int] = []
        self.gap = self.flow = 0

    def add(self, count: int) -> None:
        self.row.append(count)
        steps = self.flow + count - 1
        rounds, self.gap = divmod(self.gap + steps, len(self.row) + 1)
        self.flow = steps - rounds


def _rows_with_sum(total: int) -> Iterator[list[int]]:
    rooms = total // MAX_COUNT + 1
    yield [(total + room) // rooms for room in range(rooms)]
    yield [(total + room) // (2 * rooms + 2) for room in range(2 * rooms + 2)]
    yield [*[MAX_COUNT] * (rooms - 1), total % MAX_COUNT, 0, 0, 3]


def _rows_near_pile(pile: int) -> Iterator[list[int]]:
    """Yields rows whose pile, flow, answer and count left to divide each pass this size."""
    side = _CrowdedSide()
    while side.flow + MAX_COUNT < pile + 50:
        side.add(min(MAX_COUNT, 2 * (pile - side.flow) // 3))
    rooms, count = len(side.row) + 1, pile - side.flow
    yield from ([*side.row, count + extra, 0] for extra in range(-2, rooms + 3))
    yield [*side.row, count]
    side = _CrowdedSide()
    while (count := pile + pile // (len(side.row) + 1) - side.flow) > MAX_COUNT - 9:
        side.add(min(MAX_COUNT, count // 2))
    yield from ([*side.row, count + extra, 0] for extra in range(-3, 5))


def _row_with_moment(moment: int) -> list[int]:
    """Returns a row whose sum of count × room number is exactly `moment`."""
    row, left = [0], moment
    while left > MAX_COUNT:
        row.append(min(MAX_COUNT, left // (len(row) + 1)))
        left -= row[-1] * len(row)
    return [left, *row[1:], 0]


def _row_for_answer(answer: int) -> list[int]:
    """Returns a row whose last room can hold exactly `answer` students."""
    side = _CrowdedSide()
    while answer - side.flow > MAX_COUNT:
        side.add(MAX_COUNT)
    return [*side.row, answer - side.flow]


def _in_the_middle(total: int, margin: int) -> list[int]:
    """Puts the students far from both ends, where nearly all of them can be gathered."""
    return [0] * margin + [total // 40] * 40 + [0] * margin


def _far_run(distance: int, filled: int, extra: int) -> list[int]:
    """Returns a crowd that just fills `filled` gaps, the nearest of them `distance` rooms away."""
    crowd = 1 + sum(range(distance + 1, distance + filled + 1)) + extra
    return [0] * (filled + 50) + [1] * (distance - 1) + [crowd, 0, 1, 1, 7, 0]


def _thue_morse(low: int, high: int) -> list[int]:
    return [high if room.bit_count() % 2 else low for room in range(2048)]


def _nearly_whole_rounds(dice: Dice) -> list[list[int]]:
    side = _CrowdedSide()
    for room, count in enumerate(dice.row(_FULL, MAX_COUNT // 2, MAX_COUNT - _FULL), 1):
        wanted = room if room > _FULL - 9 else (room, 0, 1)[count % 3]
        side.add(count + (wanted - side.gap - side.flow - count + 1) % (room + 1))
    return [side.row]


def _rounding_down(room: int) -> int:
    """Returns a count whose product with `room` is as little above a multiple of 64 as can be."""
    return MAX_COUNT - 64 + pow(room // (room & -room), -1, 64)


TESTS = (
    cases_test(
        "sums-that-wrap",
        "a case's sum is a power of two, or a multiple of 2³¹, or one off",
        lambda _: both_ways(row for total in _WRAPS for row in _rows_with_sum(total)),
    ),
    cases_test(
        "flows-that-wrap",
        "the students in one room, or those who leave it, number exactly a power of two",
        lambda _: both_ways(row for pile in edges(2**32)[1::3] for row in _rows_near_pile(pile)),
    ),
    cases_test(
        "rounds-that-wrap",
        "a crowd makes exactly a power of two of whole rounds",
        lambda _: both_ways(
            [1] * (room - 1) + [rounds * (room + 1) + extra, 0]
            for rounds in edges(2**24 + 1)
            for room in (1, 6, 31)
            for extra in (0, 1)
        ),
    ),
    cases_test(
        "cases-far-apart",
        "a crowded case, and a nearly empty one 256 cases later",
        lambda _: far_apart([2] * 10, [0], [0, 0, 1, 0, 2, 2, 2, 0, 0, 0]),
    ),
    cases_test(
        "hash-collisions",
        "rows that look like each other, and like their mirror images, to a hash modulo 2⁶⁴",
        lambda _: both_ways([_thue_morse(0, 2), _thue_morse(3, 43)]),
    ),
    large_test(
        "round-answers",
        "an answer is exactly a power of ten, or one less",
        lambda _: (_row_for_answer(10**power + step) for power in range(1, 15) for step in (-1, 0)),
    ),
    large_test(
        "nearly-all-gathered",
        "an answer is nearly the whole sum, which is near 2³¹ or 2³²",
        lambda _: (
            _in_the_middle(total, margin)
            for total in (2**31 + 2**29, 3 * 10**9, 2**32 - 40, 2**32 + 2**30)
            for margin in (600, 11_000)
        ),
    ),
    large_test(
        "far-exact-fills",
        "a crowd just fills some of a run of gaps far away, and one student off",
        lambda _: (
            _far_run(distance, filled, extra)
            for distance, filled in ((300, 40), (5000, 3000), (300_000, 5))
            for extra in (-1, 0, 1)
        ),
    ),
    large_test(
        "moments-that-wrap",
        "the sum of count × room number is exactly a power of two, up to 2⁶⁴",
        lambda _: both_ways(map(_row_with_moment, [*edges(2**53 + 1, 2**24), 2**63, 2**64])),
    ),
    large_test(
        "gaps-that-wrap",
        "a power of two of gaps, which crowds then fill to the last",
        lambda _: both_ways([0] * gaps + [MAX_COUNT] * 3 + [1] for gaps in edges(2**16 + 1)),
    ),
    large_test(
        "distances-that-wrap",
        "the only gap is a power of two of rooms away, and a crowd just fills it",
        lambda _: both_ways([3, 0, 0] + [1] * (far - 1) + [far + 2, 0] for far in edges(2**16 + 1)),
    ),
    large_test(
        "long-exact-fills",
        "one crowd just fills as many gaps as it can, and one student off",
        lambda _: exact_fills((255, 256, 4095, 5792, 11_000, 20_000, 32_767, 44_719)),
    ),
    large_test(
        "full-stack",
        "nearly 10⁶ gaps at once, which are then all filled",
        lambda _: [[0] * (_FULL - 1200) + [MAX_COUNT] * 1200],
    ),
    large_test(
        "full-whole-rounds",
        "n = 10⁶, and each room's division is exact or off by one",
        _nearly_whole_rounds,
    ),
    large_test(
        "full-rounding",
        "a floating-point sum of count × room number rounds down at each room",
        lambda _: [map(_rounding_down, range(1, _FULL + 1))],
    ),
    large_test(
        "largest-file",
        "the most cases and the most digits, which make the longest input",
        lambda _: [[MAX_COUNT] * (_FULL // CASES)] * CASES,
    ),
)
