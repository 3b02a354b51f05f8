"""Splits a list of numbers into cases, and checks that the counts agree with the line breaks.

Rows may wrap, but each must end where a line ends, and either every count has a line to itself
or none has. Line breaks are ignored only when the text does not use them to separate cases.
"""

# What `split_cases` can find:
#   NO_CASE       the numbers end before a case starts
#   BAD_COUNT     a count is 0, or takes the input past the limit on values
#   STRAY_COUNT   a count is alone on its line and the first count is not, or the reverse
#   SHORT_ROW     the numbers end inside a row
#   LONG_ROW      a row ends in the middle of a line
#   HIDDEN_COUNT  a value inside a row looks like a count (see `hidden_count`)
#   LEFT_OVER     numbers follow the last case
FINE, NO_CASE, BAD_COUNT, STRAY_COUNT, SHORT_ROW, LONG_ROW, HIDDEN_COUNT, LEFT_OVER = range(8)


def flows(opens_line: memoryview, first: int) -> bool:
    """Whether to ignore line breaks: the cases start on the first line, or all share one line."""
    if first + 1 < len(opens_line) and not opens_line[first] and not opens_line[first + 1]:
        return True
    index = first + 1
    while index < len(opens_line) and not opens_line[index]:
        index += 1
    return index >= len(opens_line)


def hidden_count(numbers: memoryview, opens_line: memoryview, start: int, stop: int) -> int:
    """The index of a value that is alone on its line and counts the line below, or -1.

    That is how a count looks, so a line above it was likely lost or doubled. A lone 1 proves
    nothing, since a wrapped row may end with one above the next count.
    """
    wrapped = 0  # the usual row is a single line, and needs only this quick pass
    for index in range(start + 1, stop):
        wrapped |= opens_line[index]
    for index in range(start, stop if wrapped else start):
        if opens_line[index] and index + 1 < len(numbers) and opens_line[index + 1]:
            after = index + 2
            while after < len(numbers) and not opens_line[after]:
                after += 1
            if 1 < numbers[index] == after - index - 1:
                return index
    return -1


def split_cases(
    numbers: memoryview,
    opens_line: memoryview,
    first: int,
    cases: int,
    most_values: int,
    bounds: memoryview,
) -> tuple[int, int]:
    """Moves the later cases up to the first one, dropping their counts, and fills `bounds`.

    `numbers[first]` is the first count. Returns FINE or a fault, and how many cases were whole.
    `bounds` needs room for one more than the cases that are really there.
    """
    total = len(numbers)
    lined = not flows(opens_line, first)
    at, kept = first, 0
    for case in range(cases):
        if at == total:
            return NO_CASE, case
        size = numbers[at]
        if lined and at + 1 < total and opens_line[at + 1] != opens_line[first + 1]:
            return STRAY_COUNT, case
        if not 1 <= size <= most_values - kept:
            return BAD_COUNT, case
        at += 1
        if size > total - at:
            return SHORT_ROW, case
        if lined and at + size < total and not opens_line[at + size]:
            return LONG_ROW, case
        if lined and hidden_count(numbers, opens_line, at, at + size) >= 0:
            return HIDDEN_COUNT, case
        for offset in range(size if case else 0):  # the first case is already in its place
            numbers[at - case + offset] = numbers[at + offset]
        at += size
        kept += size
        bounds[case + 1] = kept
    return (LEFT_OVER if at < total else FINE), cases
