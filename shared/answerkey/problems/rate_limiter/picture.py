"""The requests that matter on a timeline, as they arrive, wait and leave."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

from answerkey.messages import N_, _
from answerkey.problems.explanation import Explanation, Question
from answerkey.problems.rate_limiter.explanation import format_seconds
from answerkey.problems.rate_limiter.format import SECOND

MAX_REQUESTS = 12
_RECENT_REQUESTS = 6  # requests shown up to the chosen one, when not all fit
_MIN_GAP = 0.04  # as a fraction of the window, so that one nanosecond can be seen
_STATES = (N_("gone"), N_("in window"), N_("waiting"), N_("to come"))


def draw(question: Question, _explanation: Explanation) -> dict[str, object]:
    capacity, seconds = question.parameters
    at = question.at
    arrivals, departures = question.row, question.answers
    window = seconds * SECOND
    shown = _requests_to_show(at, capacity)
    # What happens at the same time happens in the order of the queue.
    events = sorted({(times[n - 1], n) for n in shown for times in (arrivals, departures)})
    position = _timeline_positions([time for time, _request in events], window)
    # These requests have no row. Each range lies just above a request that is shown.
    hidden = [range(before + 1, after) for before, after in pairwise([0, *shown])]
    frames = []
    for now, request in events:
        # Later requests change nothing for this one, so they are neither drawn nor counted.
        arrived, gone = (
            min(_count_up_to(times, now, request), at) for times in (arrivals, departures)
        )
        bounds = (0, bisect_right(departures, now - window), gone, arrived, at)
        stages = {
            name: range(before + 1, after + 1)
            for name, (before, after) in zip(_STATES, pairwise(bounds), strict=True)
        }
        states = [next(name for name in stages if number in stages[name]) for number in shown]
        frames.append(
            {
                "caption": _caption(question, now, request, shown),
                "status": _(
                    "Time: {now} ns. In the window: {inside} of {most}. Waiting: {waiting}.",
                    now=now,
                    inside=len(stages["in window"]),
                    most=capacity,
                    waiting=len(stages["waiting"]),
                ),
                "window": [position.get(now - window, 0), position[now]],
                "states": states,
                "hidden": [_summarize_hidden(requests, stages) for requests in hidden],
            }
        )
    return {
        "kind": "timeline",
        "legend": _(
            "○ arrives, ◆ leaves. The shaded window is {seconds} long, and at most {most} may "
            "leave in it. Long gaps are drawn shorter, and tiny ones longer. Requests after "
            "★ are left out.",
            seconds=format_seconds(seconds),
            most=capacity,
        ),
        "words": {name: _(name) for name in _STATES},
        "target": at,
        "rows": [
            {"number": n, "span": [position[arrivals[n - 1]], position[departures[n - 1]]]}
            for n in shown
        ],
        "frames": frames,
    }


def _requests_to_show(at: int, capacity: int) -> list[int]:
    """Returns the latest requests, and those around the request that can hold `at` back."""
    if at <= MAX_REQUESTS:
        return list(range(1, at + 1))
    near = {*range(at - _RECENT_REQUESTS + 1, at + 1), *range(at - capacity - 1, at - capacity + 2)}
    return sorted(request for request in near if request >= 1)


def _count_up_to(times: memoryview, now: int, request: int) -> int:
    """Counts the times before `now`, and those at `now` up to `request` in the queue."""
    return max(bisect_left(times, now), bisect_right(times, now, hi=request))


def _timeline_positions(times: list[int], window: int) -> dict[int, float]:
    """Returns where each time, and the start of its window, lies on the line, in percent.

    A true scale would hide nanoseconds beside years, so this scale keeps only the order.
    """
    marks = sorted({*times, *(time - window for time in times if time - window > times[0])})
    gaps = (_MIN_GAP + min(late - early, window) / window for early, late in pairwise(marks))
    offsets = list(accumulate(gaps, initial=0.0))
    length = offsets[-1] or 1
    return {mark: round(100 * x / length, 2) for mark, x in zip(marks, offsets, strict=True)}


def _summarize_hidden(requests: range, stages: dict[str, range]) -> str:
    """Returns one line that counts, by state, the requests that have no row."""
    parts = {
        name: range(max(requests.start, stage.start), min(requests.stop, stage.stop))
        for name, stage in stages.items()
    }
    counts = ", ".join(f"{_(name)}: {len(part)}" for name, part in parts.items() if part)
    return f"{requests.start}…{requests.stop - 1} ({counts})" if requests else ""


def _caption(question: Question, now: int, request: int, shown: list[int]) -> str:
    """Describes an arrival or a departure, and names only requests that are drawn."""
    arrives, leaves = question.row[request - 1], question.answers[request - 1]
    blocker = request - question.parameters[0]
    values = {"request": request, "now": now}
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
