"""The coach's own points, penalties and comments."""

from pathlib import Path

import pytest

from tests.gradebook.echoing import DOUBLES, RIGHT, SHORT
from tests.gradebook.sheets import FILES, changed, moodle

SHEET = {"w.csv": moodle().encode()}
ADJUSTMENTS = """Student ;Points;PENALTY;comment;
11;;12,5%;"Поздно; <b>сдавайте</b>
вовремя";
;;;;
борис;90;10
Вера;55,5;;;
Глеб;70;;On paper;
"""


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16"])
def test_they_hold_through_every_rerun(gradebook, encoding):
    files = FILES | SHEET | {"class/a.csv": ADJUSTMENTS.encode(encoding)}
    result = gradebook(files, "--worksheet", "w.csv", "--adjust", "class/a.csv")
    totals = {"Анна": 87.5, "Борис": 80, "Вера": 55.5, "Глеб": 70}
    assert (result.code, result.totals) == (0, totals)
    assert changed() == {11: "8.75", 12: "8.00", 13: "5.55", 14: "7.00"}
    for words in (
        "made it 87.5 of 100",
        "12.5%",
        "100 of 100",
        "&lt;b&gt;сдавайте&lt;/b&gt;\nвовремя",
    ):
        assert words in result.pages["Анна"]
    assert result.students[1]["problems"]["rate-limiter"]["points_from_tests"] == 40
    Path("class/a.csv").write_text(ADJUSTMENTS.replace("70", "75"))
    assert gradebook({}, "--worksheet", "w.csv").totals == totals | {"Глеб": 75}
    Path("class/a.csv").unlink()
    assert gradebook({}, "--worksheet", "w.csv").totals == totals | {"Глеб": 75}
    assert gradebook({"none.csv": b"student"}, "--adjust", "none.csv").totals["Анна"] == 100


def test_an_empty_problem_stands_for_each(gradebook):
    files = {"class/ann/a.py": RIGHT, "class/ann/b.py": DOUBLES, "class/bob/a.py": SHORT}
    files["a.csv"] = b"student,problem,points,penalty\nann,,,10\nann,Mexanization,50\nbob,,,45"
    result = gradebook(files, "--problem", "mexanization", "--adjust", "a.csv")
    points = [
        [mark["points"] for mark in student["problems"].values()] for student in result.students
    ]
    assert points == [[90, 40], [0, None]]


def test_one_member_of_a_team(gradebook):
    files = {
        "class/Red_1_assignsubmission_file/a.py": RIGHT,
        "w.csv": b"Id,Name,Group,Grade,Most,When\nP 11,Ann,Red,,10,-\nP 12,Bob,Red,,10,-",
        "a.csv": b"student,penalty,comment\nRed,10,\nBob,50,absent",
    }
    result = gradebook(files, "--worksheet", "w.csv", "--adjust", "a.csv")
    assert changed() == {11: "9.00", 12: "4.00"}
    assert ("absent" in result.pages["Red"], "absent" in result.pages["Bob"]) == (False, True)
    assert "like that of" not in result.output


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("student,points\nБарис,5", "row 2: `Барис` matches no student. Is it `Борис (12)`?"),
        (
            "student,points\n\nАнна,5",
            "row 3: `Анна` matches several students. Write one of `Анна (11)`",
        ),
        ("student,points\n12,5\nБорис,6", "row 3: an earlier row already sets"),
        ("student,points\n12,101", "more than the 100 points"),
        ("student,points\n12,7,5", "`5` stands under no heading"),
        ("student,points\n12,80%", "write a number"),
        ("student,penalty\n12,-10", "write what to take away"),
        ("student,penalti\n12,10", "`penalti`"),
        ("student,problem\n12,B", "`B` is not one of rate-limiter"),
        ("student,points\n,5", "names no student"),
        ("points\n5", "no column `student`"),
    ],
)
def test_a_faulty_row_stops_it_before_any_run(gradebook, text, says):
    files = FILES | {"class/Анна_15_assignsubmission_file/a.py": RIGHT, "a.csv": text.encode()}
    result = gradebook(files, "--adjust", "a.csv")
    assert (result.code, result.runs, says in result.output) == (1, 0, True), result.output
