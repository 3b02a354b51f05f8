import csv
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest

from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.runner import Program
from answerkey_tools.scratch import scratch_folder
from scripts.local_stack import wait_for
from tests.judge.grading import IN_C, RIGHT, TESTS, grade, verdicts
from tests.support.command import NO_HURRY, answerkey, started
from tests.support.zips import write_tree, zipped


def test_every_verdict_and_none_stops_another(tmp_path):
    expected = {
        "second-wrong.py": (b"print(5)", "wrong_answer"),
        "words.py": (b"print('five')", "unreadable_output"),
        "memory.py": (b"kept = b'x' * 10**8\n" + RIGHT, "memory_limit"),
        "huge.py": (b"[0] * 10**15", "memory_limit"),
        "flood.py": (b"while True: print('9' * 9999)", "output_limit"),
        "files.py": (b"while True: open('/dev/null', 'wb').write(bytes(10**7))", "output_limit"),
        "exit.py": (RIGHT + b"exit(3)", "crash"),
        "syntax.py": (b"def", "compile_error"),
        "right.py": (RIGHT, "accepted"),
    }
    files = {name: code for name, (code, _) in expected.items()}
    process, rows = grade(tmp_path, files, "--memory-limit", "64")
    assert verdicts(rows) == {name: verdict for name, (_, verdict) in expected.items()}
    assert (process.returncode, json.loads(process.stdout)["format"]) == (0, 1)
    wrong = rows["second-wrong.py"]
    assert (wrong["passed"], wrong["total"], wrong["failed_test"]) == (1, 2, "2.in")
    assert wrong["seconds"] == max(test["seconds"] for test in wrong["tests"])
    assert [test["verdict"] for test in wrong["tests"]] == ["accepted", "wrong_answer"]
    assert rows["right.py"]["memory_mib"] < 30 < 64 < rows["memory.py"]["memory_mib"]


def test_a_program_that_never_ends_is_past_any_time_limit(tmp_path):
    files = {"loops": b"#!/bin/sh\nwhile :; do :; done", "sleeps": b"#!/bin/sh\nsleep 9999"}
    rows = grade(tmp_path, files, "--time-limit", "0.05")[1]
    assert verdicts(rows) == dict.fromkeys(files, "time_limit")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells what children use")
@pytest.mark.parametrize(
    ("script", "limits", "verdict", "message"),
    [
        ("(while :; do :; done) & wait", Limits(seconds=0.1), "time_limit", "of processor time"),
        ("for _ in $(seq 70); do sleep 9999 & done; wait", Limits(tasks=64), "crash", "processes"),
    ],
    ids=["time", "number"],
)
def test_children_count(script, limits, verdict, message):
    with closing(Pool(None, cores=1)) as pool:
        result, _ = pool.run(Program(["sh", "-c", script]), limits)
    assert (result.verdict, message in result.detail) == (verdict, True)


