"""Installs the package as a user would, away from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.files import ROOT, cases, sample

pytestmark = pytest.mark.slow

ENV = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, given=None, **env):
    done = subprocess.run(
        command, input=given, env=ENV | env, cwd="/", capture_output=True, check=False
    )
    assert done.returncode == 0, done.stderr.decode()
    return done


@pytest.fixture
def source(tmp_path):
    ignored = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info")
    return shutil.copytree(ROOT, tmp_path / "source", ignore=ignored)


@pytest.fixture
def venv(tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    return tmp_path / "venv/bin"


def test_a_wheel_built_from_the_sdist_is_compiled(source, venv):
    run(sys.executable, "-m", "build", "--no-isolation", source)
    [wheel] = source.glob("dist/*-cp311-abi3-*.whl")
    run(venv / "pip", "install", wheel)
    given, answer = sample("mexanization")
    assert run(venv / "answerkey", "solve", "mexanization", given=given).stdout == answer
    assert (
        run(venv / "python", "-c", "import answerkey; print(answerkey.COMPILED)").stdout
        == b"True\n"
    )
    told = run(venv / "answerkey", "statement", "mexanization", "--language", "ru", "--editorial")
    assert "## Разбор" in told.stdout.decode()
    for form in ("kattis", "polygon"):
        out = source / form
        run(
            venv / "answerkey",
            "package",
            "rate-limiter",
            "--scoring",
            "--format",
            form,
            "--out",
            out,
        )
    assert (source / "kattis/submissions/partially_accepted/window_in_32_bits.cpp").exists()


def test_without_a_compiler_it_installs_and_says_so_on_large_inputs(source, venv):
    run(venv / "pip", "install", source, CC="no-such-compiler")
    solve = (venv / "answerkey", "solve", "coffee-break")
    given, answer = sample("coffee-break")
    small = run(*solve, given=given)
    assert (small.stdout, small.stderr) == (answer, b"")
    assert b"uncompiled" in run(*solve, given=cases([10**9] * 10**4)).stderr
