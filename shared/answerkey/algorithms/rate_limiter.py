"""A first-in, first-out queue behind a sliding window. O(n) time.

The limit says just that requests `capacity` places apart leave a window apart [limit_is_spacing].
So a request leaves when it arrives, or one window after that earlier request, whichever is later.
No schedule is earlier anywhere [greedy_is_earliest].

A name in brackets is a theorem in proofs/RateLimiter.
"""

from answerkey import buffers


def first_out_of_order(times: memoryview) -> int:
    """The index of the first time that is earlier than the one before it, or -1."""
    for index in range(1, len(times)):
        if times[index] < times[index - 1]:
            return index
    return -1


def release(times: memoryview, capacity: int, window: int, released: memoryview) -> int:
    """Fills `released`. Returns -1, or the first index that is out of order or would pass 2^63 - 1.

    Needs times >= 0, capacity >= 1, 0 <= window < 2^63, and arrays of one length.
    """
    latest, before = buffers.LARGEST - window, 0
    for index in range(len(times)):
        time = times[index]
        if time < before:
            return index
        before = time
        if index >= capacity:
            blocker = released[index - capacity]
            if blocker > latest:
                return index
            time = max(time, blocker + window)
        released[index] = time
    return -1
