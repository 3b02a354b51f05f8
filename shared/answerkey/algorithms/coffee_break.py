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

    Invariant: each holds 0 or 1. Those that hold 0 are `gap`, unless that is 0, and after it
    `empty[:depth]`, ascending.
    """

    def __init__(self, longest: int) -> None:
        self.empty = buffers.scratch(4 * longest).cast("i")
        self.gap = self.depth = 0

    def settle(self, room: int, students: int, inverse: int) -> int:
        """Takes in the next room with its students, and returns how many leave it forwards.

        Once the room is full, each further student moves the nearest empty room one step
        closer and pushes one student out. When that gap is in `room`, the next one fills it.
        `inverse` is just below 2^64 / (room + 1).
        """
        if students == 0:
            self.empty[self.depth] = room
            self.depth += 1
            return 0
        students -= 1
        pushed = 0
        while self.depth:
            distance = room - self.empty[self.depth - 1]
            if students <= distance:
                self.empty[self.depth - 1] += students
                return pushed + students
            students -= distance + 1
            pushed += distance
            self.depth -= 1
        # The last gap goes round and round: in each turn of room + 1 steps, one student is lost.
        steps = self.gap + students
        wide_steps = steps + 1  # or exact multiples would always come out too low
        lost = wide_steps * inverse >> 32 >> 32  # a division would take much longer
        self.gap = steps - lost * (room + 1)
        if self.gap > room:  # the estimate was too low, which is rare
            lost, self.gap = steps // (room + 1), steps % (room + 1)
        return pushed + students - lost


def first_overflow(rooms: memoryview, bounds: memoryview) -> int:
    """The index at which a case's running sum first passes 2^63 - 1, or -1."""
    largest, bits = buffers.LARGEST, 0
    for index in range(len(rooms)):  # one quick pass clears any usual input
        bits |= rooms[index]
    if bits <= largest // (len(rooms) + 1):
        return -1
    for case in range(len(bounds) - 1):
        spare = largest
        for index in range(bounds[case], bounds[case + 1]):
            spare -= rooms[index]
            if spare < 0:
                return index
    return -1


def most_students(rooms: memoryview, bounds: memoryview) -> memoryview:
    """For each room, the most students it can come to hold.

    Needs counts >= 0, each case's sum below 2^63, and fewer than 2^31 rooms.
    """
    answers = buffers.scratch(8 * len(rooms)).cast("q")
    most = answers
    left, right = Sandpile(len(rooms)), Sandpile(len(rooms))
    for case in range(len(bounds) - 1):
        start, stop = bounds[case], bounds[case + 1]
        left.gap = left.depth = right.gap = right.depth = 0
        from_left = from_right = 0
        # The two sides share a loop so that the processor overlaps their work.
        for step in range(stop - start):
            ahead, behind = start + step, stop - 1 - step
            if ahead <= behind:  # the first side to reach a room also counts its own students
                most[ahead], most[behind] = rooms[ahead], rooms[behind]
            most[ahead] += from_left
            most[behind] += from_right
            inverse = int(_ALMOST_2_TO_64 / (step + 2))
            from_left = left.settle(step + 1, rooms[ahead] + from_left, inverse)
            from_right = right.settle(step + 1, rooms[behind] + from_right, inverse)
    return answers
