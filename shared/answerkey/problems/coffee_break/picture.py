"""Students moving between rooms: each switch if there are few, or else each side as it settles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import cast

from answerkey import buffers
from answerkey.algorithms.coffee_break import most_students
from answerkey.messages import _
from answerkey.problems.coffee_break.explanation import of_students, split_of, total_of
from answerkey.problems.explanation import Explanation, Question

MAX_SWITCHES = 150
_REACH = 5  # rooms shown on each side of the middle one

Move = tuple[int, int, int]  # from which room, to which room, how many students
RoomChanges = dict[int, int | None]  # what rooms now hold; None stands for "0 or 1"


@dataclass(frozen=True)
class _Scene:
    caption: str
    rooms: range
    held: list[int | None]
    moves: Sequence[Move]
    in_target: int


class _Corridor:
    """Keeps only the rooms that have changed, so a million rooms cost nothing."""

    def __init__(self, question: Question) -> None:
        self.row, self.target = question.row, question.at
        self.changes: RoomChanges = {0: 0, len(self.row) + 1: 0}

    def start(self, room: int) -> int:
        return self.row[room - 1]

    def held(self, room: int) -> int | None:
        return self.changes[room] if room in self.changes else self.start(room)

    def add(self, room: int, students: int) -> None:
        self.changes[room] = (self.held(room) or 0) + students

    def around(self, middle: int) -> range:
        last = len(self.row)
        first = max(min(middle - _REACH, last - 2 * _REACH), 1)
        return range(first, min(first + 2 * _REACH, last) + 1)

    def scene(self, caption: str, moves: Sequence[Move] = ()) -> _Scene:
        """The view stays on the target for as long as the moves can be seen from there."""
        rooms = self.around(self.target)
        touched = (room for move in moves for room in move[:2] if 1 <= room <= len(self.row))
        if any(room not in rooms for room in touched):
            rooms = self.around(moves[0][0])
        return _Scene(
            caption, rooms, [self.held(room) for room in rooms], moves, self.held(self.target) or 0
        )


def draw(question: Question, explanation: Explanation) -> dict[str, object]:
    facts, target, corridor = explanation.facts, question.at, _Corridor(question)
    switches = cast(list[int], facts["switches"])
    few = not explanation.truncated and len(switches) <= MAX_SWITCHES
    here = corridor.start(target)
    start = _(
        "Room {room} starts with {students}. Its light stays on.",
        room=target,
        students=of_students(here),
    )
    end = _("In the end every other room holds 0 or 1, so it can send nobody.")
    scenes = [
        corridor.scene(start),
        *(_switch(corridor, switches) if few else _settle(corridor)),
        corridor.scene(f"{end} {total_of(question, facts['from_left'], facts['from_right'])}"),
    ]
    peak = max(held or 1 for scene in scenes for held in (*scene.held, scene.in_target))
    legend = _("★ marks the room to fill. Students who leave the corridor do not come back.")
    if not few:
        legend += " " + _("There are too many switches to show, so a step stands for many.")
    frames = [_frame(scene, peak) for scene in scenes]
    return {"kind": "rooms", "legend": legend, "target": target, "frames": frames}


def _frame(scene: _Scene, peak: int) -> dict[str, object]:
    """The target is given apart too, so that it can stay in view when the moves are far away."""
    return {
        "caption": scene.caption,
        "first": scene.rooms.start,
        "held": [_("0 or 1") if held is None else str(held) for held in scene.held],
        "percent": [ceil(100 * (held or 0) / peak) for held in scene.held],
        "target": {"held": str(scene.in_target), "percent": ceil(100 * scene.in_target / peak)},
        "moves": [[source, to, str(count)] for source, to, count in scene.moves],
    }


def _switch(corridor: _Corridor, switches: list[int]) -> Iterator[_Scene]:
    for room in switches:
        held = corridor.held(room) or 0
        half, corridor.changes[room] = divmod(held, 2)
        for near in (room - 1, room + 1):
            corridor.add(near, half)
        caption = _(
            "Switch off the light in room {room}: {split}.", room=room, split=split_of(held)
        )
        yield corridor.scene(caption, [(room, room - 1, half), (room, room + 1, half)])


def _settle(corridor: _Corridor) -> Iterator[_Scene]:
    """Each side settles from its far end, and takes in one more room with each step."""
    row, target = corridor.row, corridor.target
    shown = corridor.around(target)
    left = range(max(shown[0], target - _REACH), target)
    right = range(min(shown[-1], target + _REACH), target, -1)
    for side, end in ((left, 1), (right, len(row))):
        for room in side:
            to = room + side.step
            low, high = sorted((end, to))
            # In a corridor that ends at `to`, that room gets what this side pushes and no more.
            most = most_students(row[low - 1 : high], buffers.one_case(high - low + 1))
            pushed = most[to - low] - corridor.start(to)
            low, high = sorted((end, room))
            corridor.changes.update({near: None for near in shown if low <= near <= high})
            corridor.add(to, pushed)
            which = _("Switch off the light in room {room} until it holds 0 or 1.", room=room)
            if low < high:
                which = _(
                    "Switch off the light in rooms {low} to {high} until each holds 0 or 1.",
                    low=low,
                    high=high,
                )
            sent = _("This sends {students} to room {room}.", students=of_students(pushed), room=to)
            yield corridor.scene(f"{which} {sent}", [(room, to, pushed)])
