"""Output is never lost in silence, and a fault of the machine never reads as a verdict."""

import os
import resource
import shlex
import subprocess
import sys

import pytest

from tests.support.command import COMMAND, answerkey
from tests.support.files import ROOT, cases
from tests.support.zips import read_tree, write_tree

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and rlimits")

SAMPLES = shlex.quote(str(ROOT / "samples/coffee-break"))
CALLS = {
    "solve": f"solve coffee-break {SAMPLES}/1.in",
    "generate": "generate coffee-break --seed 1",
    "validate": f"validate coffee-break {SAMPLES}/1.in --json",
    "explain": f"explain coffee-break {SAMPLES}/1.in --at 1",
    "check": f"check coffee-break {SAMPLES}/1.in {SAMPLES}/1.out",
    "batch": f"batch coffee-break {SAMPLES} --out answers",
    "help": "--help",
}


def in_shell(script, cwd, unbuffered="1"):
    env = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
    command = ["bash", "-c", script, "bash", *COMMAND]
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=False)


def limit(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize(("redirect", "cause"), [(">/dev/full", "No space"), (">&-", "is closed")])
def test_nowhere_to_write(tmp_path, name, redirect, cause):
    done = in_shell(f'"$@" {CALLS[name]} {redirect}', tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (3 if name == "check" else 2, 1)
    assert cause in done.stderr


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_disk_that_fills_part_way(tmp_path, unbuffered):
    script = 'ulimit -f 1; "$@" generate coffee-break --seed 1 --size 5000 > cut'
    done = in_shell(script, tmp_path, unbuffered)
    assert done.returncode == 2
    assert done.stderr == "answerkey: cannot write to standard output: File too large\n"


def test_closed_standard_input(tmp_path):
    done = in_shell('"$@" solve coffee-break <&-', tmp_path)
    assert (done.returncode, "standard input is closed" in done.stderr) == (2, True)


@pytest.mark.parametrize("redirect", ["2>&-", "2>/dev/full"])
def test_a_message_that_cannot_be_shown_changes_neither_output_nor_code(tmp_path, redirect):
    done = in_shell(f'"$@" check coffee-break absent absent {redirect}', tmp_path)
    assert (done.returncode, done.stdout) == (3, "")


def test_batch_leaves_no_part_of_an_answer(tmp_path):
    write_tree(tmp_path, {"1.in": cases([10**9] * 2000)})
    capped = limit(resource.RLIMIT_FSIZE, 4096)
    done = answerkey("batch", "coffee-break", ".", "--out", ".", cwd=tmp_path, preexec_fn=capped)
    assert (done.returncode, b"File too large" in done.stdout) == (1, True)
    assert sorted(read_tree(tmp_path)) == ["1.in", "answerkey-report.json"]


@pytest.mark.parametrize(
    ("words", "code"), [("solve coffee-break in", 2), ("check coffee-break in in", 3)]
)
@pytest.mark.parametrize("values", [15_000_000, 90_000_000], ids=["arrays", "file"])
def test_too_little_memory(tmp_path, words, code, values):
    write_tree(tmp_path, {"in": b"1\n%d\n" % values + b"0 " * values})
    done = answerkey(*words.split(), cwd=tmp_path, preexec_fn=limit(resource.RLIMIT_AS, 150 << 20))
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (code, b"", 1)
    assert b"not enough memory" in done.stderr
