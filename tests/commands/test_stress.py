import os
import re
import subprocess
import sys

import pytest

from answerkey import problems
from answerkey.operations.verdict import Verdict
from answerkey_tools.commands import stress as command
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.results import Result
from tests.support.command import COMMAND, NO_HURRY, answerkey
from tests.support.files import ROOT

PYTHON = [sys.executable, "-S"]
PATIENT = [*NO_HURRY, "--shrink-time", "800"]


def stress(problem, tmp_path, options, *command):
    saved = tmp_path / "found.in"
    done = answerkey("stress", problem, "--save", saved, *PATIENT, *options.split(), "--", *command)
    return done, saved.read_bytes() if saved.exists() else None


def stress_source(problem, tmp_path, name, code, *options):
    saved, source = tmp_path / "found.in", tmp_path / name
    source.write_text(code)
    done = answerkey("stress", problem, source, "--save", saved, *PATIENT, *options)
    return done.returncode, done.stdout.decode(), saved.read_text() if saved.exists() else None


@pytest.mark.parametrize(
    ("problem", "mistake", "values"),
    [
        ("coffee-break", "one-sweep", 3),
        pytest.param("coffee-break", "32-bit", 6, marks=pytest.mark.slow),
        ("mexanization", "first-prefix", 1),
        ("mexanization", "no-spare-zeros", 2),
        ("rate-limiter", "fixed-window", 2),
        ("rate-limiter", "from-arrivals", 3),
        pytest.param("rate-limiter", "floats", 1, marks=pytest.mark.slow),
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
    done, saved = stress("rate-limiter", tmp_path, "--rounds 4 --max-size 3", *right)
    assert (done.returncode, saved) == (0, None)
    assert done.stdout.startswith(b"passed all ")
    assert b"s of processor time; the judge allows 1 s" in done.stdout
    assert re.search(rb"--max-size left out the plan's \d+ larger tests: \w", done.stdout)


@pytest.mark.parametrize(
    ("program", "says"),
    [
        ("1 / 0", b"crash (exit code 1): ZeroDivisionError"),
        ("import os; os.abort()", b"crash (Abort"),
        ("while True: print('9' * 999)", b"output limit"),
        ("print('\\x1b[2J')", b"found `\\x1b[2J`"),
    ],
)
def test_other_failures(tmp_path, program, says):
    done, saved = stress("mexanization", tmp_path, "", *PYTHON, "-c", program)
    assert (done.returncode, says in done.stdout, saved) == (1, True, b"1\n1\n0\n")


def test_an_earlier_input_is_not_replaced(tmp_path):
    (tmp_path / "stress-mexanization-1.in").write_text("mine")
    answerkey("stress", "mexanization", *PATIENT, "--", "false", cwd=tmp_path)
    assert [path.read_text() for path in sorted(tmp_path.iterdir())] == ["mine", "1\n1\n0\n"]


def test_shrinking_keeps_the_kind_of_failure(tmp_path):
    program = "import sys; print(int(sys.stdin.read().split()[-1]) and sys.exit(7))"
    done, saved = stress("coffee-break", tmp_path, "--seed 2 --rounds 1", *PYTHON, "-c", program)
    assert (b"crash (exit code 7)" in done.stdout, saved) == (True, b"1\n1\n1\n")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can adopt what leaves the group")
def test_a_run_that_is_stopped_leaves_no_process_behind(tmp_path):
    note = f"echo $! >> {tmp_path}/ids"
    script = f"sleep 9999 & {note}; setsid sleep 9999 & {note}; yes"
    done, _ = stress("coffee-break", tmp_path, "", "sh", "-c", script)
    assert (done.returncode, done.stdout.startswith(b"output limit")) == (1, True)
    started = (tmp_path / "ids").read_text().split()
    assert len(started) >= 2
    for process in started:
        with pytest.raises(ProcessLookupError):
            os.kill(int(process), 0)


def test_a_command_that_never_ends_is_a_timeout(tmp_path):
    done, saved = stress("coffee-break", tmp_path, "--time-limit 0.05", "sleep", "9999")
    assert (done.returncode, done.stdout.startswith(b"time limit"), saved) == (
        1,
        True,
        b"1\n1\n0\n",
    )


@pytest.mark.parametrize("command", [[], ["no-such-program"]])
def test_a_wrong_call(tmp_path, command):
    assert stress("coffee-break", tmp_path, "", *command)[0].returncode == 2


LIMITER = """#include <cstdio>
long long left[%d];
int main() {
    char line[99];
    fgets(line, 99, stdin);
    long long x, y, n;
    sscanf(line, "%%lld / %%lld", &x, &y);
    %s
    scanf("%%lld", &n);
    for (int i = 0; i < n; i++) {
        scanf("%%lld", &left[i]);
        long long allowed = i < x ? 0 : left[i - x] + y * 1000000000;
        if (left[i] < allowed) left[i] = allowed;
        printf("%%lld ", left[i]);
    }
}"""


def test_one_digit_of_x_shrinks_to_ten(tmp_path):
    code = LIMITER % (10**5, "x = line[0] - '0';")
    assert stress_source("rate-limiter", tmp_path, "a.cpp", code)[2] == "10 / 1\n2\n1 1\n"


@pytest.mark.slow
def test_the_sanitizers_report_is_shown(tmp_path):
    code, said, saved = stress_source(
        "rate-limiter", tmp_path, "a.cpp", LIMITER % (3, ""), "--sanitize"
    )
    assert (code, saved.splitlines()[1]) == (1, "4")
    assert "solution.cpp:11" in said
    assert "#0 " in said


def test_a_compile_error(tmp_path):
    code, said, saved = stress_source("rate-limiter", tmp_path, "a.cpp", "int main() { oops; }")
    assert (code, said.startswith("compile error"), "oops" in said, saved) == (1, True, True, None)


def test_state_left_over_is_named(tmp_path):
    wrong = [*PYTHON, ROOT / "tests/solutions/wrong.py", "stale-counts"]
    done, saved = stress("mexanization", tmp_path, "", *wrong)
    assert (done.returncode, saved.splitlines()[0]) == (1, b"2")
    assert b"state is left over" in done.stdout


@pytest.mark.parametrize(("seconds_a_value", "left"), [(1, 21), (0.11, 100)])
def test_a_timeout_is_shrunk_to_twice_the_limit_and_keeps_its_original(
    tmp_path, monkeypatch, capfd, seconds_a_value, left
):
    def judge(_, program, limits, data, answer):
        """No program runs: its time is worked out from the input's size."""
        is_late = int(data.split()[3]) * seconds_a_value > limits.wall_seconds
        return Result(Verdict.TIME_LIMIT if is_late else Verdict.ACCEPTED)

    monkeypatch.setattr(Pool, "judge_data", judge)
    monkeypatch.setattr(
        "answerkey_tools.tasks.stress._generate_inputs",
        lambda *_: [("it", lambda: ((1, 1), [[1] * 100]))],
    )
    saved, problem = tmp_path / "found.in", problems.load("rate-limiter")
    assert command.run(problem, None, ["slow"], False, 1, 1, saved, 10, None, 800) == 1
    assert int(saved.read_text().split()[3]) == left
    original = saved.with_name("found.original.in")
    assert (
        ("original input is saved" in capfd.readouterr().out) == original.exists() == (left < 100)
    )
    assert left == 100 or original.read_text().split()[3] == "100"


def test_it_ends_only_what_it_started(tmp_path):
    script = '"$@" stress coffee-break --time-limit 300 -- echo 7 > >(cat > log; echo done >> log)'
    # The logger shares the error pipe, so this also waits for the logger to end.
    subprocess.run(
        ["bash", "-c", script, "bash", *COMMAND], cwd=tmp_path, capture_output=True, check=False
    )
    assert (tmp_path / "log").read_text().endswith("done\n")


def test_an_exception_in_a_thread_is_shown(tmp_path):
    code = "import threading\nthreading.Thread(target=lambda: 1 / 0).start()"
    assert "ZeroDivisionError" in stress_source("mexanization", tmp_path, "a.py", code)[1]
