"""The coach's own file comes back with the marks, and nothing else changed."""

import csv
import io
from pathlib import Path

import pytest

from tests.gradebook.echoing import DOUBLES, RIGHT, SHORT

FILES = {
    "class/Анна_11_assignsubmission_file/a.py": RIGHT,
    "class/Борис_12_assignsubmission_file/a.py": SHORT,
    "class/Вера_13_assignsubmission_file/a.rar": b"Rar!\x1a",
}
MOODLE = """Идентификатор;Полное имя;Класс;Состояние;Оценка;Максимальная оценка;Открыто;Изменено
Участник11;Анна;9;Есть ответ;;{most};Да;-
Участник12;Борис;9;Есть ответ;;{most};Да;-
Участник13;Вера;9;Есть ответ;;{most};Да;-
Участник14;Глеб;9;Нет ответа;;{most};Да;-
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,{first} (7),{second} (8),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,20.00,(read only)
"Ann, A",11,,ann,9B,{old},,80
"Bob, B",12,,bob,9B,,,70
"Gus, G",14,,gus,9B,,,60
"""


def filled():
    return list(csv.reader(io.StringIO(Path("out/worksheet.csv").read_text("utf-8-sig"))))


@pytest.mark.parametrize(
    ("most", "encoding", "grades"),
    [
        ("5,00", "cp1251", ["5.00", "2.00"]),
        ("7", "utf-16", ["7.00", "2.80"]),
        ('"два\nтри\nчетыре\nпять"', "utf-8-sig", ["пять", "три"]),
    ],
)
def test_moodle_in_any_language_and_on_any_scale(gradebook, most, encoding, grades):
    sheet = MOODLE.format(most=most)
    found = gradebook(FILES | {"w.csv": sheet.encode(encoding)}, "--worksheet", "w.csv")
    expected = list(csv.reader(io.StringIO(sheet), delimiter=";"))
    expected[1][4], expected[2][4] = grades
    assert (filled(), Path("w.csv").read_bytes()) == (expected, sheet.encode(encoding))
    assert ("Глеб (14)" in found.said, "before feedback.zip" in found.said) == (True, True)


def test_moodle_can_count_the_cells_of_online_text(gradebook):
    sheet = 'Identifier,Name,Grade,Most,Text\nParticipant 11,=Анна,,10,"puts(\\"a, b\\"); // \\ "\n'
    found = gradebook(FILES | {"w.csv": sheet.encode()}, "--worksheet", "w.csv")
    assert filled()[1] == ["Participant 11", "'=Анна", "10.00", "10", 'puts(\\ "a, b\\ "); // \\ ']
    assert "no one row" in found.attention["Борис"]


def test_a_western_code_page_and_a_mark_that_changes(gradebook):
    sheet = "sep=;\nID;Vollständiger Name;Bewertung;Bestwertung;Zuletzt geändert\n"
    sheet += "Teilnehmer/in11;José Müller;7,5;10,00;-\n"
    found = gradebook(FILES | {"w.csv": sheet.encode("cp1252")}, "--worksheet", "w.csv")
    assert (filled()[0][-1], filled()[1][1:3]) == ("Zuletzt geändert", ["José Müller", "10.00"])
    assert "had 7,5, and now has 10.00" in found.attention["Анна"]


def test_moodles_id_is_not_canvass(gradebook):
    files = {"class/B Bob_11_assignsubmission_file/a.py": RIGHT}
    sheet = CANVAS.format(first="Rate limiter", second="B", old="").encode()
    gradebook(files | {"w.csv": sheet}, "--worksheet", "w.csv")
    assert [cells[5] for cells in filled()[3:]] == ["", "5.00", ""]


def test_a_teams_mark_goes_to_its_members_and_not_to_its_id(gradebook):
    sheet = b"Id,Name,Group,Grade,Most\nP 1,Ann,Red,,10\nP 2,Bob,Red,,10\nP 3,Eve,Blue,,10\n"
    gradebook(
        {"class/Red_3_assignsubmission_file/a.py": RIGHT, "w.csv": sheet}, "--worksheet", "w.csv"
    )
    assert [cells[3] for cells in filled()[1:]] == ["10.00", "10.00", ""]


def test_without_ids_a_name_must_be_one_rows(gradebook):
    sheet = b"Id,Name,Grade,Most\nP 1,Ann Lee,,10\nP 2,Bob Ray,,10\nP 3,Bob Ray,,10\n"
    files = {"class/lee_ann.py": RIGHT, "class/Bob Ray.py": SHORT, "class/w.csv": sheet}
    found = gradebook(files, "--worksheet", "class/w.csv")
    assert ([cells[2] for cells in filled()[1:]], len(found.students)) == (["10.00", "", ""], 2)
    assert "enter the mark by hand" in found.attention["Bob Ray"]


@pytest.mark.parametrize(
    ("first", "second", "old", "words", "expected"),
    [
        ("Rate of change", "The rate limiter", "-4", [], ["-4", "20.00", "", "8.00"]),
        ("Rate limiter", "Essay", "4", [], ["5.00", "", "2.00", ""]),
        ("Week 1", "Week 2", "", ["--column", "week 2"], ["", "20.00", "", "8.00"]),
        ("MEX", "Rate limiter", "", ["--problem", "mexanization"], ["5.00", "20.00", "", "8.00"]),
        (
            "Essay",
            "Both",
            "4",
            ["--problem", "mexanization", "--column", "Both"],
            ["4", "20.00", "", "4.00"],
        ),
    ],
)
def test_the_canvas_column(gradebook, first, second, old, words, expected):
    files = {
        "class/ann_11_1_a.py": RIGHT,
        "class/ann_11_2_b.py": DOUBLES,
        "class/bob_12_3_a.py": SHORT,
    }
    sheet = CANVAS.format(first=first, second=second, old=old).encode()
    gradebook(files | {"w.csv": sheet}, "--worksheet", "w.csv", *words)
    assert [cell for cells in filled()[3:] for cell in cells[5:7]] == [*expected, "", ""]


@pytest.mark.parametrize(
    ("sheet", "code", "says"),
    [
        (b"PK\x03\x04", 1, "give the CSV file"),
        (b"", 1, "it is empty"),
        (b"name,mark\nAnn,5\n", 1, "not a Moodle grading worksheet"),
        (b"Id,Name,Grade,Most\nP 1,Ann,,10,x\n", 1, "row 2 has another number of cells"),
        (b"Id,Name,Grade,Most\nP 1,Ann,,10\n", 1, "none of the students"),
        (b"Id,Name,Grade,Most\nP 11,Ann,,\n", 1, "no column has the maximum"),
        (CANVAS.format(first="A", second="B", old="4").encode(), 2, "`A (7)`, `B (8)`"),
    ],
)
def test_a_faulty_worksheet_stops_it_before_any_run(gradebook, sheet, code, says):
    found = gradebook(FILES | {"w.csv": sheet}, "--worksheet", "w.csv")
    assert (found.code, found.runs, says in found.said) == (code, 0, True), found.said
