"""Each student has one row, in every layout."""

import re
from pathlib import Path

import pytest

from answerkey.testsets.files import MAX_ENTRIES
from answerkey_tools.gradebook.students import find_students
from answerkey_tools.hand_ins.unpacking import Unpacker
from answerkey_tools.judge import languages
from tests.gradebook.echoing import DOUBLES, RIGHT, SHORT
from tests.support.zips import unzipped, write_tree, zipped

CLASS = {
    "Ann": (100, "", {"a.py": RIGHT + b"# Ann"}),
    "Bob": (
        100,
        "`new.py` counts, with 100. The others: `old.py` (40)",
        {"old.py": SHORT, "new.py": RIGHT, "gen.py": b"1"},
    ),
    "Cid": (
        40,
        "`best.7z`: it is a 7z archive",
        {"a.zip": zipped({"hw/a.py": SHORT}), "best.7z": b"7z\xbc\xaf"},
    ),
    "Dan": (None, "it is a picture", {"IMG_1.jpg": b"\xff\xd8\xff\xe0"}),
    "Eve": (None, "cut off or damaged", {"a.zip": zipped({"a.py": RIGHT})[:-9]}),
    "Fay": (None, "it is empty", {"a.zip": zipped({}), "a.py": b""}),
    "Gus": (None, "not a source in a known language", {"a.cs": b"class A {}"}),
    "Guy": (
        None,
        "`a.kt`: it is not a source",
        {"a.kt": b"fun main() {}", "gen.py": b"print(1)", "a.out": b"\x7fELF"},
    ),
    "Hal": (
        None,
        "looks like Python, but does not compile",
        {"answer.txt": b"import java.util.*\nfun main() {}"},
    ),
    "Ida": (None, "only hidden or system files", {"a.zip": zipped({"__MACOSX/._a.py": b""})}),
    "Jon": (0, "does not compile", {"a.py": b"input("}),
    "Kim": (None, "fails the first test here", {"a.out": b"\xcf\xfa\xed\xfe"}),
}
LAYOUTS = {
    "moodle": "{who}_{id}_assignsubmission_file/{name}",
    "old moodle": "{who}_{id}_assignsubmission_file_/{name}",
    "flat moodle": "{who}_{id}_assignsubmission_file_{name}",
    "canvas": "{who}_LATE_{id}_9{id}_{name}",
    "folders": "Class 9/{who}/{name}",
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_a_class_gets_the_same_marks_in_every_layout(gradebook, layout):
    files = {
        layout.format(who=who, id=number, name=name): data
        for number, (who, (_, _, own)) in enumerate(CLASS.items(), 1)
        for name, data in own.items()
    }
    found = gradebook({"class.zip": zipped(files)}, "class.zip")
    assert (found.code, found.totals) == (1, {who: kind[0] for who, kind in CLASS.items()})
    assert [who for who, (_, says, _) in CLASS.items() if says not in found.attention[who]] == []
    assert (found.attention["Ann"], found.said.splitlines()[0][:3]) == ("", "Dan")
    assert found.students[3]["problems"] == {
        "rate-limiter": {
            "points": None,
            "max_points": 100,
            "verdict": "not_graded",
            "file": None,
            "subtasks": [],
        }
    }
    named = layout.format(who="Ann", id=1, name="feedback.html") if "{id}" in layout else "Ann.html"
    assert unzipped(Path("out/feedback.zip").read_bytes())[named].decode() == found.pages["Ann"]


def programs(tmp_path, names, paths=("c",), pattern=None, is_one_assignment=True):
    """Each student's label, with their number of programs."""
    write_tree(tmp_path, {name: RIGHT for name in names if not name.endswith("/")})
    for name in (name for name in names if name.endswith("/")):
        (tmp_path / name).mkdir(parents=True)
    students, _ = find_students(
        [tmp_path / path for path in paths],
        Unpacker(languages.load()),
        pattern and re.compile(pattern),
        is_one_assignment=is_one_assignment,
    )
    return [(one.label, len(one.projects)) for one in students]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("c/ann.py c/ann(1).py c/ann_mex.py c/bob.py.txt c/.DS_Store", {"ann": 3, "bob": 1}),
        (
            "c/ivan.petrov.py c/ivan.sidorov c/s-1.py c/s-2.py",
            {"ivan.petrov": 1, "ivan.sidorov": 1, "s-1": 1, "s-2": 1},
        ),
        ("c/main.py c/main(1).py", {"main": 1, "main(1)": 1}),
        ("c/9b/ann/limits/second.py", {"ann": 1}),
        ("c/all/ann/a.py c/all/bob/a.py c/notes.md", {"ann": 1, "bob": 1, "notes": 0}),
        (
            "c/A/ann.py c/A/bob.py c/B/ann.py c/B/eve.py c/check.py",
            {"ann": 2, "bob": 1, "check": 1, "eve": 1},
        ),
        (
            "c/9a/ann.py c/9a/bob.py c/9b/ann.py c/9b/eve.py",
            {"ann (9a)": 1, "ann (9b)": 1, "bob": 1, "eve": 1},
        ),
        ("c/ann/a.py c/bob/a.py c/late/ann/a.py", {"ann": 2, "bob": 1}),
        (
            "c/week/ann_1_7_a.py c/week/bob_2_8_a.py c/eve.py",
            {"ann (1)": 1, "bob (2)": 1, "eve": 1},
        ),
        ("c/hw/main.py c/hw/a.py c/hw/ann.py", {"a": 1, "ann": 1, "main": 1}),
        ("c/ivan.lee.txt c/ivan.kim.txt", {"ivan.kim": 1, "ivan.lee": 1}),
        ("c/9b/ann.py c/9b/bob.py", {"ann": 1, "bob": 1}),
        ("c/9b/ann/src/main.py c/9b/ann/old.py", {"ann": 2}),
        ("c/ann/a.py c/bob/ c/eve/.idea/x.py", {"ann": 1, "bob": 0, "eve": 0}),
        ("c/mex/ann.py c/mex/bob.py c/coffee-break/ann/a.py", {"ann": 2, "bob": 1}),
        ("c/ann_2026_12_1.py c/bob_2026_12_1.py", {"ann_2026_12_1": 1, "bob_2026_12_1": 1}),
        (
            "c/Ann_1_assignsubmission_file/a.py c/Ann_2_assignsubmission_file/a.py c/bob.py",
            {"Ann (1)": 1, "Ann (2)": 1, "bob": 1},
        ),
        (
            "c/Ann_1_assignsubmission_file_/a.py "
            "c/Ann_1_assignsubmission_onlinetext_/onlinetext.html",
            {"Ann (1)": 2},
        ),
        ("c/ann_1_text.html c/bob_2_link.html c/bob_2_7_a.py", {"ann (1)": 1, "bob (2)": 1}),
    ],
)
def test_whose_each_file_is(tmp_path, names, expected):
    assert dict(programs(tmp_path, names.split())) == expected


