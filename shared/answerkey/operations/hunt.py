"""From a program's output on one input, its smallest failing case and smaller inputs to try.

The student runs the program, so each input costs a round, and holds as many guesses as it can.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import accumulate, pairwise

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.operations.compare import Difference, first_difference, without_closing_words
from answerkey.operations.generate import obey_rules
from answerkey.operations.ladder import MOST_VALUES, Row, lightest_first, packed, weight_of
from answerkey.operations.solve import solve
from answerkey.problems import Problem
from answerkey.problems.generators import Draft
from answerkey.quoting import quote
from answerkey.text.format import Format

_MOST_NEXT = 3
_MANY_CASES = 200
_TRACEABLE = 40  # values; in a longer row, single values are not worth changing
_LONG = 2000  # values; a longer row is only cut
_FEW = 3  # values; no round is worth making these fewer
_WORTH = 12  # nor is a round worth less than one value in so many

Fault = tuple[Difference, bytes]  # within one case, with what was printed for it


class Aim(StrEnum):
    """Why an input is tried."""

    FIND = auto()
    SMALLER = auto()  # its first case failed before, and the others are smaller than that
    AFTER = auto()  # its last case may fail only after the others


@dataclass(frozen=True)
class Finding:
    draft: Draft  # the least that is seen to fail
    difference: Difference | None  # None if the program stopped, or printed nothing
    printed: bytes
    case: int  # where the first case of `draft` stood in the input, from 1
    next: list[tuple[Aim, Draft]]  # to try in turn, until one fails
    needs_earlier_case: bool = False
    counts: tuple[int, int] | None = None  # the words printed and needed, if they differ


def examine(
    problem: Problem, draft: Draft, aim: Aim, output: bytes, *, crashed: bool = False
) -> Finding | None:
    """None if the output is right. A slip in pasting it is refused, and blamed on no case."""
    data = problem.format.write(*draft)
    answer = solve(problem, data)
    words, needed = output.split(), answer.split()
    if words == data.split():
        raise InputError(_("this is the input: give what your program printed for it"))
    if words[: len(needed)] == needed:
        if crashed:
            output = b""
        elif len(words) > len(needed) and not words[len(needed)].lstrip(b"-").isdigit():
            raise InputError(
                _(
                    "every number is right, but {word} follows them: remove it and what comes "
                    "after, and if your program prints that, a judge will fail it",
                    word=quote(words[len(needed)].decode(errors="replace")),
                )
            )
    found = _narrowed(problem.format, draft, aim, answer, output)
    if not found:
        return None
    if output.strip() and len(words) != len(needed):
        found = replace(found, counts=(len(words), len(needed)))
    return replace(found, next=[(why, one) for why, one in found.next if one != draft])


def _narrowed(form: Format, draft: Draft, aim: Aim, answer: bytes, output: bytes) -> Finding | None:
    rows = draft[1]
    if not (first := first_difference(answer, output)):
        return None
    if not output.strip():
        smaller = _fewer_cases(draft) if len(rows) > 1 else _shorter(form, draft, None)
        return Finding(draft, None, b"", 1, [(Aim.FIND, one) for one in smaller])
    if not form.cases:
        smaller = _shorter(form, draft, first.position)
        return Finding(draft, first, output, 1, [(Aim.SMALLER, one) for one in smaller])
    lines = _by_case(answer, without_closing_words(output), first)
    if not lines and aim is Aim.FIND and len(rows) > 1:  # no case is sure to fail by itself
        parts = _around(draft, first.case - 1)
        return Finding(draft, first, output, 1, [(Aim.FIND, one) for one in parts])
    faults = _faults(answer, lines) if lines else _first_fault(answer, output, first)
    earliest = min(faults)
    after = [(Aim.AFTER, one) for one in _with_earlier(rows, earliest, faults[earliest][0])]
    if earliest and aim is not Aim.FIND:
        difference = replace(faults[earliest][0], case=earliest + 1)
        printed = b"\n".join([*answer.splitlines()[:earliest], faults[earliest][1]])
        return Finding(((), rows[: earliest + 1]), difference, printed, 1, after, True)
    least = min(faults, key=lambda case: weight_of(rows[case]))
    if aim is Aim.SMALLER and not _is_much_less(rows[least], rows[0]):
        return Finding(((), rows[:1]), *faults[0], 1, [])
    variants = _variants(form, rows[least], faults[least][0].position)
    again = [(Aim.SMALLER, packed(form, [rows[least], *variants]))] if least or variants else []
    if len(rows[least]) > _LONG:  # it would leave no room for the others
        again = [(Aim.FIND, packed(form, variants))]
    return Finding(((), [rows[least]]), *faults[least], least + 1, again + after)


def _by_case(answer: bytes, output: bytes, first: Difference) -> list[bytes] | None:
    """Divides the output by its lines, or else by its words. Returns None if neither fit."""
    lines = [line for line in output.splitlines() if line.strip()]
    if len(lines) == answer.count(b"\n"):
        return lines
    words, bounds = output.split(), _bounds(answer)
    if first.by_line or len(words) != bounds[-1]:
        return None
    return [b" ".join(words[start:stop]) for start, stop in pairwise(bounds)]


def _bounds(answer: bytes) -> list[int]:
    return list(accumulate((line.count(b" ") + 1 for line in answer.splitlines()), initial=0))


def _faults(answer: bytes, lines: list[bytes]) -> dict[int, Fault]:
    """By case, from 0."""
    pairs = zip(answer.splitlines(keepends=True), lines, strict=True)
    found = ((first_difference(right, line), line) for right, line in pairs)
    return {case: (difference, line) for case, (difference, line) in enumerate(found) if difference}


def _first_fault(answer: bytes, output: bytes, first: Difference) -> dict[int, Fault]:
    start, stop = _bounds(answer)[first.case - 1 : first.case + 1]
    if first.found is None:
        stop = start + first.position - 1
    elif first.expected is None:
        stop += 1
    own = b" ".join(output.split()[start:stop])
    return {first.case - 1: (replace(first, case=1), own)}


def _around(draft: Draft, case: int) -> list[Draft]:
    """The case alone, then with a neighbour, and then the halves."""
    parameters, rows = draft
    near = (rows[case : case + 1], rows[max(case - 1, 0) : case + 1], rows[case : case + 2])
    parts = [*((parameters, one) for one in near if len(one) < len(rows)), *_fewer_cases(draft)]
    return [one for at, one in enumerate(parts) if one not in parts[:at]]


def _variants(form: Format, row: Row, at: int) -> list[Row]:
    """Smaller rows that may well fail too. `at` is the first wrong position."""
    size, low = len(row), form.value.low

    def made() -> Iterator[Row]:
        lengths = [*range(1, 9), *(size * 3**k // 4**k for k in range(1, 30))]
        for length in (length for length in lengths if length <= MOST_VALUES // 8):
            yield from (row[:length], row[-length:], row[max(at - length, 0) : at])
            yield row[max(at - 1 - length // 2, 0) :][:length]
        yield row[:at]
        if size > _LONG:
            return
        step = size // _TRACEABLE + 1
        yield from (row[:start] + row[start + step :] for start in range(0, size, step))
        for shift in range(1, max(row).bit_length() + 1):
            yield [max(value >> shift, low) for value in row]
        for index in range(size if size <= _TRACEABLE else 0):
            for value in (low, row[index] // 10, row[index] // 2, row[index] - 1):
                yield [*row[:index], max(value, low), *row[index + 1 :]]

    return lightest_first(one for one in made() if one and weight_of(one) < weight_of(row))


def _with_earlier(rows: list[Row], case: int, difference: Difference) -> list[Draft]:
    """The case after fewer of those before it, or shorter ones."""
    if not case:
        return []
    own, before = rows[case], rows[:case]
    guesses = [
        [before[-1], own],
        [max(before, key=max), own],
        [*before[case // 2 :], own],
        [*before, own],
    ]
    if len(rows) == 2:
        start, half = own[: difference.position], len(before[0]) // 2
        guesses = [[before[0][half:], start], [before[0][:half], start], [before[0], start]]
    whole = sum(map(len, rows))
    kept = [one for one in guesses if all(one) and _FEW < whole > sum(map(len, one))]
    distinct = [one for at, one in enumerate(kept) if one not in kept[:at]]
    return [((), one) for one in distinct[:_MOST_NEXT]]


def _fewer_cases(draft: Draft) -> list[Draft]:
    """A crash loses the output that would tell its case, so it is found by halves.

    Each part is half of what the parts before it left. Most crashes show on the lightest cases,
    which come first, so among many a few of those are tried at once.
    """
    parameters, rows = draft
    cuts = [0, len(rows) // 16] if len(rows) > _MANY_CASES else [0]
    while cuts[-1] < len(rows):
        cuts.append((cuts[-1] + len(rows) + 1) // 2)
    return [(parameters, rows[start:stop]) for start, stop in pairwise(cuts)]


def _shorter(form: Format, draft: Draft, at: int | None) -> list[Draft]:
    """A few parts of the only case, from the shortest."""
    parameters, [row] = draft
    if len(row) <= _FEW:
        return []
    parts = [row[:_FEW], row[: len(row) // 2], row[len(row) // 2 :]]
    if at:  # a parameter may count values, so that many before the fault are tried too
        starts = (max(at - 1 - count, 0) for count in (*parameters[:1], 2 * sum(parameters[:1])))
        parts = [*(row[start:at] for start in starts), row[:at]]
    kept = lightest_first(part for part in parts if 0 < len(part) < len(row))
    return [obey_rules(form, (parameters, [part])) for part in kept[:_MOST_NEXT]]


def _is_much_less(row: Row, other: Row) -> bool:
    """Whether it is worth another round."""
    return len(row) < len(other) - len(other) // _WORTH or 2 * sum(row) < sum(other) - _TRACEABLE