@pytest.mark.parametrize("piece", [1, 4000, 3 << 20], ids=["bytes", "pages", "at once"])
def test_all_of_an_output_arrives(piece):
    size = min(100_000 * piece, 3 << 20)
    code = f"import os\nfor _ in range({size // piece}): os.write(1, b'7' * {piece})\nos.close(1)"
    answer = b"7" * (size // piece * piece)
    with closing(Pool(None, cores=1)) as pool:
        result, output = pool.run(Program([sys.executable, "-c", code]), Limits())
    assert (result.verdict, output) == ("accepted", answer)


def test_names_stay_text_in_every_report(tmp_path):
    name = "=1+1<img src=x>[red]\x1b[2JЖ.py"
    write_tree(tmp_path, {"class.zip": zipped({name: b"print('<script>')", "notes.pdf": b"%PDF"})})
    reports = ["--csv", "grades.csv", "--html", "grades.html"]
    tests = write_tree(tmp_path / "set", TESTS)
    process = answerkey(
        "grade", "coffee-break", "class.zip", "--tests", tests, *NO_HURRY, *reports, cwd=tmp_path
    )
    shown = name.replace("\x1b", "\\x1b")
    assert (shown in process.stdout.decode(), b"skipped `notes.pdf`" in process.stderr) == (
        True,
        True,
    )
    [row] = csv.DictReader((tmp_path / "grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["name"], row["verdict"]) == (f"'{shown}", "unreadable_output")
    page = (tmp_path / "grades.html").read_text()
    assert ("<img" in page, "<script" in page) == (False, False)
    assert "expected 7, found `&lt;script&gt;`" in page


def test_submissions_with_one_name_are_kept_apart(tmp_path):
    write_tree(tmp_path, {"ann/main.py": RIGHT, "bob/main.py": b"print(1)"})
    _, rows = grade(tmp_path, {"main.py": RIGHT}, "ann", "bob/main.py")
    assert verdicts(rows) == {
        "class/main.py": "accepted",
        "ann/main.py": "accepted",
        "bob/main.py": "wrong_answer",
    }


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ({"1.out": b"6"}, b"disagrees"),
        ({"3.in": b"x"}, b"`3.in` is bad"),
        ({"9.out": b"1"}, b"no input"),
    ],
)
def test_a_bad_set_grades_nobody(tmp_path, extra, message):
    write_tree(tmp_path, {"a.py": RIGHT})
    process = answerkey(
        "grade",
        "coffee-break",
        "a.py",
        "--tests",
        write_tree(tmp_path / "set", TESTS | extra),
        cwd=tmp_path,
    )
    assert (process.returncode, process.stdout, message in process.stderr) == (1, b"", True)


def test_each_run_has_an_empty_folder_and_no_credentials(tmp_path):
    code = b"""import os
assert not os.listdir() and not [name for name in os.environ if "AWS" in name or name == "HOME"]
open("left behind", "w")
"""
    assert verdicts(grade(tmp_path, {"a.py": code + RIGHT})[1]) == {"a.py": "accepted"}


def test_the_sandbox_hides_the_files_and_the_network(tmp_path):
    secret = write_tree(tmp_path / "private", {"secret.h": IN_C}) / "secret.h"
    with socket.create_server(("127.0.0.1", 0)) as server:
        tries = {
            "read.py": f"open({str(secret)!r})",
            "tests.py": f"open({str(tmp_path / 'set/1.in')!r})",
            "write.py": "open(__file__, 'a')",
            "network.py": f"import socket; socket.create_connection({server.getsockname()})",
        }
        files = {name: code.encode() + b"\n" + RIGHT for name, code in tries.items()}
        _, rows = grade(tmp_path, {**files, "include.c": b'#include "%b"' % bytes(secret)})
    assert verdicts(rows) == {**dict.fromkeys(tries, "crash"), "include.c": "compile_error"}


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_nothing_is_left_running(tmp_path, stop):
    mark = f"9999.{os.getpid()}{stop}"  # A sleep of this many seconds outlasts the test.

    def sleepers():
        paths = []
        for path in Path("/proc").glob("[0-9]*/cmdline"):
            with suppress(OSError):
                if path.read_bytes() == f"sleep\0{mark}\0".encode():
                    paths.append(path)
        return paths

    write_tree(tmp_path, {"a": f"#!/bin/sh\nsetsid sleep {mark} & sleep {mark}".encode()})
    words = ["grade", "coffee-break", "a", "--tests", write_tree(tmp_path / "set", TESTS)]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with started(*words, *NO_HURRY, cwd=tmp_path, env=env, stderr=subprocess.PIPE) as running:
        wait_for("the submission", sleepers)
        running.send_signal(stop)
        assert b"Traceback" not in running.communicate(timeout=120)[1]
    wait_for("the end of the submission", lambda: not sleepers(), seconds=60)
    assert bool(list(tmp_path.glob("answerkey-*"))) == (stop == signal.SIGKILL)
    grade(tmp_path, {"a.py": RIGHT}, env=env)
    assert not list(tmp_path.glob("answerkey-*"))


def test_a_folder_that_is_in_use_or_not_ours_is_not_cleared(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    write_tree(tmp_path, {"answerkey-scratch-notes/mine": b""})
    with scratch_folder() as first, scratch_folder() as second:
        assert (first.is_dir(), second.is_dir()) == (True, True)
    assert [path.name for path in tmp_path.rglob("*")] == ["answerkey-scratch-notes", "mine"]


def test_no_submissions_are_a_wrong_call(tmp_path):
    process = answerkey("grade", "coffee-break", write_tree(tmp_path, {"notes.pdf": b"%PDF"}))
    assert (process.returncode, b"no submissions" in process.stderr) == (2, True)


def test_no_student_vanishes(tmp_path):
    files = {"ann.zip": zipped({"a/main.py": RIGHT}), "bob.zip": zipped({"b.py": RIGHT})[:-9]}
    process, rows = grade(tmp_path, files)
    assert verdicts(rows) == {"ann.zip/a/main.py": "accepted", "bob.zip": "not_graded"}
    assert (process.returncode, b"`bob.zip` was not graded" in process.stderr) == (1, True)


def test_every_file_that_is_not_graded_is_named(tmp_path):
    left_out = {"ann.zip": zipped({}), ".bob.py": RIGHT, "eve.h": IN_C, "ivan.pdf": b""}
    files = {"a.c": b'#include "a.h"', "a.h": IN_C, "olga.zip": zipped({"s.hpp": IN_C})}
    write_tree(tmp_path, {"late/ivan.pdf": b"", "none.zip": zipped({})})
    process, rows = grade(tmp_path, files | left_out, "late", "none.zip")
    names = {*left_out, "olga.zip/s.hpp", "late/ivan.pdf", "none.zip"}
    assert {entry["name"] for entry in json.loads(process.stdout)["skipped"]} == names
    assert all(f"`{name}`".encode() in process.stderr for name in names)
    assert verdicts(rows) == {"a.c": "accepted"}


def test_a_declared_code_page_and_nested_headers(tmp_path):
    code = (
        "# coding: cp1251\nда = {'да': int, 'ну': id}\ninput(); input(); print(да['да'](input()))"
    )
    files = {
        "a.py": code.encode("cp1251"),
        "b.c": b'#include "c.h"',
        "c.h": b'#include "d.h"',
        "d.h": IN_C,
    }
    assert verdicts(grade(tmp_path, files)[1]) == {"a.py": "accepted", "b.c": "accepted"}


@pytest.mark.parametrize(
    "words", ["grade coffee-break . --csv a.py", "stress coffee-break a.py --save a.py"]
)
def test_no_report_replaces_a_solution(tmp_path, words):
    process = answerkey(*words.split(), cwd=write_tree(tmp_path, {"a.py": RIGHT}))
    assert (process.returncode, (tmp_path / "a.py").read_bytes()) == (2, RIGHT)
