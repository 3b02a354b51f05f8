"""The file to import holds the marks that change, and nothing else of the coach's."""

from pathlib import Path

import pytest

from tests.gradebook.echoing import DOUBLES, RIGHT, SHORT
from tests.gradebook.sheets import FILES, changed, moodle, to_import

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Notes,{first} (7),{second} (8),Current Score
,,,,,,Manual Posting,,
    Points Possible,,,,,,5.00,{most},(read only)
"Ann, A",11,,ann,9B,keen,{old},,80
"=Bob, B",12,,bob,9B,,,,70
"Gus, G",14,,gus,9B,,,,60
"""
ON_CANVAS = {
    "class/ann_11_1_a.py": RIGHT,
    "class/ann_11_2_b.py": DOUBLES,
    "class/bob_12_3_a.py": SHORT,
}
HEADINGS = "Id,Name,Grade,Most,Modified\n"


def canvas(first, second, old="", most="20.00"):
    return CANVAS.format(first=first, second=second, old=old, most=most)


@pytest.fixture
def fill(gradebook):
    def run(sheet, *words, files=FILES):
        data = sheet.encode() if isinstance(sheet, str) else sheet
        return gradebook(files | {"w.csv": data}, "--worksheet", "w.csv", *words)

    return run


@pytest.mark.parametrize(
    ("most", "encoding", "words", "grades"),
    [
        ("5,00", "cp1251", [], ["5.00", "2.00"]),
        ("7", "utf-16", [], ["7.00", "2.80"]),
        ('"два\nтри\nчетыре\nпять"', "utf-8-sig", [], ["пять", "три"]),
        (
            "not yet    good enough    good",
            "utf-8",
            ["--scale", "not yet=0, good=40%"],
            ["good", "good"],
        ),
    ],
)
def test_moodle_in_any_language_and_on_any_scale(fill, most, encoding, words, grades):
    result = fill(sheet := moodle(most=most).encode(encoding), *words)
    assert to_import() == [
        ["Идентификатор", "Оценка", "Изменено"],
        ["Участник11", grades[0], "-"],
        ["Участник12", grades[1], "-"],
    ]
    assert (Path("w.csv").read_bytes(), "Глеб (14)" in result.output) == (sheet, True)


def test_only_a_mark_of_ours_is_replaced(fill):
    swapped = dict(zip(FILES, [SHORT, RIGHT, b"Rar!\x1a"], strict=True))
    fill(moodle())
    fill(moodle("10,00", "4", when="1.3.2026 10:00"))
    assert changed() == {}
    for _again in range(2):
        result = fill(moodle("10,00", "7", when="2.3.2026 10:00"), files=swapped)
        assert changed() == {11: "4.00"}
    assert "has 7, which stays" in result.attention["Борис"]
    assert "the one that counts" in result.pages["Борис"]
    # After that import, the coach puts the old mark back.
    fill(sheet := moodle("10,00", "7", when="3.3.2026 10:00"), files=swapped)
    assert changed() == {}
    fill(sheet, "--replace-marks", files=swapped)
    assert changed() == {11: "4.00", 12: "10.00"}


def test_a_scale_holds_until_another_is_given(fill):
    fill(moodle(most="2   3   4   5"), "--scale", "2=0,4=40,5=85")
    result = fill(moodle("5", "4", most="2   3   4   5"))
    assert (changed(), "Your grade: 4." in result.pages["Борис"]) == ({}, True)
    fill(moodle("5", "4", most="2   3   4   5"), "--scale", "")
    assert changed() == {12: "3"}


def test_a_title_and_a_total_are_read_past_and_named(fill):
    result = fill(f"Week 3;;;;;;;\n\n{moodle()}Total;;;;14\n")
    assert changed() == {11: "10.00", 12: "4.00"}
    assert ("`Week 3`" in result.output, "Row 8 of the worksheet, `Total 14`" in result.output) == (
        True,
        True,
    )


@pytest.mark.parametrize(
    ("statuses", "listed"),
    [
        (
            [
                "Abgegeben - Bewertet -  - ",
                "Abgegeben - 2 Stunden zu spät -  - ",
                "Abgegeben -  - ",
            ],
            ["Борис"],
        ),
        (["Есть ответ -  - ", "Черновик -  - ", "Есть ответ -  - "], ["Борис"]),
        (["Brouillon (non remis)", "Remis", "Brouillon (non remis)"], ["Анна", "Вера"]),
    ],
)
def test_late_hand_ins_and_drafts_are_listed_in_any_language(fill, statuses, listed):
    sheet = moodle().replace("Есть ответ", "{}").format(*statuses)
    result = fill(sheet)
    assert [who for who, notes in result.attention.items() if "status" in notes] == listed


def test_online_text_as_php_writes_it_and_a_western_code_page(fill):
    sheet = "sep=;\nID;Vollständiger Name;Bewertung;Bestwertung;Text;Zuletzt geändert\n"
    sheet += 'Teilnehmer/in11;José Müller;;10,00;"puts(\\"a; b\\");";-\n'
    files = {name.replace("Анна", "José Müller"): data for name, data in FILES.items()}
    result = fill(sheet.encode("cp1252"), files=files)
    assert to_import() == [
        ["ID", "Bewertung", "Zuletzt geändert"],
        ["Teilnehmer/in11", "10.00", "-"],
    ]
    assert ("José Müller" in result.totals, "no one row" in result.attention["Борис"]) == (
        True,
        True,
    )


def test_moodles_id_is_not_canvass(fill):
    fill(canvas("Rate limiter", "B"), files={"class/B Bob_11_assignsubmission_file/a.py": RIGHT})
    assert [cells[1::4] for cells in to_import()[2:]] == [["12", "5.00"]]


def test_a_teams_mark_goes_to_its_members_and_not_to_its_id(fill):
    sheet = (
        "Id,Name,Group,Grade,Most,When\nP 11,Ann,Red,,10,-\nP 12,Bob,Red,,10,-\nP 13,Eve,Blue,,10,-"
    )
    fill(sheet, files={"class/Red_13_assignsubmission_file/a.py": RIGHT})
    assert changed() == {11: "10.00", 12: "10.00"}


def test_without_ids_a_name_must_be_one_rows(fill):
    sheet = HEADINGS + "P 11,Ann Lee,,10,-\nP 12,Bob Ray,,10,-\nP 13,Bob Ray,,10,-\n"
    result = fill(sheet, files={"class/lee_ann.py": RIGHT, "class/Bob Ray.py": SHORT})
    assert (changed(), list(result.totals)) == ({11: "10.00"}, ["Ann Lee", "Bob Ray"])
    assert "enter the mark by hand" in result.attention["Bob Ray"]


@pytest.mark.parametrize(
    ("sheet", "words", "expected"),
    [
        (canvas("Rate of change", "The rate limiter", "-4"), [], "20.00 20.00 8.00"),
        (canvas("Rate limiter", "Essay", "EX"), [], "5.00 2.00"),
        (canvas("Week 10", "Week 1"), ["--column", "week 1"], "20.00 20.00 8.00"),
        (canvas("A", "Rate limiter", most="0.00"), ["--scale", "F=0,A=50"], "0.00 A F"),
        (
            canvas("Essay", "Both"),
            ["--problem", "mexanization", "--column", "Both"],
            "20.00 20.00 4.00",
        ),
        (
            canvas("MEX", "Rate limiter", "3"),
            ["--problem", "mexanization"],
            "20.00 20.00 8.00",
        ),
    ],
)
def test_canvas_gets_only_the_right_column(fill, sheet, words, expected):
    fill(sheet, *words, files=ON_CANVAS)
    headings, *rows = to_import()
    assert (headings[:-1], rows[-1][0]) == (
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"],
        "'=Bob, B",
    )
    assert [cells[5] for cells in rows] == expected.split()


def test_a_late_file_is_not_given_to_a_namesake(gradebook):
    files = {
        "class/Wei Li_11_assignsubmission_file/a.py": SHORT,
        "late/Li Wei.py": RIGHT,
        "w.csv": f"{HEADINGS}P 11,Wei Li,,10,-\nP 12,Li Wei,,10,-".encode(),
    }
    words = "class", "late", "--worksheet", "w.csv"
    assert "`Li Wei (12)` or `Wei Li (11)`" in gradebook(files, *words).output
    Path("late/Li Wei.py").rename("late/Li Wei (12).py")
    gradebook({}, *words)
    assert changed() == {11: "4.00", 12: "10.00"}


def test_the_worksheet_shows_a_folder_of_students(fill):
    files = dict.fromkeys(["class/Анна/a.py", "class/late/Борис.py", "class/late/Вера.py"], RIGHT)
    result = fill(moodle(), files=files)
    assert (result.code, "`late` is not in it" in result.output) == (1, True)


def test_canvas_keeps_a_mark_beside_one_that_changes(fill):
    files = ON_CANVAS | {"class/bob_12_4_b.py": DOUBLES}
    fill(
        canvas("Week 1", "Rate limiter", "EX"),
        "--problem",
        "mexanization",
        "--column",
        "mexanization=Week",
        files=files,
    )
    assert [cells[5:] for cells in to_import()[2:]] == [["20.00", "EX"], ["8.00", "5.00"]]


@pytest.mark.parametrize(
    ("sheet", "words", "code", "says"),
    [
        (b"PK\x03\x04", [], 1, "give a CSV file"),
        ("", [], 1, "it is empty"),
        ("name,mark\nAnn,5\n", [], 1, "not a Moodle grading worksheet"),
        (HEADINGS + "P 1,Ann,,10,-,x\n", [], 1, "row 2 has another number of cells"),
        (HEADINGS + "P 1,Ann,,10,-\n", [], 1, "none of the students"),
        (HEADINGS + "P 11,Анна,,,-\n", [], 1, "no column has the maximum"),
        ("Id,Name,Grade,Most\nP 11,Ann,,10\n", [], 1, "last modified"),
        (moodle(most="2   3"), ["--scale", "2=0,5=50"], 2, "scale has `2`, `3`"),
        (moodle(), ["--scale", "A=0"], 2, "numbers up to 10"),
        (moodle(), ["--scale", "2=0,5=85"], 2, "numbers up to 10"),
        (moodle(), ["--scale", "0=0,10=0.85"], 2, "takes percentages"),
        (HEADINGS + "P 11,Zed Ox,,10,-\n", [], 1, "none of the students"),
        ("Id,Name,Grade,Oral,Most grade,When\nP 11,Анна,,5,10,-", [], 1, "`Oral` stands where"),
        (canvas("HW 10", "B"), ["--column", "HW 1"], 2, "give --column"),
        (canvas("A", "B"), ["--column", "A", "--column", "B"], 2, "PROBLEM=TEXT"),
        (moodle(), ["--scale", "2=10"], 2, "a label for 0 percent"),
        (moodle(), ["--scale", "2:0"], 2, "LABEL=PERCENT"),
        (canvas("Quiz", "Week 2", most="0.00"), [], 2, "`Quiz (7)`, `Week 2 (8)`"),
        (canvas("Quiz", "Rate limiter", most="0.00"), [], 1, "worth 0 points"),
    ],
)
def test_a_faulty_worksheet_stops_it_before_any_run(fill, sheet, words, code, says):
    result = fill(sheet, *words)
    assert (result.code, result.runs, says in result.output) == (code, 0, True), result.output


def test_a_class_of_zeros_is_a_question(fill):
    files = dict.fromkeys(list(FILES)[:2], DOUBLES)
    result = fill(moodle(), files=files)
    assert (result.code, "Is it the right problem?" in result.output) == (1, True)
    assert not any(map(Path.is_file, Path("out").iterdir()))
    assert fill(moodle(), "--problem", "mexanization", files=files).code == 0
    fill(moodle(), "--allow-zeros", files=files)
    assert changed() == {11: "0.00", 12: "0.00"}
