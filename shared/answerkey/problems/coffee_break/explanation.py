"""The switches that fill one room."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from answerkey import buffers
from answerkey.algorithms.coffee_break import most_students
from answerkey.messages import _, ngettext
from answerkey.problems.explanation import SHOWN, Explanation, Question, format_rest, format_runs

MAX_SWITCHES = 200_000
_ROOMS_SHOWN = 15


def explain(question: Question) -> Explanation:
    rooms, target = question.row, question.at
    here = rooms[target - 1]
    from_left = most_students(rooms[:target], buffers.one_case(target))[-1] - here
    from_right = question.answer - here - from_left
    switches = list(islice(_switches(_make_corridor(rooms), target), MAX_SWITCHES + 1))
    truncated = len(switches) > MAX_SWITCHES

    def account() -> Iterator[str]:
        yield format_total(question, from_left, from_right)
        corridor = _make_corridor(rooms)
        yield _("The rooms at the start, with room {room} in brackets:", room=target)
        yield f"  {_format_rooms(corridor, target, target)}"
        if switches:
            yield _("Switch off the light in these rooms. Half go left, and half go right:")
        for room in switches[:SHOWN]:
            split = format_split(corridor[room])
            _switch_off(corridor, room)
            state = _format_rooms(corridor, room, target)
            yield "  " + _(
                "room {room}: {split}, giving {state}", room=room, split=split, state=state
            )
        yield from format_rest(len(switches), truncated)
        if switches:
            yield _("In the end every other room holds 0 or 1, so it can send nobody.")
            yield _("Any other order of switches ends in the same way.")
        else:
            yield _("No other room holds more than 1, so none can send anybody.")
        yield _(
            "A switch in room {room} itself cannot help: no more come back than it sends out.",
            room=target,
        )

    facts: dict[str, object] = {
        "already_there": str(here),
        "from_left": str(from_left),
        "from_right": str(from_right),
        "switches": switches[:SHOWN] if truncated else switches,
    }
    return Explanation(facts=facts, account=account, truncated=truncated)


def format_total(question: Question, from_left: object, from_right: object) -> str:
    return _(
        "Room {room} can hold {students}: {here} there at the start + {left} from the left + "
        "{right} from the right = {answer}.",
        room=question.at,
        students=format_students(question.answer),
        here=question.row[question.at - 1],
        left=from_left,
        right=from_right,
        answer=question.answer,
    )


def format_split(students: int) -> str:
    split = _("{all} = {half} left + {half} right", all=students, half=students // 2)
    if students % 2:
        split += _(" + 1 who stays")
    return split


def format_students(count: int) -> str:
    return ngettext("{count} student", "{count} students", count)


def _make_corridor(rooms: memoryview) -> memoryview:
    """Copies the rooms, with a room at each end for the students who leave the corridor."""
    corridor = buffers.int64s(len(rooms) + 2)
    corridor[1:-1] = rooms
    return corridor


def _switch_off(corridor: memoryview, room: int) -> None:
    half, corridor[room] = divmod(corridor[room], 2)
    corridor[room - 1] += half
    corridor[room + 1] += half


def _switches(corridor: memoryview, target: int) -> Iterator[int]:
    """Yields the rooms to switch off. Crowded rooms take turns, which keeps the list short."""
    excluded = {0, target, len(corridor) - 1}
    crowded = (room for room, held in enumerate(corridor) if held > 1 and room not in excluded)
    queue = deque(islice(crowded, MAX_SWITCHES + 1))
    while queue:
        room = queue.popleft()
        neighbours = [near for near in (room - 1, room + 1) if near not in excluded]
        uncrowded = [near for near in neighbours if corridor[near] <= 1]
        _switch_off(corridor, room)
        queue.extend(near for near in uncrowded if corridor[near] > 1)
        yield room


def _format_rooms(corridor: memoryview, centre: int, target: int) -> str:
    """Lists the rooms around `centre`, with the target in brackets."""
    last = len(corridor) - 2
    start = max(min(centre - _ROOMS_SHOWN // 2, last - _ROOMS_SHOWN + 1), 1)
    shown = range(start, min(start + _ROOMS_SHOWN, last + 1))
    held = list(format_runs(corridor[start : shown.stop]))
    if target in shown:
        before = format_runs(corridor[start:target])
        after = format_runs(corridor[target + 1 : shown.stop])
        held = [*before, f"[{corridor[target]}]", *after]
    text = " ".join(held)
    if len(shown) < last:
        text += _(" (rooms {first} to {last})", first=start, last=shown[-1])
    return text
