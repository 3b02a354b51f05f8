"""The switches that fill one room."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from answerkey import buffers
from answerkey.algorithms.coffee_break import most_students
from answerkey.messages import _, ngettext
from answerkey.problems.explanation import SHOWN, Explanation, Question, rest_of, runs

MAX_SWITCHES = 200_000
_ROOMS_SHOWN = 15


def explain(question: Question) -> Explanation:
    rooms, target = question.row, question.at
    here = rooms[target - 1]
    from_left = most_students(rooms[:target], buffers.one_case(target))[-1] - here
    from_right = question.answer - here - from_left
    switches = list(islice(_switches(_corridor(rooms), target), MAX_SWITCHES + 1))
    truncated = len(switches) > MAX_SWITCHES

    def account() -> Iterator[str]:
        yield total_of(question, from_left, from_right)
        corridor = _corridor(rooms)
        yield _("The rooms at the start, with room {room} in brackets:", room=target)
        yield f"  {_state(corridor, target, target)}"
        if switches:
            yield _("Switch off the light in these rooms. Half go left, and half go right:")
        for room in switches[:SHOWN]:
            split = split_of(corridor[room])
            _switch_off(corridor, room)
            state = _state(corridor, room, target)
            yield "  " + _(
                "room {room}: {split}, giving {state}", room=room, split=split, state=state
            )
        yield from rest_of(len(switches), truncated)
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


def total_of(question: Question, from_left: object, from_right: object) -> str:
    return _(
        "Room {room} can hold {students}: {here} there at the start + {left} from the left + "
        "{right} from the right = {answer}.",
        room=question.at,
        students=of_students(question.answer),
        here=question.row[question.at - 1],
        left=from_left,
        right=from_right,
        answer=question.answer,
    )


def split_of(students: int) -> str:
    split = _("{all} = {half} left + {half} right", all=students, half=students // 2)
    return split + _(" + 1 who stays") * (students % 2)


def of_students(count: int) -> str:
    return ngettext("{count} student", "{count} students", count)


def _corridor(rooms: memoryview) -> memoryview:
    corridor = buffers.int64s(len(rooms) + 2)
    corridor[1:-1] = rooms
    return corridor


def _switch_off(corridor: memoryview, room: int) -> None:
    half, corridor[room] = divmod(corridor[room], 2)
    corridor[room - 1] += half
    corridor[room + 1] += half


def _switches(corridor: memoryview, target: int) -> Iterator[int]:
    """Crowded rooms take turns, which lets each gather students and keeps the list short."""
    alone = {0, target, len(corridor) - 1}
    crowded = (room for room, held in enumerate(corridor) if held > 1 and room not in alone)
    turns = deque(islice(crowded, MAX_SWITCHES + 1))
    while turns:
        room = turns.popleft()
        quiet = [near for near in (room - 1, room + 1) if corridor[near] <= 1 and near not in alone]
        _switch_off(corridor, room)
        turns.extend(near for near in quiet if corridor[near] > 1)
        yield room


def _state(corridor: memoryview, centre: int, target: int) -> str:
    """The rooms around `centre`, with the target in brackets."""
    last = len(corridor) - 2
    start = max(min(centre - _ROOMS_SHOWN // 2, last - _ROOMS_SHOWN + 1), 1)
    shown = range(start, min(start + _ROOMS_SHOWN, last + 1))
    held = list(runs(corridor[start : shown.stop]))
    if target in shown:
        before, after = runs(corridor[start:target]), runs(corridor[target + 1 : shown.stop])
        held = [*before, f"[{corridor[target]}]", *after]
    part = (
        "" if len(shown) == last else _(" (rooms {first} to {last})", first=start, last=shown[-1])
    )
    return " ".join(held) + part
