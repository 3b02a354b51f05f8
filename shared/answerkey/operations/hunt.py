"""Finds the smallest case that a program's output gets wrong, and smaller inputs to try next.

The student runs the program by hand, so each input costs a round, and holds as many guesses as fit.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import accumulate, pairwise

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.operations.compare import Difference, first_difference, without_closing_words
from answerkey.operations.generate import obey_rules
from answerkey.operations.ladder import MAX_INPUT_VALUES, Row, pack_rows, row_weight, sample_rows
from answerkey.operations.solve import solve
from answerkey.problems import Problem
from answerkey.problems.generators import Draft
from answerkey.quoting import quote
from answerkey.text.format import Format

_MAX_NEXT_INPUTS = 3
_MANY_CASES = 200
_TRACEABLE_LENGTH = 40  # in a longer row, single values are not worth changing
_LONG_ROW = 2000  # a row with more values is only cut, and its values are not changed
_FEW_VALUES = 3  # an input this small is not worth another round
_MIN_GAIN_DIVISOR = 12  # a shorter row is worth another round if it saves over 1/12 of the values

# The difference within one case, and what the program printed for that case.
Fault = tuple[Difference, bytes]


class Aim(StrEnum):
    """Why an input is tried."""

    FIND = auto()  # the failing case, if there is one, is still to be found
    SMALLER = auto()  # the first case failed before, and the other cases are smaller
    AFTER = auto()  # the last case may fail only after the other cases


@dataclass(frozen=True)
class Finding:
    """A failure, and the inputs that may narrow it down."""

    draft: Draft  # the smallest input that is seen to fail
    difference: Difference | None  # None if the program stopped, or printed nothing
    printed: bytes
    case: int  # where the first case of `draft` stood in the input, from 1
    next: list[tuple[Aim, Draft]]  # the inputs to try in turn, until one fails
    needs_earlier_case: bool = False
    counts: tuple[int, int] | None = None  # how many words were printed and expected, if unequal


def examine(
    problem: Problem, draft: Draft, aim: Aim, output: bytes, *, crashed: bool = False
) -> Finding | None:
    """Returns None if the output is right. Raises InputError if it was pasted wrongly."""
    data = problem.format.write(*draft)
    answer = solve(problem, data)
    words, expected = output.split(), answer.split()
    if words == data.split():
        raise InputError(_("this is the input: give what your program printed for it"))
    if words[: len(expected)] == expected:
        if crashed:
            output = b""
        elif len(words) > len(expected) and not words[len(expected)].lstrip(b"-").isdigit():
            raise InputError(
                _(
                    "every number is right, but {word} follows them: remove it and what comes "
                    "after, and if your program prints that, a judge will fail it",
                    word=quote(words[len(expected)].decode(errors="replace")),
                )
            )
    finding = _narrow(problem.format, draft, aim, answer, output)
    if not finding:
        return None
    if output.strip() and len(words) != len(expected):
        finding = replace(finding, counts=(len(words), len(expected)))
    untried = [(next_aim, guess) for next_aim, guess in finding.next if guess != draft]
    return replace(finding, next=untried)


def _narrow(form: Format, draft: Draft, aim: Aim, answer: bytes, output: bytes) -> Finding | None:
    rows = draft[1]
    if not (first := first_difference(answer, output)):
        return None
    if not output.strip():
        smaller = _bisect_cases(draft) if len(rows) > 1 else _shorten_only_case(form, draft, None)
        return Finding(draft, None, b"", 1, [(Aim.FIND, guess) for guess in smaller])
    if not form.cases:
        smaller = _shorten_only_case(form, draft, first.position)
        return Finding(draft, first, output, 1, [(Aim.SMALLER, guess) for guess in smaller])
    lines = _split_by_case(answer, without_closing_words(output), first)
    if not lines and aim is Aim.FIND and len(rows) > 1:  # no case is sure to fail by itself
        parts = _cases_around(draft, first.case - 1)
        return Finding(draft, first, output, 1, [(Aim.FIND, part) for part in parts])
    faults = _faults_by_case(answer, lines) if lines else _first_fault(answer, output, first)
    return _choose_case(form, rows, aim, answer, faults)


def _choose_case(
    form: Format, rows: list[Row], aim: Aim, answer: bytes, faults: dict[int, Fault]
) -> Finding:
    """Chooses which of the failing cases to show, and what to try next."""
    earliest = min(faults)
    difference, printed = faults[earliest]
    after = [(Aim.AFTER, guess) for guess in _with_earlier_cases(rows, earliest, difference)]
    if earliest and aim is not Aim.FIND:  # the failure depends on the cases before it
        difference = replace(difference, case=earliest + 1)
        printed = b"\n".join([*answer.splitlines()[:earliest], printed])
        draft: Draft = (), rows[: earliest + 1]
        return Finding(draft, difference, printed, 1, after, needs_earlier_case=True)
    smallest = min(faults, key=lambda case: row_weight(rows[case]))
    row = rows[smallest]
    if aim is Aim.SMALLER and not _is_much_smaller(row, rows[0]):
        return Finding(((), rows[:1]), *faults[0], 1, [])
    difference, printed = faults[smallest]
    variants = _smaller_rows(form, row, difference.position)
    smaller = []
    if len(row) > _LONG_ROW:  # the row itself would leave no room for its variants
        smaller.append((Aim.FIND, pack_rows(form, variants)))
    elif smallest or variants:
        smaller.append((Aim.SMALLER, pack_rows(form, [row, *variants])))
    return Finding(((), [row]), difference, printed, smallest + 1, smaller + after)


def _split_by_case(answer: bytes, output: bytes, first: Difference) -> list[bytes] | None:
    """Divides the output by its lines, or else by its words. Returns None if neither fit."""
    lines = [line for line in output.splitlines() if line.strip()]
    if len(lines) == answer.count(b"\n"):
        return lines
    words, bounds = output.split(), _case_bounds(answer)
    if first.by_line or len(words) != bounds[-1]:
        return None
    return [b" ".join(words[start:stop]) for start, stop in pairwise(bounds)]


def _case_bounds(answer: bytes) -> list[int]:
    return list(accumulate((line.count(b" ") + 1 for line in answer.splitlines()), initial=0))


def _faults_by_case(answer: bytes, lines: list[bytes]) -> dict[int, Fault]:
    """Returns the fault of each wrong case, by the case's index from 0."""
    faults = {}
    pairs = zip(answer.splitlines(keepends=True), lines, strict=True)
    for case, (expected, line) in enumerate(pairs):
        if difference := first_difference(expected, line):
            faults[case] = difference, line
    return faults


