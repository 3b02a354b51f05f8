"""Coffee Break as a one-dimensional sandpile. Amortised O(n) time.

The order of the switches does not matter, and the target room is best left alone. So a room's
answer is what it holds, plus what each side pushes into it when that side settles.
docs/problems.md has the proof.
"""

from answerkey import buffers


class Sandpile:
    """The rooms between one end of the corridor and the target, numbered from that end.

    Invariant: each holds 0 or 1, and `empty[:depth]` lists those that hold 0, ascending.
    """

    def __init__(self, longest: int) -> None:
        self.empty = buffers.int32s(longest)
        self.depth = 0

    def settle(self, room: int, students: int) -> int:
        """Takes in the next room with its students, and returns how many leave it forwards.

        Once the room is full, each further student moves the nearest empty room one step
        closer and pushes one student out. When that gap is in `room`, the next one fills it.
        """
        if students == 0:
            self._leave_empty(room)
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
        # All full: of every room + 1 students, one leaves by the far end and the rest forwards.
        lost = students // (room + 1)
        rest = students - lost * (room + 1)
        if rest:
            self._leave_empty(rest)
        return pushed + students - lost

    def _leave_empty(self, room: int) -> None:
        self.empty[self.depth] = room
        self.depth += 1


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

    Needs counts >= 0, each case's sum below 2^63, and fewer than 2^31 rooms.
    """
    answers = buffers.int64s(len(rooms))
    most = answers
    left, right = Sandpile(len(rooms)), Sandpile(len(rooms))
    for case in range(len(bounds) - 1):
        start, stop = bounds[case], bounds[case + 1]
        left.depth = right.depth = 0
        from_left = from_right = 0
        # The two sides share a loop so that the processor overlaps their divisions.
        for step in range(stop - start):
            ahead, behind = start + step, stop - 1 - step
            most[ahead] += rooms[ahead] + from_left
            most[behind] += from_right
            from_left = left.settle(step + 1, rooms[ahead] + from_left)
            from_right = right.settle(step + 1, rooms[behind] + from_right)
    return answers
