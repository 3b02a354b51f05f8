import hashlib
import json
import resource
import sys

import pytest

from tests.support.command import answerkey
from tests.support.files import sample
from tests.support.zips import read_tree, write_tree, zipped

GIVEN, ANSWER = sample("coffee-break")
REPORT = "answerkey-report.json"
MIXED = {
    "t/1.in": GIVEN,
    "t/1.ans": ANSWER.replace(b"\n", b" \r\n"),
    "t/2.in": GIVEN,
    "t/2.ans": ANSWER.replace(b"9", b"7"),
    "t/3.in": b"1\n1\nx\n",
    "t/[red]\x1b10.in": GIVEN,
    "Thumbs.db": b"",
}


def batch(source, out, *words, **options):
    return answerkey("batch", "coffee-break", source, "--out", out, *words, **options)


def statuses(out):
    return [test["status"] for test in json.loads((out / REPORT).read_text())["tests"]]


@pytest.mark.parametrize("packed", [False, True])
def test_a_folder_or_a_zip(tmp_path, packed):
    source = write_tree(tmp_path / "set", {"set.zip": zipped(MIXED)} if packed else MIXED)
    done = batch(source / "set.zip" if packed else source, tmp_path / "out")
    written = read_tree(tmp_path / "out")
    report = json.loads(written.pop(REPORT))
    assert written == dict.fromkeys(["t/1.ans", "t/2.ans", "t/[red]\x1b10.ans"], ANSWER)
    assert statuses(tmp_path / "out") == ["agreed", "disagreed", "failed", "solved"]
    assert (report["format"], report["tests"][1]["error"]["code"]) == (1, "disagreed")
    assert report["tests"][0]["sha256"] == hashlib.sha256(ANSWER).hexdigest()
    assert [file["name"] for file in report["skipped"]] == ["Thumbs.db"]
    assert done.returncode == 1
    assert b"case 3, position 3: expected 9, found 7" in done.stdout
    assert b"t/[red]\\x1b10.in" in done.stdout


def test_in_place_it_adds_answers_and_changes_none(tmp_path):
    batch(write_tree(tmp_path, MIXED), tmp_path)
    found = read_tree(tmp_path)
    del found[REPORT]
    assert found == {**MIXED, "t/[red]\x1b10.ans": ANSWER}


def test_a_second_run_replaces_only_its_own_answers(tmp_path):
    source, out = (
        write_tree(tmp_path / "set", dict.fromkeys(["1.in", "2.in", "3.in"], GIVEN)),
        tmp_path / "out",
    )
    first = batch(source, out, "--json")
    assert (first.returncode, json.loads(first.stdout)["counts"]["solved"]) == (0, 3)
    write_tree(source, {"1.in": b"1\n1\n5\n", "2.in": b"x"})
    write_tree(out, {"3.out": b"mine"})
    assert batch(source, out).returncode == 1
    assert statuses(out) == ["solved", "failed", "failed"]
    assert {name: data for name, data in read_tree(out).items() if name != REPORT} == {
        "1.out": b"5\n",
        "3.out": b"mine",
    }


def test_a_refused_zip_writes_nothing(tmp_path):
    write_tree(tmp_path, {"set.zip": zipped({"../1.in": GIVEN})})
    assert batch(tmp_path / "set.zip", tmp_path / "out").returncode == 1
    assert list(read_tree(tmp_path)) == ["set.zip"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_test_that_exhausts_memory_stops_no_other(tmp_path):
    write_tree(tmp_path, {"1.in": b"1\n20000000\n" + b"0 " * 20_000_000, "2.in": GIVEN})
    batch(
        tmp_path,
        tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (400 << 20,) * 2),
    )
    assert statuses(tmp_path) == ["failed", "solved"]


def test_a_killed_worker_stops_no_other(tmp_path, monkeypatch):
    hook = (
        "import os, sys\n"
        "sys.addaudithook(lambda event, args: "
        "event == 'open' and str(args[0]).endswith('2.in') and os.kill(os.getpid(), 9))"
    )
    write_tree(tmp_path, {"sitecustomize.py": hook.encode()})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    batch(write_tree(tmp_path / "set", {f"{n}.in": GIVEN for n in range(1, 5)}), tmp_path / "out")
    assert statuses(tmp_path / "out") == ["solved", "failed", "solved", "solved"]


def test_a_file_with_the_reports_name_is_not_overwritten(tmp_path):
    write_tree(tmp_path, {"1.in": GIVEN, REPORT: b"mine"})
    assert (batch(tmp_path, tmp_path).returncode, read_tree(tmp_path)[REPORT]) == (2, b"mine")


def test_a_test_past_the_judges_limits_gets_a_warning(tmp_path):
    write_tree(tmp_path, {"1.in": GIVEN, "2.in": b"1\n1\n1000000001\n"})
    done = batch(tmp_path, tmp_path)
    warning = b"answerkey: `2.in` is past the judge's limits: a is 1000000001, above 1000000000\n"
    assert (done.returncode, done.stderr) == (0, warning)


def test_validate_takes_a_set_and_counts_only_valid_tests(tmp_path):
    write_tree(tmp_path, {"1.in": GIVEN, "2.in": b"1\n1\n1000000000 \n"})
    done = answerkey("validate", "coffee-break", tmp_path, "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, [test["valid"] for test in found["tests"]]) == (1, [True, False])
    assert ("a = 1000000000" in found["unreached"], "a = 0" in found["unreached"]) == (True, False)
    assert b"2.in: line 3" in answerkey("validate", "coffee-break", tmp_path).stdout


def test_an_unreached_bound_leaves_a_zip_valid(tmp_path):
    write_tree(tmp_path, {"set.zip": zipped({"1.in": GIVEN})})
    done = answerkey("validate", "coffee-break", tmp_path / "set.zip", "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["valid"], bool(found["unreached"])) == (0, True, True)
