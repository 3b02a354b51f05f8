"""Parses the file in which the coach sets points, takes a penalty or adds a comment."""

from dataclasses import dataclass
from itertools import zip_longest

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.gradebook.tables import parse_number, parse_table

_COLUMNS = ("student", "problem", "points", "penalty", "comment")


@dataclass(frozen=True)
class Adjustment:
    location: str  # An error message names the file and the row by this.
    student: str
    problem: str  # An empty name stands for every problem.
    points: float | None
    penalty: float
    is_percentage: bool
    comment: str

    def applies_to(self, problem: str) -> bool:
        return self.problem in {"", problem}

    def penalty_on(self, points: float) -> float:
        return points * self.penalty / 100 if self.is_percentage else self.penalty


def parse_adjustments(file: str, text: str, problems: list[str]) -> list[Adjustment]:
    location = quote(file, 200)
    adjustments = []
    try:
        (_number, first_row), *rows = parse_table(text, 2).rows.items()
        headings = _parse_headings(first_row)
        for number, cells in rows:
            location = f"{quote(file, 200)}, row {number}"
            adjustments.append(_parse_row(location, _cells_by_heading(headings, cells), problems))
    except InputError as error:
        raise InputError(f"{location}: {error}") from None
    return adjustments


def _parse_headings(cells: list[str]) -> list[str]:
    headings = [cell.strip().casefold() for cell in cells]
    for heading in filter(None, headings):
        if heading not in _COLUMNS or headings.count(heading) > 1:
            raise InputError(
                f"the first row has {quote(heading)}: its headings must be among "
                f"{', '.join(_COLUMNS)}, each at most once"
            )
    if "student" not in headings:
        raise InputError("it has no column `student`")
    return headings


def _cells_by_heading(headings: list[str], cells: list[str]) -> dict[str, str]:
    by_heading = dict.fromkeys(_COLUMNS, "")
    for heading, cell in zip_longest(headings, map(str.strip, cells), fillvalue=""):
        if heading:
            by_heading[heading] = cell
        elif cell:
            raise InputError(
                f"{quote(cell)} stands under no heading. Put a cell that has a comma in quotes"
            )
    return by_heading


def _parse_row(location: str, cells: dict[str, str], problems: list[str]) -> Adjustment:
    if not cells["student"]:
        raise InputError("it names no student")
    problem = cells["problem"]
    if problem and problem not in problems:
        by_folded_name = {name.casefold(): name for name in problems}
        if problem.casefold() not in by_folded_name:
            raise InputError(f"{quote(problem)} is not one of {', '.join(problems)}")
        problem = by_folded_name[problem.casefold()]
    number = parse_number(cells["points"])
    if cells["points"] and number is None:
        raise InputError(f"the points are {quote(cells['points'])}: write a number, such as 7.5")
    is_percentage = cells["penalty"].endswith("%")
    penalty = parse_number(cells["penalty"].removesuffix("%")) if cells["penalty"] else 0
    if penalty is None or (is_percentage and penalty > 100):
        raise InputError(
            f"the penalty is {quote(cells['penalty'])}: write what to take away, such as 10 or 20%"
        )
    points = None if number is None else float(number)
    return Adjustment(
        location, cells["student"], problem, points, float(penalty), is_percentage, cells["comment"]
    )