def test_each_students_folder_may_be_named(tmp_path):
    names = ["ann/Mine/first.py", "bob/Mine/first.py", "eve.py"]
    assert programs(tmp_path, names, ["ann", "bob", "eve.py"]) == [
        ("ann", 1),
        ("bob", 1),
        ("eve", 1),
    ]


def test_a_pattern_overrides_the_layout(tmp_path):
    names = ["c/9a/ann/a.py", "c/9a/bob/a.py", "c/9b/eve/a.py"]
    assert programs(tmp_path, names, pattern=r"/9[ab]/([^/]+)/") == [
        ("ann", 1),
        ("bob", 1),
        ("eve", 1),
    ]


@pytest.mark.parametrize(
    ("late", "is_one_assignment", "expected"),
    [
        ("Ann_1_assignsubmission_file/a.py", True, [("Ann (1)", 2), ("Bob (2)", 1)]),
        ("extra/Ann/Limits/second.py", True, [("Ann (1)", 2), ("Bob (2)", 1)]),
        ("ann.py", True, [("Ann (1)", 2), ("Bob (2)", 1)]),
        (
            "Ann_3_assignsubmission_file/a.py",
            True,
            [("Ann (1)", 1), ("Ann (3)", 1), ("Bob (2)", 1)],
        ),
        ("Ann_3_assignsubmission_file/a.py", False, [("Ann (1)", 2), ("Bob (2)", 1)]),
    ],
)
def test_a_second_download_joins_the_first(tmp_path, late, is_one_assignment, expected):
    names = [
        "c/Ann_1_assignsubmission_file/a.py",
        "c/Bob_2_assignsubmission_file/a.py",
        f"d/{late}",
    ]
    assert programs(tmp_path, names, ["c", "d"], None, is_one_assignment) == expected


def test_canvas_joins_the_words_of_a_name(tmp_path):
    names = ["c/leeann_1_7_a.py", "c/raybob_2_8_a.py", "Ann Lee.py"]
    assert programs(tmp_path, names, ["Ann Lee.py", "c"]) == [("leeann (1)", 2), ("raybob (2)", 1)]


