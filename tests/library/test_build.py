"""The suite runs once for each build; these tests check that the right build is loaded."""

import os
import subprocess
import sys
from array import array
from importlib import import_module

import pytest

import answerkey
from answerkey.algorithms import rate_limiter
from tests.support.files import ROOT, SAMPLES

BUILD = os.environ.get("EXPECT_BUILD")


@pytest.mark.skipif(not BUILD, reason="`make unit` says which build to expect")
def test_every_module_is_of_the_expected_build():
    for problem, given, _ in SAMPLES:
        answerkey.solve(problem, given)
    names = [
        ".".join(path.relative_to(root).with_suffix("").parts)
        for root in (ROOT / "shared", ROOT / "tools")
        for path in root.rglob("*.p[xy][dx]")
    ]
    loaded = {import_module(name).__file__.endswith(".abi3.so") for name in names}
    assert loaded == {answerkey.COMPILED} == {BUILD != "uncompiled"}


@pytest.mark.skipif(BUILD != "checked", reason="other builds can crash on bad arguments")
def test_the_checked_build_checks():
    times = memoryview(array("q", [0, 0]))
    with pytest.raises(IndexError):
        rate_limiter.release(times, 2, 1, memoryview(array("q", [0])))
    with pytest.raises(OverflowError):
        rate_limiter.release(times, 1, -1, memoryview(array("q", [0, 0])))


@pytest.mark.skipif(BUILD != "checked", reason="only the checked build stops at an overflow")
def test_the_checked_build_traps_what_cython_cannot_check():
    program = """
from array import array
from answerkey.algorithms.coffee_break import most_students
most_students(memoryview(array("q", [-(2**63)] * 2)), memoryview(array("q", [0, 2])))
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode < 0
