# cython: overflowcheck=False
# Cython cannot check a 128-bit product. The checked build has the C compiler trap overflow here.
"""Coffee Break as a one-dimensional sandpile. Amortised O(n) time.

The order of the switches does not matter, and the target room is best left alone. So a room's
answer is what it holds, plus what each side pushes into it when that side settles.
docs/problems.md has the proof.
"""

from answerkey import buffers

_ALMOST_2_TO_64 = 1.844674407370954e19  # low enough that rounding cannot take a quotient too high


class Sandpile:
    """The rooms between one end of the corridor and the target, numbered from that end.

    Invariant: each holds 0 or 1. One that holds 0 is a gap, and so is the far end, room 0, when
    there is no other. The caller keeps the nearest gap, where the compiler can give it a register.
    The others are `gaps[:depth]`, ascending.
    """

    def __init__(self, longest: int) -> None:
        self.gaps = buffers.scratch(4 * longest).cast("i")
        self.depth = 0

    def settle(self, gap: int, room: int, students: int, inverse: int) -> tuple[int, int]:
        """Takes in the next room. Returns the nearest gap, and how many students leave forwards.

        Once the room is full, each further student moves the gap one step closer and pushes one
        student out. When the gap is in `room`, the next student stays and fills it.
        `inverse` is just below 2^64 / (room + 1).
        """
        if students == 0:
            self.gaps[self.depth] = gap
            self.depth += 1
            return room, 0
        pushed = students - 1
        gap += pushed
        while self.depth and gap > room:  # it was filled, and the next gap takes the steps left
            self.depth -= 1
            gap, pushed = self.gaps[self.depth] + (gap - room - 1), pushed - 1
        if gap > room:  # the last gap goes round and round, and one student stays in each turn
            wide_gap = gap + 1  # or exact multiples would always come out too low
            turns = wide_gap * inverse >> 32 >> 32  # a division would take much longer
            gap, pushed = gap - turns * (room + 1), pushed - turns
            if gap > room:  # the estimate was too low, which is rare
                gap, pushed = gap % (room + 1), pushed - gap // (room + 1)
        return gap, pushed


def first_overflow(rooms: memoryview, bounds: memoryview) -> int:
    """The index at which a case's running sum first passes 2^63 - 1, or -1."""
    largest = buffers.LARGEST
    for case in range(len(bounds) - 1):
        spare = largest
        for index in range(bounds[case], bounds[case + 1]):
            spare -= rooms[index]
            if spare < 0:
                return index
    return -1


def most_students(rooms: memoryview, bounds: memoryview) -> memoryview:
    """For each room, the most students it can come to hold.

    Needs counts >= 0, and fewer than 2^31 rooms. Raises OverflowError if a sum is too large.
    """
    answers = buffers.scratch(8 * len(rooms)).cast("q")
    most, sums_fit = answers, False
    left, right = Sandpile(len(rooms)), Sandpile(len(rooms))
    for case in range(len(bounds) - 1):
        start, stop, bits = bounds[case], bounds[case + 1], 0
        for index in range(start, stop):
            most[index] = rooms[index]
            bits |= rooms[index]
        if bits >> 32 and not sums_fit:  # no sum of smaller counts can overflow
            sums_fit = first_overflow(rooms, bounds) < 0
            if not sums_fit:
                raise OverflowError("a case's sum is past 2^63 - 1")
        left_gap = right_gap = left.depth = right.depth = from_left = from_right = 0
        # The two sides share a loop so that the processor overlaps their work.
        for room in range(1, stop - start + 1):
            ahead, behind = start + room - 1, stop - room
            most[ahead] += from_left
            most[behind] += from_right
            inverse = int(_ALMOST_2_TO_64 / (room + 1))
            left_gap, from_left = left.settle(left_gap, room, rooms[ahead] + from_left, inverse)
            right_gap, from_right = right.settle(
                right_gap, room, rooms[behind] + from_right, inverse
            )
    return answers
