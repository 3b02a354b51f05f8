"""The multiset as tiles. Each step has two frames: a part is chosen, and then it is replaced."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any, TypedDict, cast

from answerkey.messages import _
from answerkey.problems.explanation import Explanation, Question
from answerkey.problems.mexanization.explanation import (
    format_elements,
    format_multiset,
    format_too_few,
)

MAX_OPERATIONS = 24  # up to this many are shown one by one
_ENDS = 5  # steps kept at each end of a long run
_MAX_SINGLE_TILES = 24  # up to this many elements have a tile each
_LOWEST, _HIGHEST, _BESIDE = 12, 4, 2  # values kept at a large multiset's ends, and by its gap


class DrawnOperation(TypedDict):
    remove: list[str]
    add: int
    times: int


def draw(question: Question, explanation: Explanation) -> dict[str, object] | None:
    if explanation.truncated:  # far past the judge's size, the operations are not all listed
        return None
    held = Counter(sorted(question.row[: question.at]))
    length = question.at
    next_facts = cast(dict[str, Any], explanation.facts["next"])
    # The gap is the highest value of which the next number would need more copies than there are.
    gap = next((shortfall["value"] for shortfall in next_facts["shortfalls"]), None)
    start = _("The multiset starts as the first {elements}.", elements=format_elements(length))
    frames = [_frame(start, _group(_("The multiset"), "plain", held, gap))]
    for step in _steps(cast(list[DrawnOperation], explanation.facts["operations"])):
        taken, made = _effect(step)
        for value, count in taken.items():  # `held -= taken` would walk the whole multiset
            left = held.pop(value) - count
            if left:
                held[value] = left
        rest = _group(_("The rest"), "plain", held)
        choose, replace = _captions(step, taken)
        mex = step[0]["add"] if len(step) == 1 and step[0]["add"] not in taken else None
        frames.append(_frame(choose, _group(_("Chosen"), "chosen", taken, mex), rest))
        frames.append(_frame(replace, _group(_("New"), "new", made), rest))
        held.update(made)
    end = [_("Only {answer} is left.", answer=question.answer)]
    target = next_facts["number"]
    if gap is not None:
        end.append(
            _("To leave {target}, a {gap} would first have to be made.", target=target, gap=gap)
        )
    else:
        end.append(_("To leave {target} takes one of each smaller value.", target=target))
    end.append(format_too_few(target, next_facts["takes_at_least"], length))
    frames.append(_frame(" ".join(end), _group(_("The answer"), "new", held)))
    legend = _(
        "The MEX is the smallest of 0, 1, 2, … that is missing. 0×64 means 64 zeros. "
        "A dashed tile marks the missing value that matters."
    )
    return {"kind": "tiles", "legend": legend, "frames": frames}


def _steps(operations: list[DrawnOperation]) -> Iterator[list[DrawnOperation]]:
    """Groups the operations into the steps that are drawn."""
    if sum(operation["times"] for operation in operations) <= MAX_OPERATIONS:
        for operation in operations:
            once = DrawnOperation(remove=operation["remove"], add=operation["add"], times=1)
            yield from [[once]] * operation["times"]
        return
    for makes_zeros, group in groupby(operations, lambda operation: operation["add"] == 0):
        run = list(group)
        if makes_zeros:
            yield run
        elif len(run) <= 2 * _ENDS + 1:
            yield from ([operation] for operation in run)
        else:
            yield from ([operation] for operation in run[:_ENDS])
            yield run[_ENDS:-_ENDS]
            yield from ([operation] for operation in run[-_ENDS:])


def _effect(step: list[DrawnOperation]) -> tuple[Counter[int], Counter[int]]:
    """Returns what a step takes and leaves. What it makes and then uses up is in neither."""
    change: Counter[int] = Counter()
    for operation in step:
        times = operation["times"]
        for value in map(int, operation["remove"]):
            change[value] = change.get(value, 0) - times
        change[operation["add"]] += times
    return -change, +change


def _captions(step: list[DrawnOperation], taken: Counter[int]) -> tuple[str, str]:
    times = sum(operation["times"] for operation in step)
    low, high = step[0]["add"], step[-1]["add"]
    elements = format_elements(taken.total())
    if times == 1:
        part = format_multiset(sorted(taken.elements()))
        return (
            _(
                "Choose {elements}. The smallest number that is missing from them is {mex}.",
                elements=elements,
                mex=low,
            ),
            _("Replace {part} by its MEX, {mex}.", part=part, mex=low),
        )
    if high == 0:
        return (
            _(
                "Choose {elements}, one at a time. None of them is 0, so the MEX of each is 0.",
                elements=elements,
            ),
            _("Replace each of them by its MEX, 0."),
        )
    if low == high:
        return (
            _("Choose {part}, {times} times over.", part=format_multiset(range(low)), times=times),
            _("Replace each of these parts by its MEX, {mex}.", mex=low),
        )
    return (
        _(
            "The next {times} operations work in the same way. Together they use up {elements}.",
            times=times,
            elements=elements,
        ),
        _("They make missing values from {low} to {high}, and leave these.", low=low, high=high),
    )


def _frame(caption: str, *groups: dict[str, object]) -> dict[str, object]:
    return {"caption": caption, "groups": groups}


def _group(label: str, look: str, held: Counter[int], gap: int | None = None) -> dict[str, object]:
    """Draws a multiset. The tiles on both sides of `gap`, a missing value, are always shown."""
    size = held.total()
    values = sorted(held.elements()) if size <= _MAX_SINGLE_TILES else sorted(held)
    gap_index = len(values) if gap is None else bisect_left(values, gap)

    def is_shown(index: int) -> bool:
        is_at_an_end = not _LOWEST <= index < len(values) - _HIGHEST
        is_by_the_gap = gap_index - _BESIDE <= index < gap_index + _BESIDE
        return size <= _MAX_SINGLE_TILES or is_at_an_end or is_by_the_gap

    tiles: list[str] = []
    gap_tile = 0
    for shown, run in groupby(range(len(values)), is_shown):
        if not shown:
            tiles.append(_("… {count} more …", count=sum(held[values[index]] for index in run)))
            continue
        for index in run:
            copies = held[values[index]] if size > _MAX_SINGLE_TILES else 1
            tiles.append(f"{values[index]}×{copies}" if copies > 1 else str(values[index]))
            if index < gap_index:
                gap_tile = len(tiles)
    missing = None if gap is None else {"at": gap_tile, "text": _("no {value}", value=gap)}
    heading = f"{label}: {format_elements(size)}"
    return {"label": heading, "look": look, "tiles": tiles, "gap": missing}
