"""Other people's code stays in the sandbox, and where none holds, nothing runs."""

import ctypes
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from answerkey_tools.judge import probe
from answerkey_tools.judge.sandbox import seatbelt, seccomp
from answerkey_tools.judge.sandbox.backend import Backend
from tests.judge import escapes
from tests.judge.grading import RIGHT, grade, verdicts
from tests.support.command import NO_HURRY, answerkey
from tests.support.files import ROOT
from tests.support.zips import write_tree

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux")
NOBODY = 65534


@pytest.fixture(scope="module")
def shared_folder():
    """A copy of our source that another user can read."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for package in ("shared/answerkey", "tools/answerkey_tools"):
            shutil.copytree(ROOT / package, folder / Path(package).name)
        shutil.copy(escapes.__file__, folder)
        subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
        yield folder


def tries_that_succeed(folder, backend, as_root):
    python, user = sys.executable, {}
    root = Path(tempfile.mkdtemp(dir=folder))
    if os.getuid() == 0 and not as_root:
        python, user = "/usr/bin/python3", {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        os.chown(root, NOBODY, NOBODY)
    words = [backend.name, str(backend.version)] if backend else []
    printed = subprocess.check_output(
        [python, "-B", folder / "escapes.py", root, *words], env={"TMPDIR": root}, cwd=root, **user
    )
    assert not list(root.glob("answerkey-*"))
    return set(json.loads(printed))


@pytest.mark.parametrize(
    ("version", "as_root"),
    [(1, False), (3, False), (None, False), (None, True)],
    ids=["Linux 5.13", "Linux 6.2", "this Linux", "as root"],
)
def test_no_try_gets_out(shared_folder, version, as_root):
    if as_root and os.getuid() != 0:
        pytest.skip("this user is not root")
    newest = Backend.detect()
    backend = Backend(newest.name, min(version or newest.version, newest.version))
    assert tries_that_succeed(shared_folder, backend, as_root) == set(escapes.ALLOWED)


def test_every_try_gets_out_where_there_is_no_sandbox(shared_folder):
    assert tries_that_succeed(shared_folder, None, False) == {*escapes.FORBIDDEN, *escapes.ALLOWED}


def test_the_probe_sees_each_hole():
    assert probe.find_sandbox_fault(Backend.detect()) == ""
    assert probe.find_sandbox_fault(None) == (
        "a probe in it could read a file and change a file and reach the network"
    )


def without_landlock():
    """Makes Landlock's system call fail in this process, as on an older kernel."""
    allow, missing, create_ruleset = 0x7FFF0000, 0x00050026, 444
    library = seccomp.library()
    rules = ctypes.c_void_p(library.seccomp_init(allow))
    library.seccomp_rule_add_array(rules, missing, create_ruleset, 0, None)
    library.seccomp_load(rules)


@pytest.mark.parametrize(
    "words",
    [
        "grade coffee-break a.py",
        "gradebook a.py --problem coffee-break --out out",
        "package coffee-break --out out --against a.py",
    ],
)
def test_without_a_sandbox_nothing_runs(tmp_path, words):
    write_tree(tmp_path, {"a.py": b"open(%r, 'w')" % str(tmp_path / "ran")})
    process = answerkey(*words.split(), cwd=tmp_path, preexec_fn=without_landlock)
    assert (process.returncode, list(tmp_path.iterdir())) == (2, [tmp_path / "a.py"])
    assert all(phrase in process.stderr for phrase in (b"Landlock", b"Linux 5.13", b"--no-sandbox"))


def test_no_sandbox_overrides_that_and_the_report_says_so(tmp_path):
    options = "--no-sandbox", "--html", "g.html"
    process, rows = grade(tmp_path, {"a.py": RIGHT}, *options, preexec_fn=without_landlock)
    assert (verdicts(rows), json.loads(process.stdout)["sandbox"]) == ({"a.py": "accepted"}, "none")
    assert "no sandbox" in (tmp_path / "g.html").read_text()


def test_stress_goes_on_without_one(tmp_path):
    write_tree(tmp_path, {"a.py": b"print(unknown)"})
    process = answerkey(
        "stress", "coffee-break", "a.py", *NO_HURRY, cwd=tmp_path, preexec_fn=without_landlock
    )
    assert (b"NameError" in process.stdout, b"with no sandbox" in process.stderr) == (True, True)


def test_on_macos_no_path_is_part_of_the_profile(tmp_path):
    """Only the command is built here."""
    odd = f'{tmp_path}/a")) (allow default'
    access = {"tools": [odd], "hidden": [f"{odd}/answers", "/"], "reads": [], "writes": ["/w"]}
    with seatbelt.confining(["./a"], access, 1) as command:
        _, _, profile, *paths, end, program = command()
    named = {value: name[2:] for name, value in (path.split("=", 1) for path in paths)}
    rules = profile.splitlines()
    shown, hidden = (
        rules.index(f'({rule} (subpath (param "{named[path]}")))')
        for rule, path in (("allow file-read*", odd), ("deny file-read-data", f"{odd}/answers"))
    )
    assert (end, program, shown < hidden, "/" in named) == ("--", "./a", True, False)
    assert "allow default" not in profile
