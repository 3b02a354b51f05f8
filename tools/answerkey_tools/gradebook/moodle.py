"""Moodle's grading worksheet, and the names under which Moodle takes feedback.

The headings are in the site's language, so each column is known by what it holds.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools.errors import CallError
from answerkey_tools.gradebook.exports import CellChanges, Column, Export, ExportRow, require_even
from answerkey_tools.gradebook.people import words_of
from answerkey_tools.gradebook.scales import Scale
from answerkey_tools.gradebook.students import Student
from answerkey_tools.gradebook.tables import CsvTable, number_in
from answerkey_tools.hand_ins.layouts import HandIn, Layout
from answerkey_tools.spreadsheets import to_csv

_IDENTIFIER = re.compile(r"(?P<word>\D+)(?P<id>\d+)\s*")
_DATE = re.compile(r"'?-|(?=.*\d\s?[:.h]\s?\d\d).{8,80}")
_BETWEEN_LABELS = re.compile(r"\s*\n\s*|\s{3,}")  # Moodle 5 exports a line break as three spaces
_DASH = " - "  # between the parts of a status
_BRACKET = re.compile(r"[(（]")


def reply_name(hand_in: HandIn) -> str | None:
    """Moodle ignores feedback for its default group, which has no ID."""
    return f"{next(iter(hand_in.replies))}feedback.html" if hand_in.id else None


def participants_in(table: CsvTable) -> dict[int, str]:
    """The ID in each student's row. A title, such as `Week 3`, starts with another word."""
    found = {
        number: match
        for number, cells in list(table.rows.items())[1:]
        if (match := _IDENTIFIER.fullmatch(cells[0])) and any(cells[1:])
    }
    words = Counter(match["word"].strip() for match in found.values())
    word = max(words, key=words.__getitem__, default="")
    return {number: match["id"] for number, match in found.items() if match["word"].strip() == word}


class MoodleWorksheet(Export):
    def __init__(
        self, table: CsvTable, problems: list[str], scale: Scale | None, students: list[Student]
    ) -> None:
        ids = participants_in(table)
        top = max(number for number in table.rows if number < min(ids))
        self.headings = table.rows[top]
        require_even(table.rows, ids, len(self.headings))
        self.other_rows = {n: cells for n, cells in table.rows.items() if n != top and n not in ids}
        columns = list(zip(*(table.rows[number] for number in ids), strict=True))
        dates = [index for index, cells in enumerate(columns) if all(map(_DATE.fullmatch, cells))]
        grade = _grade_column(columns, dates)
        _require_no_column_between(self.headings, grade)
        self.modified = dates[-1]
        self.columns = [
            _column(grade, self.headings[grade], columns[grade + 1][0], problems, scale)
        ]
        names = [one.name for student in students for one in student.hand_ins_from(Layout.MOODLE)]
        self.team = _team_column(columns[:grade], names)
        self.status = _status_column(columns[:grade], self.team, names)
        personal = [index for index in range(1, grade) if index not in {self.team, self.status}]
        self.entries = []
        for number, own_id in ids.items():
            cells = table.rows[number]
            name = cells[1] if 1 in personal else cells[0]  # blind marking leaves the names out
            aliases = [cells[index] for index in (0, *personal)]
            self.entries.append(ExportRow(own_id, name.strip(), cells, aliases))

    def is_team(self, student: Student) -> bool:
        return bool(self.team and student.hand_ins_from(Layout.MOODLE))

    def entries_of(self, student: Student) -> list[ExportRow] | None:
        if not (hand_ins := student.hand_ins_from(Layout.MOODLE)):
            return None
        if self.team:  # a team has its group's ID, which is no participant's
            names = {_joined(one.name) for one in hand_ins}
            return [entry for entry in self.entries if _joined(entry.cells[self.team]) in names]
        by_id = {one.id: one.name for one in hand_ins}
        return [one for one in self.entries if one.id in by_id and _may_be(one, by_id[one.id])]

    def version_of(self, entry: ExportRow, column: Column) -> str:
        return entry.cells[self.modified]

    def file_to_import(self, changes: CellChanges) -> bytes:
        """By the time of the last change, Moodle skips a mark that was entered since the export."""
        [column] = self.columns
        rows = [[self.headings[0], column.heading, self.headings[self.modified]]]
        for entry, marks in changes.items():
            rows.append([entry.cells[0], marks[column], entry.cells[self.modified]])
        return to_csv(rows).encode("utf-8-sig")

    def advice(self, handed_in: Sequence[ExportRow]) -> Iterator[str]:
        if len(states := self._states(handed_in)) > 1:
            counts = ", ".join(f"{quote(state, 80)}: {count}" for state, count in states.items())
            yield _("The hand-ins have these statuses. {counts}.", counts=counts)
        yield _("In Moodle, upload the worksheet before feedback.zip, with the form's defaults.")

    def notes_on(self, handed_in: Sequence[ExportRow]) -> dict[ExportRow, str]:
        """In any language, a delay has a number, and a draft has brackets or is not the usual."""
        plain = [
            item for item in self._states(handed_in).most_common() if not _BRACKET.search(item[0])
        ]
        usual = [state for state, count in plain if count == plain[0][1]]
        notes = {}
        for entry in handed_in if self.status else ():
            parts = self._status_of(entry)
            if parts and (parts[:1] != usual or re.search(r"\d", "".join(parts))):
                notes[entry] = _(
                    "Its status in Moodle is {status}.", status=quote(_DASH.join(parts), 200)
                )
        return notes

    def _states(self, entries: Sequence[ExportRow]) -> Counter[str]:
        return Counter(state for entry in entries for state in self._status_of(entry)[:1])

    def _status_of(self, entry: ExportRow) -> list[str]:
        parts = f"{entry.cells[self.status]} ".split(_DASH) if self.status else []
        return [part.strip() for part in parts if part.strip(" -")]


