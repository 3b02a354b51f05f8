"""Each command's flags, exit codes, answers and JSON fields."""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
import zipfile

import pytest

from tests.released.pinned import RELEASES, assert_keeps, of_all_releases, recorded
from tests.released.stack import serve
from tests.support.command import answerkey
from tests.support.files import PROBLEMS, ROOT
from tests.support.zips import read_tree

CALLS, FLAGS = of_all_releases("commands"), recorded("5501466/flags")
DIGESTS = {
    (problem, shape): digests
    for release in RELEASES
    for problem, shapes in recorded(f"{release}/generators").items()
    for shape, digests in shapes.items()
}


@pytest.mark.parametrize("call", CALLS)
def test_a_call_gives_the_released_result(work, call):
    released = CALLS[call]
    words, _, file = call.partition(" < ")
    done = answerkey(*shlex.split(words), given=(work / file).read_bytes() if file else b"")
    assert done.returncode == released["exit"], done.stderr
    assert done.stdout or done.stderr
    if "json" in released:
        assert_keeps(json.loads(done.stdout), released["json"])
    if "stdout" in released:
        assert done.stdout.decode() == released["stdout"]
    for name, text in released.get("writes", {}).items():
        assert (work / name).read_bytes().decode() == text
    for name, start in released.get("starts", {}).items():
        assert (work / name).read_bytes().decode().startswith(start)
    for name, entries in released.get("packs", {}).items():
        assert set(entries) <= set(zipfile.ZipFile(work / name).namelist())


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_keeps_its_flags(command):
    shown = answerkey(command, "--help").stdout.decode()
    assert set(FLAGS[command]) <= set(re.findall(r"(?<!\w)--?[a-z][-a-z]*", shown))


@pytest.mark.parametrize(("problem", "shape"), DIGESTS)
def test_a_seed_gives_the_same_bytes(problem, shape):
    for flags, digest in DIGESTS[problem, shape].items():
        done = answerkey("generate", problem, "--shape", shape, *flags.split())
        assert (done.returncode, hashlib.sha256(done.stdout).hexdigest()) == (0, digest), flags


@pytest.mark.parametrize("problem", PROBLEMS)
def test_every_shape_is_listed(problem):
    done = answerkey("generate", problem, "--shapes")
    assert done.returncode == 0
    assert {s for p, s in DIGESTS if p == problem} <= set(done.stdout.decode().split())


def test_the_console_script_and_the_extras():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["name"] == "answerkey"
    assert {"aws", "plot"} <= project["optional-dependencies"].keys()
    script = f"import pkgutil; exit(pkgutil.resolve_name({project['scripts']['answerkey']!r})())"
    for given, expected in [(b"1\n2\n8 0\n", (0, b"8 4\n")), (b"x", (1, b""))]:
        words = [sys.executable, "-c", script, "solve", "coffee-break"]
        done = subprocess.run(words, input=given, capture_output=True, check=False)
        assert (done.returncode, done.stdout) == expected


def test_the_module_runs_from_a_checkout_with_only_shared_on_the_path():
    env = os.environ | {"PYTHONPATH": "shared", "PYTHONDONTWRITEBYTECODE": "1"}
    done = answerkey("solve", "coffee-break", given=b"1\n2\n8 0\n", cwd=ROOT, env=env)
    assert (done.returncode, done.stdout) == (0, b"8 4\n")


def test_the_version():
    done = answerkey("--version")
    assert done.returncode == 0
    assert re.fullmatch(rb"answerkey \d\S*\n", done.stdout)


def test_stress_passes_a_right_solution(work):
    before = read_tree(work)
    # With one room in each case, the answer is the row itself.
    flags = ["--rounds", 2, "--seed", 5, "--max-size", 1, "--time-limit", 30.5]
    done = answerkey("stress", "coffee-break", *flags, "--", "sed", "-n", "1d;n;p")
    assert (done.returncode, read_tree(work)) == (0, before)
    assert done.stdout.startswith(b"passed all")


@pytest.mark.parametrize(
    ("flags", "saved"),
    [([], "stress-coffee-break-2.in"), (["--save", "a.in", "--shrink-time", 30.5], "a.in")],
)
def test_stress_saves_the_smallest_failing_input(work, flags, saved):
    (work / "stress-coffee-break-1.in").write_bytes(b"earlier")
    before = read_tree(work)
    assert answerkey("stress", "coffee-break", *flags, "--", "false").returncode == 1
    assert read_tree(work) == {**before, saved: b"1\n1\n0\n"}


def test_replay_draws_a_plot(work):
    assert answerkey("replay", "log.txt", "--limit", "1/s", "--plot", "a.png").returncode == 0
    assert (work / "a.png").read_bytes().startswith(b"\x89PNG")


def test_solve_through_a_stack(work, cloud):
    with serve(cloud, on_upload=cloud.drain) as env:
        good = answerkey("solve", "coffee-break", "coffee-break.in", "--stack", "mine", env=env)
        bad = answerkey("solve", "coffee-break", "bad.in", "--stack", "mine", env=env)
    assert (good.returncode, good.stdout) == (0, (work / "coffee-break.out").read_bytes())
    assert (bad.returncode, bad.stdout) == (1, b"")


def test_batch_through_a_stack(work, cloud):
    call = "batch coffee-break mixed --out out --json"
    with serve(cloud, on_upload=cloud.drain) as env:
        done = answerkey(*call.split(), "--stack", "mine", env=env, timeout=60)
    assert done.returncode == CALLS[call]["exit"]
    assert_keeps(json.loads(done.stdout), CALLS[call]["json"])
    assert any(key.startswith("coffee-break/runs/") for key in cloud.results())
