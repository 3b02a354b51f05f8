"""The real `verifyproblem` and `p2d` on each problem's packages.

They try only the right solution, with time to spare. `make packages` sets ALL_SOLUTIONS, and then
they try all of them under the judge's time limit.
"""

import json
import os
import re
import shutil
import subprocess
import zipfile

import pytest
import yaml

from answerkey import problems
from answerkey.operations.generate import plan_of
from tests.support.command import NO_HURRY, answerkey
from tests.support.files import ROOT
from tests.support.marks import AT_FULL_SIZE

TOOLS = ROOT / ".venvs/judges/bin"
IS_FULL = bool(os.environ.get("ALL_SOLUTIONS"))


@pytest.fixture(scope="module", params=AT_FULL_SIZE)
def made(request, tmp_path_factory):
    """The problem, its Kattis folder and its Polygon zip."""
    folder = tmp_path_factory.mktemp("packages")
    kattis, polygon = folder / "kattis", folder / "polygon.zip"
    for options in (["--out", kattis], ["--out", polygon, "--format", "polygon"]):
        done = answerkey("package", request.param, *options)
        assert done.returncode == 0, done.stderr
    yield problems.load(request.param), kattis, polygon
    shutil.rmtree(folder)


def tool(name, *words):
    done = subprocess.run(
        [TOOLS / name, *map(str, words)], capture_output=True, text=True, check=False
    )
    print(done.stdout, done.stderr)
    assert done.returncode == 0
    return done.stdout + done.stderr


def verify(folder, *options):
    said = tool(
        "verifyproblem", folder, *([] if IS_FULL else ["-s", "^accepted", "-t", 60]), *options
    )
    assert " tested: 0 errors" in said
    return said


def assert_judged(said, folder, problem):
    solutions = list(folder.glob("submissions/*/*" if IS_FULL else "submissions/accepted/*"))
    assert len(re.findall(r"\) OK\b", said)) == len(solutions) > 0
    assert f"setting timelim to {problem.time_limit if IS_FULL else 60:g} secs" in said
    limits = yaml.safe_load((folder / "problem.yaml").read_bytes())["limits"]
    assert limits["memory"] == problem.memory_limit
    for_domjudge = re.search(r"timelimit = (.*)", (folder / "domjudge-problem.ini").read_text())
    assert float(for_domjudge[1]) == problem.time_limit


def test_kattis_verifies(made):
    problem, kattis, _ = made
    said = verify(kattis, "-p", "config", "validators", "data", "submissions")
    assert_judged(said, kattis, problem)
    limits = yaml.safe_load((kattis / "problem.yaml").read_bytes())["limits"]
    assert limits["time_limit"] == problem.time_limit
    assert "No validator rejects" not in said
    assert f"Checking {len(plan_of(problem))} test cases" in said


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("lualatex"), reason="needs LaTeX")
def test_statements_compile(made):
    assert "statements in 2 languages" in verify(made[1], "-p", "statement")


@pytest.mark.slow
def test_polygon_converts_and_verifies(made):
    problem, kattis, polygon = made
    zipped, folder = polygon.with_name("converted.zip"), polygon.with_name("converted")
    output = yaml.safe_load((kattis / "problem.yaml").read_bytes())["limits"]["output"]
    tool("p2d", polygon, "--code", "A", "--yes", "--output-limit", output, "-o", zipped)
    with zipfile.ZipFile(zipped) as archive:
        archive.extractall(folder)
    assert len(list(folder.glob("data/sample/*.in"))) == len(problem.samples)
    assert len(list(folder.glob("data/*/*.desc"))) == len(plan_of(problem))
    parts = ["-p", "data", "submissions"]
    if IS_FULL:  # p2d carries over no LaTeX and no validator, and the other parts need them
        shutil.copytree(kattis / "statement", folder / "problem_statement")
        shutil.copytree(kattis / "input_validators", folder / "input_validators")
        parts = ["-t", problem.time_limit]
    assert_judged(verify(folder, *parts), folder, problem)


def test_batch_agrees_with_every_test(made, tmp_path):
    problem, *packages = made
    for package in packages:
        done = answerkey("batch", problem.name, package, "--out", tmp_path / "out", "--json")
        report = json.loads(done.stdout)
        assert (done.returncode, done.stderr, report["faults"]) == (0, b"", [])
        assert [test["status"] for test in report["tests"]] == ["agreed"] * len(plan_of(problem))
        shutil.rmtree(tmp_path / "out")


def test_grade_takes_the_package_as_its_tests(made):
    problem, kattis, polygon = made
    for package in (kattis, polygon):
        right = kattis / "submissions/accepted"
        done = answerkey("grade", problem.name, right, "--tests", package, *NO_HURRY, "--json")
        graded = json.loads(done.stdout)["submissions"][0]
        assert (graded["verdict"], graded["passed"]) == ("accepted", len(plan_of(problem)))
