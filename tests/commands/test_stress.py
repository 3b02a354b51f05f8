import os
import sys

import pytest

from tests.support.command import COMMAND, answerkey
from tests.support.files import ROOT

PYTHON = [sys.executable, "-S"]


def stress(problem, tmp_path, options, *command):
    saved = tmp_path / "found.in"
    done = answerkey("stress", problem, "--save", saved, *options.split(), "--", *command)
    return done, saved.read_bytes() if saved.exists() else None


@pytest.mark.parametrize(
    ("problem", "mistake", "values"),
    [
        ("coffee-break", "one-sweep", 3),
        ("coffee-break", "32-bit", 6),
        ("mexanization", "first-prefix", 1),
        ("mexanization", "no-spare-zeros", 2),
        ("rate-limiter", "fixed-window", 2),
        ("rate-limiter", "from-arrivals", 3),
        ("rate-limiter", "floats", 1),
    ],
)
def test_a_wrong_solution_is_caught_and_shrunk(tmp_path, problem, mistake, values):
    wrong = [*PYTHON, ROOT / "tests/solutions/wrong.py", mistake]
    done, saved = stress(problem, tmp_path, "--rounds 60 --max-size 12", *wrong)
    assert done.returncode == 1
    assert b"wrong answer: case 1, position" in done.stdout
    assert len(saved.splitlines()[2].split()) <= values
    assert answerkey("validate", problem, given=saved).returncode == 0


def test_a_right_solution_passes(tmp_path):
    right = [*COMMAND, "solve", "rate-limiter"]
    done, saved = stress("rate-limiter", tmp_path, "--rounds 4 --time-limit 60", *right)
    assert (done.returncode, done.stdout, saved) == (0, b"passed all 8 inputs\n", None)


@pytest.mark.parametrize(
    ("program", "says"),
    [
        ("1 / 0", b"crash (exit code 1): ZeroDivisionError"),
        ("import os; os.abort()", b"crash (Abort"),
        ("while True: print('9' * 999)", b"too much output"),
        ("print('\\x1b[2J')", b"found `\\x1b[2J`"),
    ],
)
def test_other_failures(tmp_path, program, says):
    done, saved = stress("mexanization", tmp_path, "", *PYTHON, "-c", program)
    assert (done.returncode, says in done.stdout, saved) == (1, True, b"1\n1\n0\n")


def test_shrinking_keeps_the_kind_of_failure(tmp_path):
    program = "import sys; print(int(sys.stdin.read().split()[-1]) and sys.exit(7))"
    done, saved = stress("coffee-break", tmp_path, "--seed 2 --rounds 1", *PYTHON, "-c", program)
    assert (b"crash (exit code 7)" in done.stdout, saved) == (True, b"1\n1\n1\n")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can adopt what leaves the group")
def test_a_timeout_leaves_no_process_behind(tmp_path):
    script = (
        f"sleep 99 & echo $! >> {tmp_path}/ids; setsid sleep 99 & echo $! >> {tmp_path}/ids; wait"
    )
    done, _ = stress("coffee-break", tmp_path, "--time-limit 1", "sh", "-c", script)
    assert (done.returncode, done.stdout.startswith(b"timeout")) == (1, True)
    for started in (tmp_path / "ids").read_text().split():
        with pytest.raises(ProcessLookupError):
            os.kill(int(started), 0)


@pytest.mark.parametrize("command", [[], ["no-such-program"]])
def test_a_wrong_call(tmp_path, command):
    assert stress("coffee-break", tmp_path, "", *command)[0].returncode == 2
