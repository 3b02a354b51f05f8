"""Each student has one row, in every layout."""

from pathlib import Path

import pytest

from answerkey.testsets.files import MAX_ENTRIES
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
    "Gus": (None, "not a source in a known language", {"a.swift": b"class A {}"}),
    "Guy": (
        None,
        "`a.scala`: it is not a source",
        {"a.scala": b"object A", "gen.py": b"print(1)", "a.out": b"\x7fELF"},
    ),
    "Hal": (
        None,
        "looks like Python, but does not compile",
        {"answer.txt": b"import Data.List\nmain = interact $ id"},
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
        for number, (who, (_, _, uploads)) in enumerate(CLASS.items(), 1)
        for name, data in uploads.items()
    }
    result = gradebook({"class.zip": zipped(files)}, "class.zip")
    assert (result.code, result.totals) == (1, {who: kind[0] for who, kind in CLASS.items()})
    assert [who for who, (_, says, _) in CLASS.items() if says not in result.attention[who]] == []
    first = [
        line[:3]
        for line in result.output.splitlines()
        if line.endswith((" of 100", ": not graded"))
    ]
    assert first[:9] == ["Dan", "Eve", "Fay", "Gus", "Guy", "Hal", "Ida", "Kim", "Jon"]
    assert result.students[3]["problems"] == {
        "rate-limiter": {
            "points": None,
            "max_points": 100,
            "verdict": "not_graded",
            "file": None,
            "subtasks": [],
        }
    }
    ending = "txt" if "LATE" in layout else "html"
    named = (
        layout.format(who="Ann", id=1, name=f"feedback.{ending}")
        if "{id}" in layout
        else "Ann.html"
    )
    assert b"100 of 100" in unzipped(Path("out/feedback.zip").read_bytes())[named]


def test_a_solution_that_was_not_read_leaves_the_total_unknown(gradebook):
    result = gradebook(
        {"class/ann/a.py": RIGHT, "class/ann/mex.swift": b"class A {}"}, "--problem", "mexanization"
    )
    assert (result.code, "`mex.swift`" in result.attention["ann"]) == (1, True)


def test_each_program_finds_its_problem(gradebook):
    files = {
        "class/ann/1.py": DOUBLES,
        "class/ann/2.py": SHORT,
        "class/bob/mex.py": RIGHT,
        "class/eve/rate.py": b"input()",
    }
    result = gradebook(files, "--problem", "mexanization")
    points = [
        [mark["points"] for mark in student["problems"].values()] for student in result.students
    ]
    assert (points, result.totals["ann"], result.code) == (
        [[40, 100], [100, None], [0, None]],
        140,
        0,
    )
    assert result.attention["bob"] == "mexanization: Not graded: nothing was handed in for it."


def test_input_txt_is_given_only_to_a_program_that_needs_it(gradebook):
    at_home = b"import os\nif os.path.exists('input.txt'): print('debug')\n" + RIGHT
    files = {
        "class/ann.py": at_home,
        "class/bob.py": RIGHT.replace(b"open(0)", b"open('input.txt')"),
    }
    assert gradebook(files).totals == {"ann": 100, "bob": 100}


def test_only_chooses_the_attempt(gradebook):
    files = {"class/ann/final.py": SHORT, "class/ann/a.py": RIGHT, "class/bob/a.py": RIGHT}
    result = gradebook(files, "--only", "final.*")
    assert (result.totals, "--only" in result.attention["bob"]) == ({"ann": 40, "bob": None}, True)


def test_a_missing_compiler_is_no_zero(gradebook):
    files = {"class/ann.go": b"x", "own.toml": b"[go]\nendings = ['.go']\ntool = 'no-such-go'"}
    result = gradebook(files, "--languages", "own.toml")
    assert (result.totals, result.code) == ({"ann": None}, 1)
    assert "no-such-go is not installed" in result.attention["ann"]


def test_identical_programs_are_listed_and_run_once(gradebook):
    alone = gradebook({"alone/ann.py": SHORT}, "alone", "--out", "other")
    result = gradebook({"class/ann.py": SHORT, "class/bob/main.py": SHORT})
    assert (result.runs, "like that of bob" in result.attention["ann"]) == (alone.runs, True)
    assert "bob" not in result.pages["ann"]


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
    result = gradebook({"class.zip": zipped(files)}, "class.zip")
    assert result.totals == {"ann": None, "bob": None, "eve": 100}
    assert f"past the limit of {MAX_ENTRIES} entries" in result.attention["ann"]
    assert "more than 3 other zips" in result.attention["bob"]


def test_a_link_shows_nothing_of_the_coachs(gradebook, tmp_path):
    write_tree(tmp_path, {"secret": b"a secret (", "class/bob.py": RIGHT})
    (tmp_path / "class/ann.py").symlink_to(tmp_path / "secret")
    result = gradebook({})
    assert (result.totals["ann"], "a secret" in result.pages["ann"]) == (None, False)
