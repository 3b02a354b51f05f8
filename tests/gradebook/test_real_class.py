"""A made-up class's rate limiters, in the files that a real Moodle 5.0 wrote, and in others."""

import csv
import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.command import NO_HURRY, answerkey

pytestmark = pytest.mark.slow
CLASSES = Path(__file__).parent / "data/classes"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """All runs share this folder, so that the problem's tests are made once."""
    return tmp_path_factory.mktemp("marks")


@pytest.fixture
def mark(out):
    def run(download, worksheet=None, *words, problem="rate-limiter"):
        words += ("--worksheet", CLASSES / f"{worksheet}.csv") if worksheet else ()
        options = ["--problem", problem, "--out", out, *NO_HURRY, *words]
        done = answerkey("gradebook", CLASSES / f"{download}.zip", *options)
        if b"Students: " not in done.stdout:
            return SimpleNamespace(code=done.returncode, output=done.stderr.decode())
        students = json.loads((out / "gradebook.json").read_bytes())["students"]
        sheet = (out / "worksheet.csv").read_text("utf-8-sig") if worksheet else ""
        return SimpleNamespace(
            code=done.returncode,
            totals={student["id"]: student["total"] for student in students},
            names={student["id"]: student["name"] for student in students},
            attention={student["id"]: " ".join(student["attention"]) for student in students},
            pages={student["id"]: (out / student["feedback"]).read_text() for student in students},
            rows=(rows := list(csv.reader(sheet.splitlines()))),
            changed={cells[0].split()[-1]: cells[1] for cells in rows[1:]},
        )

    yield run
    for name in ("choices.json", "marks.json"):
        (out / ".answerkey-gradebook" / name).unlink(missing_ok=True)


def listed(result, words):
    return {number for number, notes in result.attention.items() if words in notes}


def test_a_first_run_and_one_after_the_coach_has_changed_two_marks(mark):
    result = mark("moodle", "moodle")
    known = dict.fromkeys(["4", "8", "9", "10", "12", "13", "15"], 100)
    known |= {"7": 60, "6": 10, "3": 0, "5": 0, "11": None}
    assert known.items() <= result.totals.items()
    assert {result.totals["2"], result.totals["14"]} <= {100, None}
    assert listed(result, " late") == {"4", "10", "11", "13"}
    assert "O&#39;Brien" in result.pages["15"]
    assert result.rows[0] == ["Identifier", "Grade", "Last modified (grade)"]

    again = mark("moodle-marked", "moodle-marked")
    assert {**again.changed, "2": "100.00"} == {"11": "100.00", "2": "100.00"}
    assert "80.00, which stays" in again.attention["10"]


def test_a_scale(mark):
    result = mark("moodle-scale", "moodle-scale", "--scale", "2=0,3=40,4=60,5=85")
    marks = sorted((result.totals[number], label) for number, label in result.changed.items())
    assert marks == [(0, "2"), (10, "2"), (60, "4"), (100, "5")]


def test_a_draft(mark):
    result = mark("moodle-draft", "moodle-draft")
    assert listed(result, "status") == listed(result, "Draft") == {"94"}


def test_teams(mark):
    result = mark("moodle-teams", "moodle-teams")
    assert set(result.names.values()) == {"Team Alpha", "Команда 2", "Gamma", "Default group"}
    members = [result.changed[number] for number in ("89", "87", "86", "76")]
    assert (members, len(result.changed)) == (["60.00", "100.00", "0.00", "10.00"], 15)


def test_blind_marking(mark):
    result = mark("moodle-blind", "moodle-blind")
    assert result.names == {number: f"Participant {number}" for number in ("63", "64", "69", "75")}
    assert result.changed == {"63": "0.00", "64": "100.00", "69": "60.00", "75": "10.00"}


def test_canvas(mark):
    assert "`Rate limiter (55)` is worth 0 points" in mark("canvas", "canvas-no-points").output
    result = mark("canvas", "canvas-excused")
    assert [cells[1::4] for cells in result.rows[2:]] == [["101", "10.00"], ["103", "10.00"]]
    assert listed(result, "EX, which stays") == listed(result, "late") == {"102"}


@pytest.mark.parametrize("download", ["blackboard", "brightspace", "gradescope"])
def test_other_systems(mark, download):
    result = mark(download)
    totals = {result.names[number]: total for number, total in result.totals.items()}
    assert (result.code, totals) == (0, {"Ann Lee": 100, "Bob Ray": 0, "Cleo Fox": 0})


def test_an_eclipse_project(mark):
    assert list(mark("eclipse").totals.values()) == [100]


def test_the_wrong_problem(mark):
    result = mark("moodle", "moodle", problem="mexanization")
    assert (result.code, "Is it the right problem?" in result.output) == (1, True), result
