# cython: overflowcheck=False
# Cython cannot check a 128-bit product. The checked build has the C compiler trap overflow here.
"""Coffee Break as a one-dimensional sandpile. Amortised O(n) time.

Switching off the target room's own light gains nothing [target_is_best_left_alone]. So its answer
is the students that it holds, plus those that each side pushes into it while that side *settles*,
which leaves 0 or 1 in each of the side's rooms [sum_of_sides_is_most].

A name in brackets is a theorem in proofs/CoffeeBreak.
"""

from answerkey import buffers

# The extra 2^12 outweighs a double's rounding (about 2^10 here), so no reciprocal is too small.
SCALE = 2.0**63 + 2.0**12


class Sandpile:
    """The rooms between one end of the corridor and the target, numbered from that end.

    Invariant: each room holds 0 or 1. An empty room is a *gap*, and so is the far end, room 0, when
    no room is empty. The caller keeps the nearest gap, so that the compiler can give it a register.
    The other gaps are `gaps[:depth]`, ascending.
    """

    def __init__(self, longest: int) -> None:
        self.gaps = buffers.scratch(4 * longest).cast("i")
        self.depth = 0

    def settle(self, gap: int, room: int, students: int) -> tuple[int, int]:
        """Takes in the next room. Returns the nearest gap, and how many students leave forwards.

        The first student fills the room. Each further student moves the gap one step closer and
        pushes one student out, or fills the gap if it has reached `room`. This gives the number who
        leave [one_pass_a_side], whatever the order of switches [order_does_not_matter].
        """
        if students == 0:
            self.gaps[self.depth] = gap
            self.depth += 1
            return room, 0
        pushed = students - 1
        gap += pushed  # the loop below corrects a gap that overshoots `room`
        while gap > room:
            if not self.depth:
                return _go_round(gap, room, pushed)
            self.depth -= 1  # the gap was filled, and the next one takes the steps left
            gap, pushed = self.gaps[self.depth] + (gap - room - 1), pushed - 1
        return gap, pushed


def _go_round(gap: int, room: int, pushed: int) -> tuple[int, int]:
    """Finishes `settle` for a side's last gap, which restarts at room 0 each time it is filled.

    Each such turn takes `room + 1` students, of whom one stays.
    """
    turns, gap = _divide(gap, room + 1)
    return gap, pushed - turns


def _divide(number: int, divisor: int) -> tuple[int, int]:
    """Computes divmod by multiplying, since a division in every crowded room would be slow.

    Needs 0 <= number < 2^64 and 2 <= divisor <= 2^31. Then reciprocal * divisor = 2^63 + error,
    where 0 < error < 2^13 + divisor. The estimate is exact [estimate_is_exact] whenever

        number * error < (divisor - remainder) * 2^63,

    which at the judge's limits fails for one remainder in 18,000. A wrong estimate always puts the
    remainder out of range [remainder_checks_estimate].
    """
    rounded_down = int(SCALE / divisor)
    reciprocal = rounded_down + 1
    # Doubling the reciprocal makes the estimate the product's upper 64 bits. There are two shifts
    # because `>> 64` is undefined where C has no 128-bit type.
    estimate = number * (2 * reciprocal) >> 32 >> 32
    remainder = number - estimate * divisor
    if 0 <= remainder < divisor:
        return estimate, remainder
    return number // divisor, number % divisor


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
            if from_left > room and from_right > room and not left.depth | right.depth:
                # Shortcut: with many students and a single gap, `settle` does only this.
                from_left += rooms[ahead] - 1
                from_right += rooms[behind] - 1
                left_gap, from_left = _go_round(left_gap + from_left, room, from_left)
                right_gap, from_right = _go_round(right_gap + from_right, room, from_right)
            else:
                left_gap, from_left = left.settle(left_gap, room, rooms[ahead] + from_left)
                right_gap, from_right = right.settle(right_gap, room, rooms[behind] + from_right)
    return answers
