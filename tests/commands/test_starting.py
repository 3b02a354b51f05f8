"""The ways to start the command that the docs give."""

import os
import re
import subprocess
import sys
import tomllib

from tests.support.command import answerkey
from tests.support.files import ROOT, sample

GIVEN, ANSWER = sample("coffee-break")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def test_the_script_that_pip_installs_gives_the_answer_and_the_exit_code():
    script = f"import pkgutil; exit(pkgutil.resolve_name({PROJECT['scripts']['answerkey']!r})())"
    words = [sys.executable, "-c", script, "solve", "coffee-break"]
    for given, expected in [(GIVEN, (0, ANSWER)), (b"x", (1, b""))]:
        done = subprocess.run(words, input=given, capture_output=True, check=False)
        assert (done.returncode, done.stdout) == expected


def test_the_extras_that_the_docs_install():
    assert {"aws", "plot"} <= PROJECT["optional-dependencies"].keys()


def test_the_module_runs_uncompiled_from_a_checkout():
    env = os.environ | {"PYTHONPATH": "shared:tools", "PYTHONDONTWRITEBYTECODE": "1"}
    done = answerkey("solve", "coffee-break", given=GIVEN, cwd=ROOT, env=env)
    assert (done.returncode, done.stdout) == (0, ANSWER)


def test_the_version_is_the_newest_in_the_changelog():
    newest = re.search(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)[1]
    done = answerkey("--version")
    assert (done.returncode, done.stdout.decode()) == (0, f"answerkey {newest}\n")
