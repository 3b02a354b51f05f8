"""No run is wasted, none is lost, and none of the coach's files is touched."""

import errno
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from answerkey_tools import own_files
from answerkey_tools.gradebook import cache, cached_judge
from answerkey_tools.judge import toolchain
from answerkey_tools.tasks import built_in
from scripts.local_stack import wait_for
from tests.gradebook.echoing import RIGHT, SHORT
from tests.support.command import started
from tests.support.files import ROOT
from tests.support.zips import read_tree, write_tree

CLASS = {"class/ann.py": RIGHT, "class/bob.py": SHORT}


def test_a_second_run_runs_nothing_and_a_late_hand_in_only_itself(gradebook, monkeypatch):
    first, written = gradebook(CLASS), read_tree(Path("out"))
    assert (first.runs > 0, gradebook({}).runs, read_tree(Path("out"))) == (True, 0, written)
    assert gradebook({}, "--language", "ru").runs == 0
    alone = gradebook({"late/eve.py": RIGHT + b"#"}, "late", "--out", "other")
    monkeypatch.delattr(built_in, "write_planned_tests")  # the tests are kept
    late = gradebook({}, "class", "late")
    assert (late.runs, late.totals) == (alone.runs, {"ann": 100, "bob": 40, "eve": 100})


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_text("7 7\n")])
def test_kept_tests_that_were_harmed_are_made_again(gradebook, harm):
    gradebook({"class/ann.py": RIGHT})
    harm(next(Path("out").rglob("0.ans")))
    assert gradebook({"class/eve.py": RIGHT + b"#"}).totals == {"ann": 100, "eve": 100}


def test_the_marks_are_written_before_any_shrinking(gradebook, monkeypatch):
    def find_example(*args, real=cached_judge.find_example):
        seen.append(Path("out/marks.csv").read_bytes())
        return real(*args)

    seen = []
    monkeypatch.setattr(cached_judge, "find_example", find_example)
    assert "A small input that it fails" in gradebook(CLASS).pages["bob"]
    assert seen == [Path("out/marks.csv").read_bytes()]


@pytest.mark.parametrize(
    "change",
    [
        "module",
        "--time-limit 299",
        "--memory-limit 99",
        "--sanitize",
        "flags",
        "compiler",
        "tests",
        "judge",
        "--no-sandbox",
        "damage",
    ],
)
def test_whatever_can_change_a_verdict_is_graded_again(gradebook, monkeypatch, change):
    files = {"class/ann/main.py": b"import own\n" + RIGHT, "class/ann/own.py": b"", "own.toml": b""}
    assert gradebook(files).totals == {"ann": 100}
    files, words = {}, change.split() if change.startswith("--") else []
    if change == "module":
        files = {"class/ann/own.py": b"A = 1"}
    elif change == "flags":
        files, words = (
            {"own.toml": b"[python]\nflags = '-O'"},
            ["--languages", str(Path("own.toml").resolve())],
        )
    elif change == "compiler":
        monkeypatch.setattr(
            cache, "toolchain_of", lambda _: toolchain.Toolchain(Path(sys.executable), "newer")
        )
    elif change == "tests":
        monkeypatch.setattr(built_in, "digest_of_our_code", lambda: "another generator")
    elif change == "judge":
        monkeypatch.setattr(cache, "digest_of_our_code", lambda: "another release")
    elif change == "damage":
        files = {str(path): b"{" for path in Path("out").rglob("outcomes/*")}
    again = gradebook(files, *words)
    assert (again.runs > 0, again.totals) == (True, {"ann": 100})


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_it_goes_on_from_where_it_was_stopped(tmp_path, monkeypatch, stop):
    def words(*hand_ins):
        return ["gradebook", *hand_ins, "--problem", "rate-limiter", "--out", tmp_path / "out"]

    echoing = [sys.executable, "-m", "tests.gradebook.echoing"]
    monkeypatch.setattr("tests.support.command.COMMAND", echoing)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    write_tree(tmp_path, {"c/ann.py": RIGHT, "c/bob.py": b"import time\ntime.sleep(9999)"})
    with started(*words(tmp_path / "c"), cwd=ROOT, stderr=subprocess.PIPE) as running:
        wait_for("the first outcome", lambda: list(tmp_path.glob("out/*/outcomes/*.json")))
        running.send_signal(stop)
        assert b"Traceback" not in running.communicate(timeout=120)[1]
    assert len(list(tmp_path.glob("out/*/outcomes/*.json"))) == 1
    write_tree(tmp_path, {"c/bob.py": SHORT})
    assert b"Programs run this time: 1." in subprocess.check_output(
        [*echoing, *words(tmp_path / "c")], cwd=ROOT
    )


def test_a_disk_that_fills_while_the_marks_are_written(gradebook, monkeypatch):
    def write_file(path, data, real=own_files.write_file):
        if path.name == "marks.csv":
            raise OSError(errno.ENOSPC, "No space left on device")
        real(path, data)

    with monkeypatch.context() as full:
        full.setattr(own_files, "write_file", write_file)
        assert gradebook(CLASS).code == 2
    again = gradebook({})
    assert (again.code, again.totals) == (0, {"ann": 100, "bob": 40})
    assert "Programs run this time: 0." in again.output


@pytest.mark.parametrize("name", ["out", "out/marks.csv", "out/feedback", "out/feedback/ann.html"])
def test_a_file_of_the_coachs_stops_it_before_any_run(gradebook, name):
    result = gradebook(CLASS | {name: b"mine"})
    assert (result.code, result.runs, Path(name).read_bytes()) == (2, 0, b"mine")


def test_an_edited_file_is_the_coachs_and_an_old_page_is_not(gradebook):
    gradebook(CLASS)
    result = gradebook({"out/marks.csv": b"edited"})
    assert (result.code, Path("out/marks.csv").read_bytes()) == (2, b"edited")
    Path("out/marks.csv").unlink()
    gradebook({"out/feedback/notes.txt": b"mine"}, "class/ann.py")
    assert set(read_tree(Path("out/feedback"))) == {"ann.html", "notes.txt"}


@pytest.mark.parametrize("out", ["class/marks", "class", "."])
def test_its_own_files_are_no_hand_in(gradebook, out):
    for _ in range(2):
        assert "Students: 2." in gradebook(CLASS, "--out", out).output
