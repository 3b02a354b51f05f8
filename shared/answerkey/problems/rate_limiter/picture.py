"""The requests that matter on a timeline, as they arrive, wait and leave."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

from answerkey.messages import N_, _
from answerkey.problems.explanation import Explanation, Question
from answerkey.problems.rate_limiter.explanation import of_seconds
from answerkey.problems.rate_limiter.format import SECOND

MAX_REQUESTS = 12
_LATEST = 6  # requests shown up to the chosen one, when not all fit
_LEAST_GAP = 0.04  # as a part of the window, so that one nanosecond can be seen
_STATES = (N_("gone"), N_("in window"), N_("waiting"), N_("to come"))


def draw(question: Question, _explanation: Explanation) -> dict[str, object]:
    (most, seconds), at = question.parameters, question.at
    arrivals, departures, window = question.row, question.answers, seconds * SECOND
    shown = _requests(at, most)
    # What happens at the same time happens in the order of the queue.
    events = sorted({(times[i - 1], i) for i in shown for times in (arrivals, departures)})
    place = _places([time for time, _request in events], window)
    hidden = [range(a + 1, b) for a, b in pairwise([0, *shown])]  # just above each row
    frames = []
    for now, request in events:
        # Later requests change nothing for this one, so they are neither drawn nor counted.
        arrived, gone = (min(_so_far(times, now, request), at) for times in (arrivals, departures))
        bounds = (0, bisect_right(departures, now - window), gone, arrived, at)
        stages = {
            name: range(a + 1, b + 1)
            for name, (a, b) in zip(_STATES, pairwise(bounds), strict=True)
        }
        states = [next(name for name in stages if i in stages[name]) for i in shown]
        frames.append(
            {
                "caption": _caption(question, now, request, shown),
                "status": _(
                    "Time: {now} ns. In the window: {inside} of {most}. Waiting: {waiting}.",
                    now=now,
                    inside=len(stages["in window"]),
                    most=most,
                    waiting=len(stages["waiting"]),
                ),
                "window": [place.get(now - window, 0), place[now]],
                "states": states,
                "hidden": [_tally(requests, stages) for requests in hidden],
            }
        )
    return {
        "kind": "timeline",
        "legend": _(
            "○ arrives, ◆ leaves. The shaded window is {seconds} long, and at most {most} may "
            "leave in it. Long gaps are drawn shorter, and tiny ones longer. Requests after "
            "★ are left out.",
            seconds=of_seconds(seconds),
            most=most,
        ),
        "words": {name: _(name) for name in _STATES},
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


def _tally(requests: range, stages: dict[str, range]) -> str:
    """One line for the requests that have no row."""
    shared = {
        name: range(max(requests.start, own.start), min(requests.stop, own.stop))
        for name, own in stages.items()
    }
    counts = ", ".join(f"{_(name)}: {len(own)}" for name, own in shared.items() if own)
    return f"{requests.start}…{requests.stop - 1} ({counts})" if requests else ""


def _caption(question: Question, now: int, request: int, shown: list[int]) -> str:
    """It names only requests that are drawn."""
    arrives, leaves = question.row[request - 1], question.answers[request - 1]
    blocker, values = request - question.parameters[0], {"request": request, "now": now}
    if arrives == leaves:
        return _(
            "Request {request} finds room in the window, so it leaves as it arrives, at {now}.",
            **values,
        )
    if now == arrives:
        wait = _("It must wait for room in the window.")
        if blocker in shown:
            wait = _("It must wait until request {blocker} is out of the window.", blocker=blocker)
        return _("Request {request} arrives at {now}. {wait}", wait=wait, **values)
    room = _("There is room in the window now.")
    if blocker in shown:
        room = _("Request {blocker} is out of the window now.", blocker=blocker)
    return _(
        "{room} After a wait of {wait} ns, request {request} leaves at {now}.",
        room=room,
        wait=leaves - arrives,
        **values,
    )