def _grade_column(columns: Sequence[Sequence[str]], dates: list[int]) -> int:
    """It stands just before the maximum or the scale, which is the same in every row."""
    if not dates:
        raise InputError(
            "no column says when each grade was last modified, which Moodle needs to import it: "
            "export it again"
        )
    for index in range(dates[-1] - 1, 1, -1):
        cell = columns[index][0].strip()
        is_maximum_or_scale = number_in(cell) or _BETWEEN_LABELS.search(cell)
        follows_a_date = index - 1 in dates and set(columns[index - 1]) != {"-"}
        if is_maximum_or_scale and len(set(columns[index])) == 1 and not follows_a_date:
            return index - 1
    raise InputError(
        "no column has the maximum grade: give the assignment a grade, and export it again"
    )


def _require_no_column_between(headings: list[str], grade: int) -> None:
    """In most languages the grade's heading is a part of the maximum's."""
    most = set(words_of(headings[grade + 1]))
    fitting = [
        index for index in range(1, grade + 1) if set() < {*words_of(headings[index])} < most
    ]
    if fitting and grade not in fitting:
        raise InputError(
            f"{quote(headings[grade])} stands where Moodle has {quote(headings[fitting[-1]])}: "
            "export it again"
        )


def _column(
    index: int, heading: str, range_: str, problems: list[str], scale: Scale | None
) -> Column:
    """`range_` is the maximum grade, or the labels of a scale from the lowest."""
    most, labels = number_in(range_), _BETWEEN_LABELS.split(range_.strip())
    if scale and most:
        scale.require_numbers_up_to(most)
    for label in scale.least if scale and not most else ():
        if label not in labels:
            known = ", ".join(map(quote, labels))
            raise CallError(f"--scale has {quote(label)}, and the worksheet's scale has {known}")
    scale = scale if scale or most else Scale.even(labels)
    return Column(index, heading, "moodle", problems, most, scale)


def _team_column(columns: Sequence[Sequence[str]], names: list[str]) -> int | None:
    """It has more of the download's names than the column of the students' own names does."""

    def known(index: int) -> int:
        return len({*map(_joined, columns[index])} & {*map(_joined, names)})

    best = max(range(1, len(columns)), key=known, default=1)
    return best if best > 1 else None


def _status_column(
    columns: Sequence[Sequence[str]], team: int | None, names: list[str]
) -> int | None:
    """It has the most dashes. An old Moodle may write none, and then it is the last one."""
    is_blind = bool(names) and all(columns[0][0].startswith(name) for name in names)
    dashes = {
        index: sum(_DASH in cell for cell in columns[index])
        for index in range(1, len(columns))
        if index != team
    }
    best = max(reversed(dashes), key=dashes.__getitem__, default=None)
    is_the_names = best == 1 and not (is_blind or dashes[1] == len(columns[1]))
    return None if is_the_names else best


def _may_be(entry: ExportRow, downloaded: str) -> bool:
    """An ID may also be that of a team, if the worksheet is another assignment's."""
    is_blind = entry.name == entry.cells[0].strip() or entry.cells[0].startswith(downloaded)
    return is_blind or any(word in _joined(downloaded) for word in words_of(entry.name))


def _joined(name: str) -> str:
    """A download drops some signs from it."""
    return "".join(words_of(name))
