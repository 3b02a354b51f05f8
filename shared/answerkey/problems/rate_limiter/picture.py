"""The requests that matter on a timeline, as they arrive, wait and leave."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

from answerkey.errors import counted
from answerkey.problems.explanation import Explanation, Question
from answerkey.problems.rate_limiter.format import SECOND

MAX_REQUESTS = 12
_LATEST = 6  # requests shown up to the chosen one, when not all fit
_LEAST_GAP = 0.04  # as a part of the window, so that one nanosecond can be seen


def draw(question: Question, _: Explanation) -> dict[str, object]:
    (most, seconds), at = question.parameters, question.at
    arrivals, departures, window = question.row, question.answers, seconds * SECOND
    shown = _requests(at, most)
    # What happens at the same time happens in the order of the queue.
    events = sorted({(times[i - 1], i) for i in shown for times in (arrivals, departures)})
    place = _places([time for time, _ in events], window)
    frames = []
    for now, request in events:
        arrived, gone = (_so_far(times, now, request) for times in (arrivals, departures))
        expired = bisect_right(departures, now - window)
        stages = ((expired, "gone"), (gone, "in window"), (arrived, "waiting"), (at, "to come"))
        frames.append(
            {
                "caption": _caption(question, now, request),
                "status": (
                    f"Time: {now} ns. In the window: {gone - expired} of {most}. "
                    f"Waiting: {arrived - gone}."
                ),
                "window": [place.get(now - window, 0), place[now]],
                "states": [next(name for last, name in stages if i <= last) for i in shown],
            }
        )
    return {
        "kind": "timeline",
        "legend": (
            f"○ arrives, ◆ leaves. The shaded window is the last {counted(seconds, 'second')}, and "
            f"at most {most} may leave in it. Long gaps are drawn shorter, and tiny ones longer."
        ),
        "target": at,
        "rows": [
            {"number": i, "span": [place[arrivals[i - 1]], place[departures[i - 1]]]} for i in shown
        ],
        "frames": frames,
    }


def _requests(at: int, most: int) -> list[int]:
    """The latest requests, and those around the one that can hold the chosen one back."""
    if at <= MAX_REQUESTS:
        return list(range(1, at + 1))
    near = {*range(at - _LATEST + 1, at + 1), *range(at - most - 1, at - most + 2)}
    return sorted(request for request in near if request >= 1)


def _so_far(times: memoryview, now: int, request: int) -> int:
    """How many of the times are before `now`, or at it and no later in the queue than `request`."""
    return max(bisect_left(times, now), bisect_right(times, now, hi=request))


def _places(times: list[int], window: int) -> dict[int, float]:
    """Where each time, and the start of its window, lies on the line, in percent.

    A true scale would hide nanoseconds beside years. This one keeps the order.
    """
    marks = sorted({*times, *(time - window for time in times if time - window > times[0])})
    gaps = (_LEAST_GAP + min(late - early, window) / window for early, late in pairwise(marks))
    offsets = list(accumulate(gaps, initial=0.0))
    length = offsets[-1] or 1
    return {mark: round(100 * x / length, 2) for mark, x in zip(marks, offsets, strict=True)}


def _caption(question: Question, now: int, request: int) -> str:
    most, seconds = question.parameters
    arrives, leaves = question.row[request - 1], question.answers[request - 1]
    if arrives == leaves:
        return f"Request {request} finds room in the window, so it leaves as it arrives, at {now}."
    if now == arrives:
        return (
            f"Request {request} arrives at {now}. It must wait until "
            f"{counted(seconds, 'second')} after request {request - most} leaves."
        )
    return (
        f"Request {request - most} drops out of the window. After a wait of {leaves - arrives} ns, "
        f"request {request} leaves at {now}."
    )
