"""Students moving between rooms: each switch if there are few, or else each side as it settles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import cast

from answerkey import buffers
from answerkey.algorithms.coffee_break import most_students
from answerkey.messages import _
from answerkey.problems.coffee_break.explanation import format_split, format_students, format_total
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
        self.row = question.row
        self.target = question.at
        self.changes: RoomChanges = {0: 0, len(self.row) + 1: 0}

    def at_start(self, room: int) -> int:
        return self.row[room - 1]

    def held(self, room: int) -> int | None:
        return self.changes[room] if room in self.changes else self.at_start(room)

    def add(self, room: int, students: int) -> None:
        self.changes[room] = (self.held(room) or 0) + students

    def rooms_around(self, middle: int) -> range:
        last = len(self.row)
        first = max(min(middle - _REACH, last - 2 * _REACH), 1)
        return range(first, min(first + 2 * _REACH, last) + 1)

    def scene(self, caption: str, moves: Sequence[Move] = ()) -> _Scene:
        """The view stays on the target for as long as the moves can be seen from there."""
        rooms = self.rooms_around(self.target)
        touched = (room for move in moves for room in move[:2] if 1 <= room <= len(self.row))
        if any(room not in rooms for room in touched):
            rooms = self.rooms_around(moves[0][0])
        return _Scene(
            caption, rooms, [self.held(room) for room in rooms], moves, self.held(self.target) or 0
        )


def draw(question: Question, explanation: Explanation) -> dict[str, object]:
    facts, target, corridor = explanation.facts, question.at, _Corridor(question)
    switches = cast(list[int], facts["switches"])
    shows_each_switch = not explanation.truncated and len(switches) <= MAX_SWITCHES
    here = corridor.at_start(target)
    start = _(
        "Room {room} starts with {students}. Its light stays on.",
        room=target,
        students=format_students(here),
    )
    end = _("In the end every other room holds 0 or 1, so it can send nobody.")
    scenes = [
        corridor.scene(start),
        *(_switch_scenes(corridor, switches) if shows_each_switch else _settling_scenes(corridor)),
        corridor.scene(f"{end} {format_total(question, facts['from_left'], facts['from_right'])}"),
    ]
    peak = max(held or 1 for scene in scenes for held in (*scene.held, scene.in_target))
    legend = _("★ marks the room to fill. Students who leave the corridor do not come back.")
    if not shows_each_switch:
        legend += " " + _("There are too many switches to show, so a step stands for many.")
    frames = [_frame(scene, peak) for scene in scenes]
    return {"kind": "rooms", "legend": legend, "target": target, "frames": frames}


def _frame(scene: _Scene, peak: int) -> dict[str, object]:
    """Repeats the target room apart from the others, to keep it in view beside distant moves."""
    return {
        "caption": scene.caption,
        "first": scene.rooms.start,
        "held": [_("0 or 1") if held is None else str(held) for held in scene.held],
        "percent": [ceil(100 * (held or 0) / peak) for held in scene.held],
        "target": {"held": str(scene.in_target), "percent": ceil(100 * scene.in_target / peak)},
        "moves": [[source, destination, str(count)] for source, destination, count in scene.moves],
    }


def _switch_scenes(corridor: _Corridor, switches: list[int]) -> Iterator[_Scene]:
    for room in switches:
        held = corridor.held(room) or 0
        half, corridor.changes[room] = divmod(held, 2)
        for near in (room - 1, room + 1):
            corridor.add(near, half)
        caption = _(
            "Switch off the light in room {room}: {split}.", room=room, split=format_split(held)
        )
        yield corridor.scene(caption, [(room, room - 1, half), (room, room + 1, half)])


def _settling_scenes(corridor: _Corridor) -> Iterator[_Scene]:
    """Each side settles from its far end, and takes in one more room with each step."""
    row, target = corridor.row, corridor.target
    shown = corridor.rooms_around(target)
    left = range(max(shown[0], target - _REACH), target)
    right = range(min(shown[-1], target + _REACH), target, -1)
    for side, end in ((left, 1), (right, len(row))):
        for room in side:
            destination = room + side.step
            low, high = sorted((end, destination))
            # If the corridor ends at `destination`, that room gets only what this side pushes.
            best = most_students(row[low - 1 : high], buffers.one_case(high - low + 1))
            pushed = best[destination - low] - corridor.at_start(destination)
            low, high = sorted((end, room))
            corridor.changes.update({near: None for near in shown if low <= near <= high})
            corridor.add(destination, pushed)
            instruction = _("Switch off the light in room {room} until it holds 0 or 1.", room=room)
            if low < high:
                instruction = _(
                    "Switch off the light in rooms {low} to {high} until each holds 0 or 1.",
                    low=low,
                    high=high,
                )
            students = format_students(pushed)
            sent = _("This sends {students} to room {room}.", students=students, room=destination)
            yield corridor.scene(f"{instruction} {sent}", [(room, destination, pushed)])
