"""The folder that a release's `gradebook` wrote for Ann and Bob, on the tiny problems."""

import json
import shutil

import pytest

from tests.released import stored_by
from tests.support.command import answerkey
from tests.support.files import ROOT
from tests.support.zips import read_tree, unzipped, write_tree, zipped

STORED = stored_by("3087f81") / "gradebook"


@pytest.fixture
def marks(tmp_path, tiny_problems):
    return shutil.copytree(STORED / "marks", tmp_path / "marks")


def gradebook(hand_ins, marks, worksheet=STORED / "grades.csv"):
    words = ["--problem", "rate-limiter", "--out", marks, "--worksheet", worksheet]
    return answerkey("gradebook", hand_ins, *words, cwd=ROOT)


def test_a_rerun_replaces_the_releases_files_and_trusts_none_of_its_results(tmp_path, marks):
    """Bob's program and its limits are the same, so only the release tells the two runs apart."""
    download = unzipped((STORED / "class.zip").read_bytes())
    bob_files = {name: code for name, code in download.items() if name.startswith("Bob")}
    write_tree(tmp_path, {"class.zip": zipped(bob_files)})
    coach_files = {"notes.txt": b"mine", "feedback/notes.txt": b"mine too"}
    before = read_tree(write_tree(marks, coach_files))

    done = gradebook(tmp_path / "class.zip", marks)

    assert (done.returncode, b"Programs run this time: 1." in done.stdout) == (0, True), done.stderr
    after = read_tree(marks)
    [bob] = json.loads(after["gradebook.json"])["students"]
    assert (bob["name"], bob["total"]) == ("Bob", 40)
    for name in ("index.html", "marks.csv", "feedback.zip", "worksheet.csv"):
        assert after[name] != before[name], name
    pages = {name for name in after if name.startswith("feedback/")} - coach_files.keys()
    assert pages == {bob["feedback"]}  # Ann's page is out of date, so it is gone.
    assert coach_files.items() <= after.items()


def test_the_marks_that_the_release_wrote_are_still_ours(tmp_path, marks):
    """The two swap their programs, after the coach has changed Ann's mark."""
    download = unzipped((STORED / "class.zip").read_bytes())
    swapped = dict(zip(download, reversed(download.values()), strict=True))
    exported = (marks / "worksheet.csv").read_bytes().replace(b"Submitted,10.00", b"Submitted,9.00")
    write_tree(tmp_path, {"class.zip": zipped(swapped), "grades.csv": exported})
    gradebook(tmp_path / "class.zip", marks, tmp_path / "grades.csv")
    assert (marks / "worksheet.csv").read_text().splitlines()[1:] == ["Participant 12,10.00,-"]


def test_a_file_that_the_coach_changed_stops_a_rerun(marks):
    edited = (marks / "marks.csv").read_bytes().replace(b"40", b"45")
    before = read_tree(write_tree(marks, {"marks.csv": edited}))
    done = gradebook(STORED / "class.zip", marks)
    assert (done.returncode, b"marks.csv" in done.stderr) == (2, True)
    assert read_tree(marks) == before
