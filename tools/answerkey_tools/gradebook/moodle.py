"""Parses Moodle's grading worksheet, and names the feedback files that Moodle takes back.

The headings are in the site's language, so each column is recognised by what it holds.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools.errors import CallError
from answerkey_tools.gradebook.exports import CellChanges, Column, Export, ExportRow, require_width
from answerkey_tools.gradebook.person_names import words_of
from answerkey_tools.gradebook.scales import Scale
from answerkey_tools.gradebook.students import Student
from answerkey_tools.gradebook.tables import CsvTable, parse_number
from answerkey_tools.hand_ins.layouts import HandIn, Layout
from answerkey_tools.spreadsheets import to_csv

_IDENTIFIER = re.compile(r"(?P<word>\D+)(?P<id>\d+)\s*")
_DATE = re.compile(r"'?-|(?=.*\d\s?[:.h]\s?\d\d).{8,80}")
_LABEL_SEPARATOR = re.compile(r"\s*\n\s*|\s{3,}")  # Moodle 5 exports a line break as three spaces.
_STATUS_SEPARATOR = " - "
_BRACKET = re.compile(r"[(（]")


def feedback_name(hand_in: HandIn) -> str | None:
    """Returns None for Moodle's default group, which has no ID and cannot be sent feedback."""
    return f"{next(iter(hand_in.uploads))}feedback.html" if hand_in.id else None


def find_participant_ids(table: CsvTable) -> dict[int, str]:
    """Returns the ID in each student's row. A title, such as `Week 3`, starts with another word."""
    matches = {
        number: match
        for number, cells in list(table.rows.items())[1:]
        if (match := _IDENTIFIER.fullmatch(cells[0])) and any(cells[1:])
    }
    words = Counter(match["word"].strip() for match in matches.values())
    word = max(words, key=words.__getitem__, default="")
    return {row: match["id"] for row, match in matches.items() if match["word"].strip() == word}


class MoodleWorksheet(Export):
    def __init__(
        self, table: CsvTable, problems: list[str], scale: Scale | None, students: list[Student]
    ) -> None:
        ids = find_participant_ids(table)
        top = max(number for number in table.rows if number < min(ids))
        self.headings = table.rows[top]
        require_width(table.rows, ids, len(self.headings))
        self.other_rows = table.rows_except({top, *ids})
        columns = list(zip(*(table.rows[number] for number in ids), strict=True))
        dates = [index for index, cells in enumerate(columns) if all(map(_DATE.fullmatch, cells))]
        grade = _find_grade_column(columns, dates)
        _require_grade_before_maximum(self.headings, grade)
        self.modified_column = dates[-1]
        grade_range = columns[grade + 1][0]
        self.columns = [_make_column(grade, self.headings[grade], grade_range, problems, scale)]
        hand_ins = chain.from_iterable(student.hand_ins_from(Layout.MOODLE) for student in students)
        names = [hand_in.name for hand_in in hand_ins]
        self.team_column = _find_team_column(columns[:grade], names)
        self.status_column = _find_status_column(columns[:grade], self.team_column, names)
        identity = sorted(set(range(1, grade)) - {self.team_column, self.status_column})
        self.entries = []
        for number, participant_id in ids.items():
            cells = table.rows[number]
            name = cells[1] if 1 in identity else cells[0]  # Blind marking leaves the names out.
            aliases = [cells[index] for index in (0, *identity)]
            self.entries.append(ExportRow(participant_id, name.strip(), cells, aliases))

    def is_team(self, student: Student) -> bool:
        return bool(self.team_column and student.hand_ins_from(Layout.MOODLE))

    def entries_of(self, student: Student) -> list[ExportRow] | None:
        if not (hand_ins := student.hand_ins_from(Layout.MOODLE)):
            return None
        if team := self.team_column:  # A team's hand-in has the group's ID, not a participant's.
            teams = {_name_key(hand_in.name) for hand_in in hand_ins}
            return [entry for entry in self.entries if _name_key(entry.cells[team]) in teams]
        names = {hand_in.id: hand_in.name for hand_in in hand_ins}
        same_id = (entry for entry in self.entries if entry.id in names)
        return [entry for entry in same_id if _names_agree(entry, names[entry.id])]

    def version_of(self, entry: ExportRow, column: Column) -> str:
        return entry.cells[self.modified_column]

    def file_to_import(self, changes: CellChanges) -> bytes:
        """Moodle uses the time of the last change to skip a mark entered since the export."""
        [column] = self.columns
        rows = [[self.headings[0], column.heading, self.headings[self.modified_column]]]
        for entry, marks in changes.items():
            rows.append([entry.cells[0], marks[column], entry.cells[self.modified_column]])
        return to_csv(rows).encode("utf-8-sig")

    def import_advice(self, handed_in: Sequence[ExportRow]) -> Iterator[str]:
        states = self._count_states(handed_in)
        if len(states) > 1:
            counts = ", ".join(f"{quote(state, 80)}: {count}" for state, count in states.items())
            yield _("The hand-ins have these statuses. {counts}.", counts=counts)
        yield _("In Moodle, upload the worksheet before feedback.zip, with the form's defaults.")

    def status_notes(self, handed_in: Sequence[ExportRow]) -> dict[ExportRow, str]:
        """In any language, a late status has a number, and a draft's has brackets or is unusual."""
        states = self._count_states(handed_in)
        plain = {state: count for state, count in states.items() if not _BRACKET.search(state)}
        usual = [state for state, count in plain.items() if count == max(plain.values())]
        notes = {}
        for entry in handed_in:
            parts = self._status_parts(entry)
            if parts and (parts[:1] != usual or re.search(r"\d", "".join(parts))):
                status = quote(_STATUS_SEPARATOR.join(parts), 200)
                notes[entry] = _("Its status in Moodle is {status}.", status=status)
        return notes

    def _count_states(self, entries: Sequence[ExportRow]) -> Counter[str]:
        """Counts the first parts of the statuses, such as `Submitted for grading`."""
        return Counter(parts[0] for parts in map(self._status_parts, entries) if parts)

    def _status_parts(self, entry: ExportRow) -> list[str]:
        if not self.status_column:
            return []
        parts = f"{entry.cells[self.status_column]} ".split(_STATUS_SEPARATOR)
        return [part.strip() for part in parts if part.strip(" -")]


