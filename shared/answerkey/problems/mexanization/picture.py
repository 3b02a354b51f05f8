"""The multiset as tiles. Each step has two frames: a part is chosen, and then it is replaced."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import TypedDict, cast

from answerkey.errors import counted
from answerkey.problems.explanation import Explanation, Question

MAX_OPERATIONS = 24  # up to this many are shown one by one
_ENDS = 5  # steps kept at each end of a long run
_SINGLES = 24  # up to this many elements have a tile each
_LOWEST, _HIGHEST = 12, 4  # values kept at the ends of a large multiset


class Operation(TypedDict):
    remove: list[str]
    add: int
    times: int


def draw(question: Question, explanation: Explanation) -> dict[str, object] | None:
    if explanation.truncated:  # far past the judge's size, the operations are not all listed
        return None
    held, length = Counter(sorted(question.row[: question.at])), question.at
    start = f"The multiset starts as the first {counted(length, 'element')}."
    frames = [_frame(start, _group("The multiset", "plain", held))]
    for step in _steps(cast(list[Operation], explanation.facts["operations"])):
        taken, made = _effect(step)
        for value, count in taken.items():  # `held -= taken` would walk the whole multiset
            if left := held.pop(value) - count:
                held[value] = left
        rest = _group("The rest", "plain", held)
        choose, replace = _captions(step, taken.total())
        frames.append(_frame(choose, _group("Chosen", "chosen", taken), rest))
        frames.append(_frame(replace, _group("New", "new", made), rest))
        held.update(made)
    denial = cast(dict[str, object], explanation.facts["next"])
    end = (
        f"Only {question.answer} is left. To leave {denial['number']} would take at least "
        f"{denial['takes_at_least']} elements, and you have only {length}."
    )
    frames.append(_frame(end, _group("The answer", "new", held)))
    legend = "The MEX is the smallest of 0, 1, 2, … that is missing. 0×64 means 64 zeros."
    return {"kind": "tiles", "legend": legend, "frames": frames}


def _steps(operations: list[Operation]) -> Iterator[list[Operation]]:
    """The operations that each step stands for."""
    if sum(operation["times"] for operation in operations) <= MAX_OPERATIONS:
        for operation in operations:
            once = Operation(remove=operation["remove"], add=operation["add"], times=1)
            yield from [[once]] * operation["times"]
        return
    for makes_zeros, like in groupby(operations, lambda operation: operation["add"] == 0):
        run = list(like)
        if makes_zeros:
            yield run
        elif len(run) <= 2 * _ENDS + 1:
            yield from ([operation] for operation in run)
        else:
            yield from ([operation] for operation in run[:_ENDS])
            yield run[_ENDS:-_ENDS]
            yield from ([operation] for operation in run[-_ENDS:])


def _effect(step: list[Operation]) -> tuple[Counter[int], Counter[int]]:
    """What a step takes and what it leaves. What it makes and then uses up is in neither."""
    change: Counter[int] = Counter()
    for operation in step:
        times = operation["times"]
        for value in map(int, operation["remove"]):
            change[value] = change.get(value, 0) - times
        change[operation["add"]] += times
    return -change, +change


def _captions(step: list[Operation], taken: int) -> tuple[str, str]:
    times, low, high = sum(each["times"] for each in step), step[0]["add"], step[-1]["add"]
    elements = counted(taken, "element")
    if times == 1:
        missing = f"The smallest number that is missing from the chosen part is {low}."
        return f"Choose {elements}. {missing}", f"The part is replaced by its MEX, {low}."
    if high == 0:
        return (
            f"Choose {elements}, one at a time. None of them is 0, so the MEX of each is 0.",
            f"After {times} operations, each has become a 0.",
        )
    if low == high:
        part = f"one each of 0 to {low - 1}" if low > 1 else "one 0"
        return (
            f"Choose {part}, {times} times over.",
            f"Each of the {times} parts is replaced by its MEX, {low}.",
        )
    return (
        f"The next {times} operations work in the same way. Together they use up {elements}.",
        f"They make missing values from {low} to {high}, and leave these.",
    )


def _frame(caption: str, *groups: dict[str, object]) -> dict[str, object]:
    return {"caption": caption, "groups": groups}


def _group(label: str, look: str, held: Counter[int]) -> dict[str, object]:
    size, values = held.total(), sorted(held)
    if size <= _SINGLES:
        tiles = [str(value) for value in sorted(held.elements())]
    else:
        kept = values[:_LOWEST] + values[_LOWEST:][-_HIGHEST:]
        tiles = [f"{value}×{held[value]}" if held[value] > 1 else str(value) for value in kept]
        if hidden := size - sum(held[value] for value in kept):
            tiles.insert(_LOWEST, f"… {hidden} more …")
    return {"label": f"{label}: {counted(size, 'element')}", "look": look, "tiles": tiles}