def _first_fault(answer: bytes, output: bytes, first: Difference) -> dict[int, Fault]:
    start, stop = _case_bounds(answer)[first.case - 1 : first.case + 1]
    if first.found is None:
        stop = start + first.position - 1
    elif first.expected is None:
        stop += 1
    printed = b" ".join(output.split()[start:stop])
    return {first.case - 1: (replace(first, case=1), printed)}


def _cases_around(draft: Draft, case: int) -> list[Draft]:
    """Returns the case alone, then with each neighbour, and then the halves of the input."""
    parameters, rows = draft
    nearby = (rows[case : case + 1], rows[max(case - 1, 0) : case + 1], rows[case : case + 2])
    parts = [(parameters, part) for part in nearby if len(part) < len(rows)]
    return _without_repeats(parts + _bisect_cases(draft))


def _without_repeats(drafts: list[Draft]) -> list[Draft]:
    return [draft for index, draft in enumerate(drafts) if draft not in drafts[:index]]


def _smaller_rows(form: Format, row: Row, at: int) -> list[Row]:
    """Returns smaller rows that may well fail too. `at` is the first wrong position."""
    size, low = len(row), form.value.low

    def variants() -> Iterator[Row]:
        lengths = [*range(1, 9), *(size * 3**k // 4**k for k in range(1, 30))]
        for length in (length for length in lengths if length <= MAX_INPUT_VALUES // 8):
            yield from (row[:length], row[-length:], row[max(at - length, 0) : at])
            yield row[max(at - 1 - length // 2, 0) :][:length]
        yield row[:at]
        if size > _LONG_ROW:
            return
        step = size // _TRACEABLE_LENGTH + 1
        yield from (row[:start] + row[start + step :] for start in range(0, size, step))
        for shift in range(1, max(row).bit_length() + 1):
            yield [max(value >> shift, low) for value in row]
        if size > _TRACEABLE_LENGTH:
            return
        for index in range(size):
            for value in (low, row[index] // 10, row[index] // 2, row[index] - 1):
                yield [*row[:index], max(value, low), *row[index + 1 :]]

    weight = row_weight(row)
    return sample_rows(guess for guess in variants() if guess and row_weight(guess) < weight)


def _with_earlier_cases(rows: list[Row], case: int, difference: Difference) -> list[Draft]:
    """Returns inputs that put the case after fewer or shorter cases than it followed."""
    if not case:
        return []
    failing, before = rows[case], rows[:case]
    guesses = [
        [before[-1], failing],
        [max(before, key=max), failing],
        [*before[case // 2 :], failing],
        [*before, failing],
    ]
    if len(rows) == 2:
        start = failing[: difference.position]
        half = len(before[0]) // 2
        guesses = [[before[0][half:], start], [before[0][:half], start], [before[0], start]]
    total = sum(map(len, rows))
    if total <= _FEW_VALUES:
        return []
    smaller: list[Draft] = [
        ((), guess) for guess in guesses if all(guess) and sum(map(len, guess)) < total
    ]
    return _without_repeats(smaller)[:_MAX_NEXT_INPUTS]


def _bisect_cases(draft: Draft) -> list[Draft]:
    """Splits the cases into parts, to find a crash that left no output to show its case.

    Each part is half of what the parts before it left. Most crashes show on the smallest cases,
    which come first, so an input of many cases starts with a sixteenth of them.
    """
    parameters, rows = draft
    cuts = [0, len(rows) // 16] if len(rows) > _MANY_CASES else [0]
    while cuts[-1] < len(rows):
        cuts.append((cuts[-1] + len(rows) + 1) // 2)
    return [(parameters, rows[start:stop]) for start, stop in pairwise(cuts)]


def _shorten_only_case(form: Format, draft: Draft, at: int | None) -> list[Draft]:
    """Returns a few parts of the only case, the shortest first."""
    parameters, [row] = draft
    if len(row) <= _FEW_VALUES:
        return []
    parts = [row[:_FEW_VALUES], row[: len(row) // 2], row[len(row) // 2 :]]
    if at:  # a parameter may count values, so that many before the fault are tried too
        starts = (max(at - 1 - count, 0) for count in (*parameters[:1], 2 * sum(parameters[:1])))
        parts = [*(row[start:at] for start in starts), row[:at]]
    parts = sample_rows(part for part in parts if 0 < len(part) < len(row))
    return [obey_rules(form, (parameters, [part])) for part in parts[:_MAX_NEXT_INPUTS]]


def _is_much_smaller(row: Row, other: Row) -> bool:
    """Whether `row` is so much shorter or lower than `other` that it is worth another round."""
    is_shorter = len(row) < len(other) - len(other) // _MIN_GAIN_DIVISOR
    return is_shorter or 2 * sum(row) < sum(other) - _TRACEABLE_LENGTH
