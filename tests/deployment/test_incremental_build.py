"""`scripts/build.py` on a tiny project, with a recipe that logs each run in place of a compiler."""

import os
import subprocess
import sys

import pytest

from tests.support.files import ROOT

RECIPE = """
from pathlib import Path
with (Path(__file__).parent / "runs").open("a") as log:
    log.write("+")
for header in Path().rglob("*.pxd"):
    source = header.with_suffix(".py").read_text()
    assert source != "broken"
    header.with_suffix(".so").write_text(source)
"""
COMMAND = [sys.executable, ROOT / "scripts/build.py", "compiled"]


@pytest.fixture
def package(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["__init__.py", "fast.py", "fast.pxd", "inner/plain.py"]
    for name in ["requirements/dev.txt", *(f"shared/answerkey/{name}" for name in names)]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("old")
    (tmp_path / "shared/extensions.py").write_text(RECIPE)
    return tmp_path / "shared/answerkey"


def build(package):
    """Returns how many times the recipe has run, and what the build holds."""
    subprocess.run(COMMAND, check=True)
    built = package.parents[1] / "build/compiled/answerkey"
    files = {path.name: path.is_file() and path.read_text() for path in built.rglob("*")}
    return len((package.parent / "runs").read_text()), files


def test_an_edit_of_a_plain_file_compiles_nothing(package):
    build(package)
    (package / "inner/plain.py").write_text("new")
    runs, files = build(package)
    assert (runs, files["plain.py"], files["fast.so"]) == (1, "new", "old")


def test_an_edit_of_a_compiled_file_is_seen_even_with_an_old_time(package):
    build(package)
    (package / "fast.py").write_text("new")
    os.utime(package / "fast.py", (0, 0))
    assert build(package)[1]["fast.so"] == "new"


def test_deleted_files_leave_the_build(package):
    build(package)
    (package / "inner/plain.py").unlink()
    (package / "fast.pxd").unlink()
    assert set(build(package)[1]) == {"__init__.py", "fast.py"}


def test_a_failed_compile_fails_again(package):
    build(package)
    (package / "fast.py").write_text("broken")
    assert [subprocess.call(COMMAND), subprocess.call(COMMAND)] == [1, 1]


def test_two_builds_at_once_compile_once(package):
    both = [subprocess.Popen(COMMAND) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert build(package)[0] == 1
