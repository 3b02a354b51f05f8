# cython: overflowcheck=False
# Cython cannot check a 128-bit product. The checked build has the C compiler trap overflow here.
"""Coffee Break as a one-dimensional sandpile. Amortised O(n) time.

The target room is best left alone [target_is_best_left_alone]. So its answer is what it holds,
plus what each side pushes into it when that side settles [sum_of_sides_is_most].

A name in brackets is a theorem in proofs/CoffeeBreak.
"""

from answerkey import buffers

SCALE = 2.0**63 + 2.0**12  # a double's rounding is worth about 2^10 here, so it never ends too low


class Sandpile:
    """The rooms between one end of the corridor and the target, numbered from that end.

    Invariant: each holds 0 or 1. One that holds 0 is a gap, and so is the far end, room 0, when
    there is no other. The caller keeps the nearest gap, where the compiler can give it a register.
    The others are `gaps[:depth]`, ascending.
    """

    def __init__(self, longest: int) -> None:
        self.gaps = buffers.scratch(4 * longest).cast("i")
        self.depth = 0

    def settle(self, gap: int, room: int, students: int) -> tuple[int, int]:
        """Takes in the next room. Returns the nearest gap, and how many students leave forwards.

        One student fills the room. Each further one moves the gap one step closer and pushes one
        student out, but stays if the gap is in `room`. That many leave [one_pass_a_side], in any
        order of switches [order_does_not_matter].
        """
        if students == 0:
            self.gaps[self.depth] = gap
            self.depth += 1
            return room, 0
        pushed = students - 1
        gap += pushed  # as if it could pass `room`
        while gap > room:
            if not self.depth:
                return _go_round(gap, room, pushed)
            self.depth -= 1  # the gap was filled, and the next one takes the steps left
            gap, pushed = self.gaps[self.depth] + (gap - room - 1), pushed - 1
        return gap, pushed


def _go_round(gap: int, room: int, pushed: int) -> tuple[int, int]:
    """A side's last gap goes round and round, and one student stays in each turn."""
    turns, gap = _divide(gap, room + 1)
    return gap, pushed - turns


def _divide(number: int, divisor: int) -> tuple[int, int]:
    """divmod by a product, since each room of a crowd would wait for a division.

    Needs 0 <= number < 2^64 and 2 <= divisor <= 2^31. Then reciprocal * divisor = 2^63 + error,
    where 0 < error < 2^13 + divisor. The estimate is exact [estimate_is_exact] whenever

        number * error < (divisor - remainder) * 2^63,

    which at the judge's limits leaves out one remainder in 18,000. A wrong estimate always shows
    [remainder_checks_estimate].
    """
    rounded_down = int(SCALE / divisor)
    reciprocal = rounded_down + 1
    # Doubled, the estimate is the product's upper word. C without 128 bits forbids `>> 64`.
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
                # Shortcut: this is all that `settle` does with a crowd and one gap.
                from_left += rooms[ahead] - 1
                from_right += rooms[behind] - 1
                left_gap, from_left = _go_round(left_gap + from_left, room, from_left)
                right_gap, from_right = _go_round(right_gap + from_right, room, from_right)
            else:
                left_gap, from_left = left.settle(left_gap, room, rooms[ahead] + from_left)
                right_gap, from_right = right.settle(right_gap, room, rooms[behind] + from_right)
    return answers
