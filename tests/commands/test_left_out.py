"""Whatever a command skips, or cannot tell from the set's own answer, it names."""

import gzip
import json
import shutil

import pytest

from tests.support.command import answerkey
from tests.support.files import sample
from tests.support.zips import write_tree, zipped

GIVEN, ANSWER = sample("coffee-break")
LAYOUTS = ["1.in 1.out", "1.in 1.ans", "tests/01 tests/01.a", "in/1.in out/1.out", "1.q 1.r"]


def check(source, outputs, *flags):
    done = answerkey("check", "coffee-break", source, outputs, "--json", *flags)
    return done.returncode, [test["verdict"] for test in json.loads(done.stdout)["tests"]]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_copy_of_the_set_holds_no_outputs(tmp_path, layout):
    given, answer = layout.split()
    source = write_tree(tmp_path / "set", {given: GIVEN, answer: ANSWER})
    from_windows = write_tree(tmp_path / "copy", {given: GIVEN, answer: ANSWER + b"\r\n"})
    write_tree(tmp_path, {"set.zip": zipped({f"set/{given}": GIVEN, f"set/{answer}": ANSWER})})
    for pair in (source, from_windows), (tmp_path / "set.zip", source):
        assert check(*pair) == (2, ["missing_output"])
    assert check(source, from_windows, "--trust-outputs") == (0, ["accepted"])


@pytest.mark.parametrize(
    ("own", "copied", "folder"),
    [
        ("1.in 1.ans 1.out", "1.in 1.ans 1.out", ""),
        ("01 01.a 01.out", "01 01.a 01.out", ""),
        ("in/1.in out/1.out", "in/1.in out/1.out", "out"),
        ("all/t/1.in all/t/1.out", "1.in 1.out", ""),
        ("1.in.gz 1.out.gz", "1.in 1.out", ""),
    ],
)
def test_nor_does_a_part_of_a_copy(tmp_path, own, copied, folder):
    def files(names):
        pairs = zip(names.split(), [GIVEN, ANSWER, ANSWER], strict=False)
        return {name: gzip.compress(data) if ".gz" in name else data for name, data in pairs}

    write_tree(tmp_path, {"set.zip": zipped(files(own)), "copy.zip": zipped(files(copied))})
    for outputs in write_tree(tmp_path / "copy", files(copied)) / folder, tmp_path / "copy.zip":
        assert check(tmp_path / "set.zip", outputs) == (2, ["missing_output"])


def test_a_link_to_an_answer_is_no_output(tmp_path):
    write_tree(tmp_path, {"set/1.in": GIVEN, "set/1.out": ANSWER, "out/.keep": b""})
    (tmp_path / "out/1.out").hardlink_to(tmp_path / "set/1.out")
    assert check(tmp_path / "set", tmp_path / "out") == (2, ["missing_output"])


@pytest.mark.parametrize("layout", [*LAYOUTS, "input/1.txt output/1.txt", "in/01 out/01"])
def test_an_output_apart_from_the_set_may_be_named_like_the_answer(tmp_path, layout):
    given, answer = layout.split()
    source = write_tree(tmp_path / "set", {given: GIVEN, answer: ANSWER})
    outputs = write_tree(tmp_path / "mine", {answer.rpartition("/")[2]: ANSWER})
    assert check(source, outputs) == (0, ["accepted"])


def test_the_sets_own_folder_of_answers_holds_no_outputs(tmp_path):
    write_tree(tmp_path, {"in/1.in": GIVEN, "out/1.out": ANSWER})
    done = answerkey("check", "coffee-break", tmp_path, tmp_path / "out")
    assert (done.returncode, b"looks like the set's own answer" in done.stdout) == (2, True)


def test_outputs_may_lie_in_a_copy_under_names_of_their_own(tmp_path):
    source = write_tree(tmp_path / "set", {"1.in": GIVEN, "1.ans": ANSWER})
    write_tree(source, {"2.in": GIVEN, "2.ans": ANSWER})
    copy = write_tree(shutil.copytree(source, tmp_path / "copy"), {"1.out": ANSWER})
    assert check(source, copy) == (2, ["accepted", "missing_output"])


@pytest.mark.parametrize(
    ("words", "field"),
    [
        ("check coffee-break set out", "skipped"),
        ("validate coffee-break set", "skipped"),
        ("grade coffee-break a.py --tests set --html a.html", "skipped_in_set"),
    ],
)
def test_a_file_that_is_not_taken_as_a_test_is_named(tmp_path, words, field):
    files = {"1.in": GIVEN, "big.txt": GIVEN, **{f"{n}.cpp": b"" for n in range(25)}}
    write_tree(tmp_path / "set", files)
    write_tree(tmp_path, {"out/1.out": ANSWER, "a.py": b""})
    done = answerkey(*words.split(), "--json", cwd=tmp_path)
    assert b"skipped `big.txt`: it holds an input, but is not named like one" in done.stderr
    assert b"`19.cpp` and 5 more, which --json lists: not a test" in done.stderr
    assert {entry["name"] for entry in json.loads(done.stdout)[field]} == files.keys() - {"1.in"}
    assert "--html" not in words or "big.txt" in (tmp_path / "a.html").read_text()


def test_an_output_of_no_test_is_named(tmp_path):
    write_tree(tmp_path, {"set/1.in": GIVEN, "out/1.out": ANSWER, "out/big.out": b"0"})
    done = answerkey("check", "coffee-break", "set", "out", cwd=tmp_path)
    assert b"skipped `big.out`: among the outputs" in done.stderr


@pytest.mark.parametrize(
    "words",
    [
        "solve coffee-break set/1.in",
        "explain coffee-break set/1.in --at 1",
        "check coffee-break set/1.in out/1.out",
        "check coffee-break set out",
        "batch coffee-break set --out answers",
        "grade coffee-break a.py --tests set",
    ],
)
def test_a_line_that_is_skipped_as_a_title_is_named(tmp_path, words):
    write_tree(tmp_path, {"set/1.in": b"w\n1\n2\n1\n7\n", "out/1.out": b"4 7", "a.py": b""})
    done = answerkey(*words.split(), cwd=tmp_path)
    assert (done.returncode, done.stderr.count(b"line 1 (`w`) was skipped as a title")) == (0, 1)