def test_two_assignments_in_one_folder(tmp_path):
    names = [
        f"c/{at}/{who}_{at}{n}_assignsubmission_file/a.py"
        for at in "12"
        for n, who in enumerate(["Ann", "Bob"])
    ]
    assert programs(tmp_path, names, is_one_assignment=False) == [("Ann (10)", 2), ("Bob (11)", 2)]


def test_rows_that_may_be_one_student_are_listed(gradebook):
    found = gradebook({"class/ann_1.py": RIGHT, "class/ann_B.py": SHORT, "class/bob.py": b"input("})
    assert ("as ann_B;" in found.attention["ann_1"], "same" in found.attention["bob"]) == (
        True,
        False,
    )


def test_a_solution_that_was_not_read_leaves_the_total_unknown(gradebook):
    found = gradebook(
        {"class/ann/a.py": RIGHT, "class/ann/mex.cs": b"class A {}"}, "--problem", "mexanization"
    )
    assert (found.code, "`mex.cs`" in found.attention["ann"]) == (1, True)


def test_each_program_finds_its_problem(gradebook):
    files = {
        "class/ann/1.py": DOUBLES,
        "class/ann/2.py": SHORT,
        "class/bob/mex.py": RIGHT,
        "class/eve/rate.py": b"input()",
    }
    found = gradebook(files, "--problem", "mexanization")
    points = [[mark["points"] for mark in one["problems"].values()] for one in found.students]
    assert (points, found.totals["ann"], found.code) == (
        [[40, 100], [100, None], [0, None]],
        140,
        0,
    )
    assert found.attention["bob"] == "mexanization: Not graded: nothing was handed in for it."


def test_input_txt_is_given_only_to_a_program_that_needs_it(gradebook):
    at_home = b"import os\nif os.path.exists('input.txt'): print('debug')\n" + RIGHT
    files = {
        "class/ann.py": at_home,
        "class/bob.py": RIGHT.replace(b"open(0)", b"open('input.txt')"),
    }
    assert gradebook(files).totals == {"ann": 100, "bob": 100}


def test_only_chooses_the_attempt(gradebook):
    files = {"class/ann/final.py": SHORT, "class/ann/a.py": RIGHT, "class/bob/a.py": RIGHT}
    found = gradebook(files, "--only", "final.*")
    assert (found.totals, "--only" in found.attention["bob"]) == ({"ann": 40, "bob": None}, True)


def test_a_missing_compiler_is_no_zero(gradebook):
    files = {"class/ann.go": b"x", "own.toml": b"[go]\nendings = ['.go']\ntool = 'no-such-go'"}
    found = gradebook(files, "--languages", "own.toml")
    assert (found.totals, found.code) == ({"ann": None}, 1)
    assert "no-such-go is not installed" in found.attention["ann"]


def test_identical_programs_are_listed_and_run_once(gradebook):
    alone = gradebook({"alone/ann.py": SHORT}, "alone", "--out", "other")
    found = gradebook({"class/ann.py": SHORT, "class/bob/main.py": SHORT})
    assert (found.runs, found.attention["ann"]) == (
        alone.runs,
        "The program is identical to that of bob.",
    )
    assert "bob" not in found.pages["ann"]


def test_the_limits_hold_for_zips_in_zips(gradebook):
    half = zipped({f"{number}.dat": b"" for number in range(MAX_ENTRIES // 2)})
    deep = zipped({"a.py": RIGHT})
    for _ in range(3):
        deep = zipped({"again.zip": deep})
    files = {
        "ann.zip": zipped({"a.zip": half, "b.zip": half}),
        "bob.zip": deep,
        "eve.zip": zipped({"a.zip": zipped({"a.py": RIGHT})}),
    }
    found = gradebook({"class.zip": zipped(files)}, "class.zip")
    assert found.totals == {"ann": None, "bob": None, "eve": 100}
    assert f"past the limit of {MAX_ENTRIES} entries" in found.attention["ann"]
    assert "more than 3 other zips" in found.attention["bob"]


def test_a_link_shows_nothing_of_the_coachs(gradebook, tmp_path):
    write_tree(tmp_path, {"secret": b"a secret (", "class/bob.py": RIGHT})
    (tmp_path / "class/ann.py").symlink_to(tmp_path / "secret")
    found = gradebook({})
    assert (found.totals["ann"], "a secret" in found.pages["ann"]) == (None, False)
