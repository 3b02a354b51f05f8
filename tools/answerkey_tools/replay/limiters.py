"""The limiters. Each is O(n), and fills `released` with the time at which each request leaves.

Client c's requests are times[bounds[c]:bounds[c + 1]], sorted and >= 0. A kernel that can queue
returns False if a request would leave after 2^63 - 1. A rejected request is released at -1.
"""

from answerkey import buffers


def window_queue(
    times: memoryview, bounds: memoryview, requests: int, window: int, released: memoryview
) -> bool:
    """Request i leaves no sooner than one window after request i - `requests` has left."""
    latest = buffers.LARGEST - window
    for client in range(len(bounds) - 1):
        first = bounds[client]
        for index in range(first, bounds[client + 1]):
            released[index] = times[index]
            if index - first >= requests:
                if released[index - requests] > latest:
                    return False
                released[index] = max(times[index], released[index - requests] + window)
    return True


def window_reject(
    times: memoryview, bounds: memoryview, requests: int, window: int, released: memoryview
) -> bool:
    """Only admitted requests count towards the limit."""
    for client in range(len(bounds) - 1):
        oldest, admitted = bounds[client], 0
        for index in range(bounds[client], bounds[client + 1]):
            while times[index] - times[oldest] >= window:
                admitted -= released[oldest] >= 0
                oldest += 1
            released[index] = times[index] if admitted < requests else -1
            admitted += released[index] >= 0
    return True


def token_bucket(
    times: memoryview,
    bounds: memoryview,
    requests: int,
    window: int,
    burst: int,
    reject: bool,
    released: memoryview,
) -> bool:
    """Needs 1 <= requests < 2^62, 1 <= window < 2^63 and burst >= 1.

    Spent tokens come back one at a time, so nothing is multiplied and nothing overflows. The last
    came back at exactly `refilled + part / requests`, and the next is due `gap` whole nanoseconds
    after `refilled`, rounded up.
    """
    largest, step, rest = buffers.LARGEST, window // requests, window % requests
    for client in range(len(bounds) - 1):
        spent = refilled = part = 0
        for index in range(bounds[client], bounds[client + 1]):
            released[index] = now = times[index]
            while spent:
                carry = part + rest >= requests
                next_part = part + rest - (requests if carry else 0)
                gap = step + carry + (next_part > 0)
                if now - refilled < gap:
                    if spent < burst:
                        break
                    if reject:
                        released[index] = -1
                        break
                    if refilled > largest - gap:
                        return False
                    released[index] = refilled + gap
                refilled, part, spent = refilled + step + carry, next_part, spent - 1
            if not spent and released[index] == now:  # a full bucket saves nothing more
                refilled, part = now, 0
            spent += released[index] >= 0
    return True
