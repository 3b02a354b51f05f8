"""The operations that leave the answer, and the shortfalls that rule out the next number."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from answerkey.messages import _, ngettext
from answerkey.problems.explanation import SHOWN, Explanation, Question, format_rest, format_runs

MAX_LISTED = 500_000  # values in all the `remove` lists; any prefix of the judge's size fits
_WORDS_SHOWN = 20

Operation = tuple[Sequence[int], int, int]  # what is removed, what is added, how many times
Shortfall = tuple[int, int, int]  # the value, how many are needed, how many are there


def explain(question: Question) -> Explanation:
    prefix, best = question.row[: question.at], question.answer
    counts = [0] * (min(best, len(prefix)) + 1)
    for value in prefix:
        if value < len(counts):
            counts[value] += 1
    shortfalls = _shortfalls(counts, best + 1, len(prefix))
    cost = best + 1 + sum((need - held) * (value - 1) for value, need, held in shortfalls)
    operations: list[Operation] = []
    listed = 0
    for operation in _operations(prefix, counts, best):
        listed += len(operation[0])
        if listed > MAX_LISTED:
            del operations[SHOWN:]
            break
        operations.append(operation)
    truncated = listed > MAX_LISTED

    def account() -> Iterator[str]:
        yield _(
            "From the first {elements}, {best} can be left.",
            elements=format_elements(len(prefix)),
            best=best,
        )
        yield from _replay(prefix, operations[:SHOWN])
        yield from format_rest(len(operations), truncated)
        yield from _rule_out(best + 1, shortfalls, cost, len(prefix))

    facts: dict[str, object] = {
        "operations": [
            {"remove": list(map(str, removed)), "add": added, "times": times}
            for removed, added, times in operations
        ],
        "next": {
            "number": str(best + 1),
            "takes_at_least": str(cost),
            "elements": len(prefix),
            "shortfalls": [
                {"value": value, "needed": need, "held": held} for value, need, held in shortfalls
            ],
        },
    }
    return Explanation(facts=facts, account=account, truncated=truncated)


def format_elements(count: int) -> str:
    return ngettext("{count} element", "{count} elements", count)


def format_too_few(target: object, cost: object, length: int) -> str:
    return _(
        "So {target} takes at least {cost} elements, and you have only {length}.",
        target=target,
        cost=cost,
        length=length,
    )


def _shortfalls(counts: list[int], target: int, budget: int) -> list[Shortfall]:
    """Lists the values below `target` that have too few copies, largest first.

    It stops once making `target` would take more than `budget` elements.
    """
    shortfalls = []
    need = 1
    cost = target
    for value in range(target - 1, 0, -1):
        if cost > budget:
            break
        missing = need - counts[value]
        if missing > 0:
            shortfalls.append((value, need, counts[value]))
            need += missing
            cost += missing * (value - 1)
    return shortfalls


def _operations(prefix: memoryview, counts: list[int], best: int) -> Iterator[Operation]:
    """Spare elements become zeros, missing values are made from below, and the rest is merged."""
    if len(prefix) == 1:
        if prefix[0] == 0:
            yield [0], 1, 1
        return
    missing = {value: need - held for value, need, held in _shortfalls(counts, best, len(prefix))}
    need = 1
    used = [0] * best
    for value in range(best - 1, 0, -1):
        used[value] = min(need, counts[value])
        need += missing.get(value, 0)
    to_zeros: Counter[int] = Counter()
    zeros = counts[0]
    merged = []
    for value in prefix:
        if 0 < value < best and used[value]:
            used[value] -= 1
        elif value and (zeros < need or value == best):  # a `best` would spoil the last MEX
            to_zeros[value] += 1
            zeros += 1
        elif value:
            merged.append(value)
        if len(to_zeros) + len(merged) > MAX_LISTED:
            break
    yield from (([value], 0, times) for value, times in to_zeros.items())
    if len(to_zeros) + len(merged) <= MAX_LISTED:
        yield from ((range(value), value, missing[value]) for value in sorted(missing))
    yield sorted([*range(best), *[0] * (zeros - need), *merged]), best, 1


def _replay(prefix: memoryview, operations: list[Operation]) -> Iterator[str]:
    if len(prefix) > MAX_LISTED:
        return
    held = Counter(sorted(prefix))  # in order, so that sorting it again is quick
    yield "  " + _("at the start: {state}", state=format_multiset(sorted(held.elements())))
    for removed, added, times in operations:
        held.subtract({value: count * times for value, count in Counter(removed).items()})
        held[added] += times
        state = (value for value in sorted(held) for _copy in range(held[value]))
        step = _("replace {part} by its MEX, {mex}", part=format_multiset(removed), mex=added)
        again = ngettext(", {count} time", ", {count} times", times) if times > 1 else ""
        yield f"  {step}{again}: {format_multiset(state)}"


def _rule_out(target: int, shortfalls: list[Shortfall], cost: int, length: int) -> Iterator[str]:
    yield _(
        "{target} cannot be left. The last operation would take one each of 0 to {below}, "
        "which is {elements}.",
        target=target,
        below=target - 1,
        elements=format_elements(target),
    )
    if shortfalls:
        yield _("A missing copy of a value v must be made from one each of 0 to v - 1.")
        yield _("That adds v - 1 elements to the total, and 1 to the need for every smaller value.")
    total = target
    for value, need, held in shortfalls[:SHOWN]:
        before = total
        total += (need - held) * (value - 1)
        yield "  " + _(
            "value {value}: need {need}, have {held}, so make {made}; the total is {sum}",
            value=value,
            need=need,
            held=held,
            made=need - held,
            sum=f"{before} + {need - held} × {value - 1} = {total}",
        )
    if hidden := shortfalls[SHOWN:]:
        rest = f"{total} + {cost - total} = {cost}"
        yield "  " + _("... and {count} more; the total is {sum}", count=len(hidden), sum=rest)
    yield format_too_few(target, cost, length)


def format_multiset(values: Iterable[int]) -> str:
    shown = list(islice(format_runs(values), _WORDS_SHOWN + 1))
    if len(shown) > _WORDS_SHOWN:
        shown[-1] = "..."
    return "{" + " ".join(shown) + "}"