def _find_grade_column(columns: Sequence[Sequence[str]], dates: list[int]) -> int:
    """The grade stands just before the maximum or the scale, which is the same in every row."""
    if not dates:
        raise InputError(
            "no column says when each grade was last modified, which Moodle needs to import it: "
            "export it again"
        )
    for index in range(dates[-1] - 1, 1, -1):
        cell = columns[index][0].strip()
        is_maximum_or_scale = parse_number(cell) or _LABEL_SEPARATOR.search(cell)
        follows_a_date = index - 1 in dates and set(columns[index - 1]) != {"-"}
        if is_maximum_or_scale and len(set(columns[index])) == 1 and not follows_a_date:
            return index - 1
    raise InputError(
        "no column has the maximum grade: give the assignment a grade, and export it again"
    )


def _require_grade_before_maximum(headings: list[str], grade: int) -> None:
    """Refuses an inserted column. In most languages the maximum's heading holds the grade's."""
    maximum_words = set(words_of(headings[grade + 1]))
    candidates = [
        index
        for index in range(1, grade + 1)
        if set() < {*words_of(headings[index])} < maximum_words
    ]
    if candidates and grade not in candidates:
        raise InputError(
            f"{quote(headings[grade])} stands where Moodle has {quote(headings[candidates[-1]])}: "
            "export it again"
        )


def _make_column(
    index: int, heading: str, grade_range: str, problems: list[str], scale: Scale | None
) -> Column:
    """`grade_range` is the maximum grade, or the labels of a scale from the lowest up."""
    maximum = parse_number(grade_range)
    labels = _LABEL_SEPARATOR.split(grade_range.strip())
    if scale and maximum:
        scale.require_numbers_up_to(maximum)
    elif scale:
        for label in scale.thresholds:
            if label not in labels:
                known = ", ".join(map(quote, labels))
                raise CallError(
                    f"--scale has {quote(label)}, and the worksheet's scale has {known}"
                )
    elif not maximum:
        scale = Scale.evenly_spaced(labels)
    return Column(index, heading, "moodle", problems, maximum, scale)


def _find_team_column(columns: Sequence[Sequence[str]], names: list[str]) -> int | None:
    """Finds a column that has more of the download's names than the students' own column has."""

    def count_names(index: int) -> int:
        return len({*map(_name_key, columns[index])} & {*map(_name_key, names)})

    best = max(range(1, len(columns)), key=count_names, default=1)
    return best if best > 1 else None


def _find_status_column(
    columns: Sequence[Sequence[str]], team_column: int | None, names: list[str]
) -> int | None:
    """Finds the column with the most dashes, or the last, since an old Moodle may write none."""
    is_blind = bool(names) and all(columns[0][0].startswith(name) for name in names)
    dashes = {
        index: sum(_STATUS_SEPARATOR in cell for cell in columns[index])
        for index in range(1, len(columns))
        if index != team_column
    }
    best = max(reversed(dashes), key=dashes.__getitem__, default=None)
    is_name_column = best == 1 and not (is_blind or dashes[1] == len(columns[1]))
    return None if is_name_column else best


def _names_agree(entry: ExportRow, hand_in_name: str) -> bool:
    """Confirms a match by ID, since a team in another assignment may have a participant's ID."""
    is_blind = entry.name == entry.cells[0].strip() or entry.cells[0].startswith(hand_in_name)
    return is_blind or any(word in _name_key(hand_in_name) for word in words_of(entry.name))


def _name_key(name: str) -> str:
    """Keeps only the letters and digits, since a download drops some punctuation from a name."""
    return "".join(words_of(name))
