"""Whose each file is, by the layout of a download."""

import re
from pathlib import Path

import pytest

from answerkey.errors import InputError
from answerkey_tools.gradebook.students import find_students, sort_by_name
from answerkey_tools.hand_ins.downloads import find_downloads
from answerkey_tools.hand_ins.layouts import Layout
from answerkey_tools.hand_ins.unpacking import Unpacker
from answerkey_tools.judge import languages
from tests.gradebook.echoing import RIGHT
from tests.support.zips import write_tree, zipped

CLASSES = Path(__file__).parent / "data/classes"


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Each student's label, with their number of programs. Commas part the files' names."""
    monkeypatch.chdir(tmp_path)

    def find(names, paths=("c",), choice=None, problems=1):
        names = names.split(", ") if names else []
        write_tree(tmp_path, {name: RIGHT for name in names if not name.endswith("/")})
        for name in (name for name in names if name.endswith("/")):
            (tmp_path / name).mkdir(parents=True)
        unpacker = Unpacker(languages.load())
        downloads, _ = find_downloads(
            list(map(Path, paths)), unpacker, choice, ["A", "B"][:problems]
        )
        find.layouts = [download.layout for download in downloads]
        students = sort_by_name(find_students(downloads, is_one_assignment=problems == 1))
        assert len({student.label for student in students}) == len(students)
        return {student.label: len(student.projects) for student in students}

    return find


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("blackboard", {"Ann Lee (alee)": 1, "Bob Ray (bray)": 1, "Cleo Fox (cfox)": 1}),
        ("brightspace", {"Ann Lee (410001)": 2, "Bob Ray (410002)": 1, "Cleo Fox (410003)": 1}),
        ("gradescope", {"Ann Lee (50)": 1, "Bob Ray (51)": 1, "Cleo Fox (52)": 1}),
        ("canvas-anonymous", {"anon_aB3xZ": 1, "anon_Qw9Ty": 1, "anon_Zk2Lp": 2}),
        ("canvas", {"kimbob (102)": 1, "leeann (101)": 1, "roycy (103)": 1}),
        ("moodle-teams", {"Default group": 1, "Gamma (3)": 1, "Team Alpha (1)": 1, "Команда 2": 1}),
    ],
)
def test_each_systems_download(programs, name, expected):
    assert programs("", [CLASSES / f"{name}.zip"]) == expected
    assert programs.layouts == [name.removesuffix("-teams")]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("c/ann.py, c/bob.py.txt, c/.DS_Store", {"ann": 1, "bob": 1}),
        (
            "c/ivan.petrov.py, c/ivan.sidorov, c/s-1.py, c/s-2.py",
            {"ivan.petrov": 1, "ivan.sidorov": 1, "s-1": 1, "s-2": 1},
        ),
        ("c/ivan.lee.txt, c/ivan.kim.txt", {"ivan.kim": 1, "ivan.lee": 1}),
        ("c/ann/limits/second.py", {"ann": 1}),
        (
            "c/ann/a.py, c/ann/b.py, c/bob/, c/eve/.idea/x.py, c/fay/a.py",
            {"ann": 2, "bob": 0, "eve": 0, "fay": 1},
        ),
        ("c/ann_2026_12_1.py, c/bob_2026_12_1.py", {"ann_2026_12_1": 1, "bob_2026_12_1": 1}),
        ("c/ann/lab_1_2_x.py, c/bob/lab_1_2_x.py", {"ann": 1, "bob": 1}),
        ("c/ann/submission_1/a.py, c/bob/submission_1/a.py", {"ann": 1, "bob": 1}),
        (
            "c/x/Ann_1_assignsubmission_file/a.py, "
            "c/x/Ann_2_assignsubmission_file/a.py, c/x/bob.py",
            {"Ann (1)": 1, "Ann (2)": 1, "bob": 1},
        ),
        (
            "c/Ann_1_assignsubmission_file_/a.py, "
            "c/Ann_1_assignsubmission_onlinetext_/onlinetext.html",
            {"Ann (1)": 2},
        ),
        ("c/ann_1_text.html, c/bob_2_link.html, c/bob_2_7_a.py", {"ann (1)": 1, "bob (2)": 1}),
        (
            "c/ann_1_7_x/Eve_3_assignsubmission_file/a.py, c/bob_2_8_a.py",
            {"ann (1)": 1, "bob (2)": 1},
        ),
        (
            "c/HW_a_lee_poging_2026-03-01-10-15-20_a.py, "
            "c/HW_b_lee_poging_2026-03-01-10-15-20_a.py",
            {"HW_a_lee": 1, "HW_b_lee": 1},
        ),
        (
            "c/41-88 - Ann-Marie Lee - 1 mars 2026 10h15/a.py, "
            "c/42-88 - Ann-Marie Lee - 2 mars 2026 9h05/a.py",
            {"Ann-Marie Lee (41)": 1, "Ann-Marie Lee (42)": 1},
        ),
    ],
)
def test_whose_each_file_is(programs, names, expected):
    assert programs(names) == expected


@pytest.mark.parametrize(
    ("names", "paths", "problems", "layout", "expected"),
    [
        ("c/main.py, c/main(1).py", "c", 1, "files", {"main.py": 1, "main(1).py": 1}),
        ("c/main.py, c/main.pyw", "c", 1, "files", {"main.py": 1, "main.pyw": 1}),
        ("c/ann.py, c/ann_v2.py, c/bob (1).py", "c", 1, "prefixes", {"ann": 2, "bob": 1}),
        ("c/ann_A.py, c/ann_B.py, c/bob_A.py", "c", 2, "prefixes", {"ann": 2, "bob": 1}),
        ("c/week/ann.py, c/week/bob.py", "c", 1, "plain", {"week": 2}),
        ("c/ann.py, c/late/bob.py, c/late/eve.py", "c", 1, "plain", {"ann": 1, "late": 2}),
        ("c/ann/a.py, c/late/bob/a.py, c/late/eve/a.py", "c", 1, "plain", {"ann": 1, "late": 2}),
        (
            "c/9a/ann.py, " + ", ".join(f"c/9b/{n}.py" for n in "vwxyz"),
            "c",
            1,
            "plain",
            {"9a": 1, "9b": 5},
        ),
        ("c/Ann Lee - a.py, c/Ann Lee - b.py", "c", 1, "prefixes", {"Ann Lee": 2}),
        ("c/9a/ann.py, c/9a/bob.py, c/9b/cy.py, c/9b/di.py", "c", 1, "plain", {"9a": 2, "9b": 2}),
        ("c/A/ann.py, c/B/ann.py", "c", 2, "plain", {"A": 1, "B": 1}),
        ("c/hw_2026_12_ann.py, c/hw_2026_12_bob.py", "c", 1, "canvas", {"hw (2026)": 2}),
        ("ann/first.py, bob/second.py", "ann bob", 1, "paths", {"ann": 1, "bob": 1}),
        ("ann/a.py, ann/b.py, bob/a.py", "ann bob", 2, "paths", {"ann": 2, "bob": 1}),
        ("c/ann.py, c/bob.py, late/ann.py", "c late", 1, "plain", {"ann": 2, "bob": 1}),
        (
            "c/ann_1_7_a.py, c/bob_2_8_a.py, c/eve.py",
            "c",
            1,
            "canvas",
            {"ann (1)": 1, "bob (2)": 1, "eve": 1},
        ),
    ],
)
def test_what_cannot_be_known_is_asked(programs, names, paths, problems, layout, expected):
    with pytest.raises(InputError, match=f"--layout {layout}"):
        programs(names, paths.split(), None, problems)
    assert programs("", paths.split(), Layout(layout), problems) == expected


def test_files_with_no_names_are_never_one_student(programs):
    with pytest.raises(InputError, match="--layout files"):
        programs("", [CLASSES / "classroom.zip"])
    assert len(programs("", [CLASSES / "classroom.zip"], Layout.FILES)) == 3


def test_a_layout_that_nothing_has_is_refused(programs):
    with pytest.raises(InputError, match="no file is named as the layout blackboard"):
        programs("", [CLASSES / "canvas.zip"], Layout.BLACKBOARD)


def test_files_of_one_name_that_are_given_apart_stay_apart(programs):
    paths = ["ann/src/main.py", "bob/src/main.py"]
    assert programs(", ".join(paths), paths) == {"ann src main": 1, "bob src main": 1}


def test_a_systems_hand_ins_may_be_given_one_by_one(programs):
    paths = ["Ann_1_assignsubmission_file", "Bob_2_assignsubmission_file"]
    assert programs(", ".join(f"{path}/a.py" for path in paths), paths) == {
        "Ann (1)": 1,
        "Bob (2)": 1,
    }


def test_a_pattern_overrides_the_layout(programs):
    names, pattern = "c/9a/ann/a.py, c/9a/bob/a.py, c/9b/eve/a.py", re.compile("/9[ab]/([^/]+)/")
    assert programs(names, choice=pattern) == {"ann": 1, "bob": 1, "eve": 1}


def test_each_member_of_a_gradescope_group_gets_its_hand_in(programs, tmp_path):
    metadata = """submission_1:
  :submitters: [{":name": Ann, ":email": a@example.org}, {":name": Ann, ":sid": 7}]
  :created_at: !ruby/object:ActiveSupport::TimeWithZone {utc: 2026-03-01}"""
    write_tree(tmp_path, {"c/submission_metadata.yml": metadata.encode()})
    assert programs("c/submission_1/a.py") == {"Ann (7)": 1, "Ann (a@example.org)": 1}


def test_a_program_that_was_typed_into_blackboard(programs, tmp_path):
    receipt = (
        b"Name: Ann Lee (a_lee)\n\nSubmission Field:\n<pre>"
        + RIGHT
        + b"</pre>\n\nComments:\n-\n\nFiles:\n-"
    )
    write_tree(tmp_path, {"c.zip": zipped({"HW_a_lee_attempt_2026-03-01-10-15-20.txt": receipt})})
    assert programs("", ["c.zip"]) == {"Ann Lee (a_lee)": 1}


@pytest.mark.parametrize(
    ("late", "problems", "expected"),
    [
        ("Ann_1_assignsubmission_file/a.py", 1, {"Ann (1)": 2, "Bob (2)": 1}),
        ("Ann/Limits/second.py", 1, {"Ann (1)": 2, "Bob (2)": 1}),
        ("ann.py", 1, {"Ann (1)": 2, "Bob (2)": 1}),
        ("Ann_3_assignsubmission_file/a.py", 1, {"Ann (1)": 1, "Ann (3)": 1, "Bob (2)": 1}),
        ("Ann_3_assignsubmission_file/a.py", 2, {"Ann (1)": 2, "Bob (2)": 1}),
    ],
)
def test_a_second_download_joins_the_first(programs, late, problems, expected):
    names = f"c/Ann_1_assignsubmission_file/a.py, c/Bob_2_assignsubmission_file/a.py, d/{late}"
    assert programs(names, ["c", "d"], None, problems) == expected


def test_canvas_joins_the_words_of_a_name(programs):
    names = "c/leeann_1_7_a.py, c/raybob_2_8_a.py, Ann Lee.py"
    assert programs(names, ["Ann Lee.py", "c"]) == {"leeann (1)": 2, "raybob (2)": 1}


def test_two_assignments_in_one_folder(programs):
    names = (
        f"c/{at}/{who}_{at}{n}_assignsubmission_file/a.py"
        for at in "12"
        for n, who in enumerate(["Ann", "Bob"])
    )
    assert programs(", ".join(names), problems=2) == {"Ann (10)": 2, "Bob (11)": 2}
