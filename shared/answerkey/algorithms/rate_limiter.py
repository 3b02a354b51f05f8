"""A first-in, first-out queue behind a sliding window. O(n) time.

A request leaves when it arrives, or one window after the request `capacity` places before it,
whichever is later.
"""

from answerkey import buffers


def first_out_of_order(times: memoryview) -> int:
    """The index of the first time that is earlier than the one before it, or -1."""
    for index in range(1, len(times)):
        if times[index] < times[index - 1]:
            return index
    return -1


def release(times: memoryview, capacity: int, window: int, released: memoryview) -> int:
    """Fills `released`. Returns -1, or the index of the first release that would pass 2^63 - 1.

    Needs sorted times >= 0, capacity >= 1, 0 <= window < 2^63, and arrays of one length.
    """
    latest = buffers.LARGEST - window
    for index in range(min(capacity, len(times))):
        released[index] = times[index]
    for index in range(capacity, len(times)):
        blocker = released[index - capacity]
        if blocker > latest:
            return index
        released[index] = max(times[index], blocker + window)
    return -1
