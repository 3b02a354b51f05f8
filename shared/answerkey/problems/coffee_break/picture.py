"""Students moving between rooms: each switch if there are few, or else each side as it settles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import cast

from answerkey import buffers
from answerkey.algorithms.coffee_break import most_students
from answerkey.errors import counted
from answerkey.problems.explanation import Explanation, Question

MAX_SWITCHES = 150
_REACH = 5  # rooms shown on each side of the middle one

Move = tuple[int, int, int]  # from which room, to which room, how many students
Changes = dict[int, int | None]  # what rooms now hold; None stands for "0 or 1"


@dataclass(frozen=True)
class _Scene:
    caption: str
    rooms: range
    held: list[int | None]
    moves: Sequence[Move]


class _Corridor:
    """Keeps only the rooms that have changed, so a million rooms cost nothing."""

    def __init__(self, question: Question) -> None:
        self.row, self.target = question.row, question.at
        self.changes: Changes = {0: 0, len(self.row) + 1: 0}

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
        return _Scene(caption, rooms, [self.held(room) for room in rooms], moves)


def draw(question: Question, explanation: Explanation) -> dict[str, object]:
    facts, target, corridor = explanation.facts, question.at, _Corridor(question)
    switches = cast(list[int], facts["switches"])
    few = not explanation.truncated and len(switches) <= MAX_SWITCHES
    here = corridor.start(target)
    scenes = [
        corridor.scene(
            f"Room {target} starts with {counted(here, 'student')}. Its light stays on."
        ),
        *(_switch(corridor, switches) if few else _settle(corridor)),
        corridor.scene(
            f"Every other room holds 0 or 1, so it can send nobody. Room {target} holds {here} "
            f"from the start + {facts['from_left']} from the left + {facts['from_right']} from "
            f"the right = {question.answer}."
        ),
    ]
    peak = max(held or 1 for scene in scenes for held in scene.held)
    return {
        "kind": "rooms",
        "legend": "★ marks the room to fill. Students who leave the corridor do not come back."
        + ("" if few else " There are too many switches to show, so a step stands for many."),
        "target": target,
        "frames": [
            {
                "caption": scene.caption,
                "first": scene.rooms.start,
                "held": ["0 or 1" if held is None else str(held) for held in scene.held],
                "percent": [ceil(100 * (held or 0) / peak) for held in scene.held],
                "moves": [[source, to, str(count)] for source, to, count in scene.moves],
            }
            for scene in scenes
        ],
    }


def _switch(corridor: _Corridor, switches: list[int]) -> Iterator[_Scene]:
    for room in switches:
        half, odd = divmod(corridor.held(room) or 0, 2)
        corridor.changes[room] = odd
        ways = []
        for near in (room - 1, room + 1):
            corridor.add(near, half)
            ways.append(f"to room {near}" if 1 <= near <= len(corridor.row) else "outside")
        yield corridor.scene(
            f"The light goes off in room {room}. It sends {half} {ways[0]} and {half} {ways[1]}"
            f"{', and 1 stays' * odd}.",
            [(room, room - 1, half), (room, room + 1, half)],
        )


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
            which = f"rooms {low} to {high} until each" if low < high else f"room {room} until it"
            yield corridor.scene(
                f"Switch off the light in {which} holds 0 or 1. "
                f"This sends {counted(pushed, 'student')} to room {to}.",
                [(room, to, pushed)],
            )
