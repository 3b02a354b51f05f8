"""Reads the file in which the coach sets points, takes a penalty or adds a comment."""

from dataclasses import dataclass

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.gradebook.tables import number_in, table_of

_COLUMNS = ("student", "problem", "points", "penalty", "comment")


@dataclass(frozen=True)
class Adjustment:
    place: str  # its file and row
    student: str
    problem: str  # empty for each of them
    points: float | None
    penalty: float
    is_percentage: bool
    comment: str

    def penalty_on(self, points: float) -> float:
        return points * self.penalty / 100 if self.is_percentage else self.penalty


def adjustments_in(file: str, text: str, problems: list[str]) -> list[Adjustment]:
    place, found = quote(file, 200), []
    try:
        (_number, first), *rows = table_of(text, 2).rows.items()
        headings = _headings_in(first)
        for number, cells in rows:
            place = f"{quote(file, 200)}, row {number}"
            found.append(_adjustment(place, _by_heading(headings, cells), problems))
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    return found


def _headings_in(first: list[str]) -> list[str]:
    headings = [cell.strip().casefold() for cell in first]
    for heading in filter(None, headings):
        if heading not in _COLUMNS or headings.count(heading) > 1:
            raise InputError(
                f"the first row has {quote(heading)}: its headings must be among "
                f"{', '.join(_COLUMNS)}, each at most once"
            )
    if "student" not in headings:
        raise InputError("it has no column `student`")
    return headings


def _by_heading(headings: list[str], cells: list[str]) -> dict[str, str]:
    found = dict.fromkeys(_COLUMNS, "")
    for index, cell in enumerate(map(str.strip, cells)):
        if heading := "".join(headings[index : index + 1]):
            found[heading] = cell
        elif cell:
            raise InputError(
                f"{quote(cell)} stands under no heading. Put a cell that has a comma in quotes"
            )
    return found


def _adjustment(place: str, cells: dict[str, str], problems: list[str]) -> Adjustment:
    if not cells["student"]:
        raise InputError("it names no student")
    by_name = {"": "", **{name.casefold(): name for name in problems}}
    problem = (
        cells["problem"]
        if cells["problem"] in problems
        else by_name.get(cells["problem"].casefold())
    )
    if problem is None:
        raise InputError(f"{quote(cells['problem'])} is not one of {', '.join(problems)}")
    points = number_in(cells["points"])
    if cells["points"] and points is None:
        raise InputError(f"the points are {quote(cells['points'])}: write a number, such as 7.5")
    is_percentage = cells["penalty"].endswith("%")
    penalty = number_in(cells["penalty"].removesuffix("%")) if cells["penalty"] else 0
    if penalty is None or (is_percentage and penalty > 100):
        raise InputError(
            f"the penalty is {quote(cells['penalty'])}: write what to take away, such as 10 or 20%"
        )
    given = None if points is None else float(points)
    return Adjustment(
        place, cells["student"], problem, given, float(penalty), is_percentage, cells["comment"]
    )
