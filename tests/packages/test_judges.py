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
from answerkey.operations.plan import plan_of
from answerkey_tools.packages.library import solutions_of
from tests.support.command import NO_HURRY, answerkey
from tests.support.files import ROOT
from tests.support.marks import AT_FULL_SIZE

TOOLS = ROOT / ".venvs/judges/bin"
IS_FULL = bool(os.environ.get("ALL_SOLUTIONS"))


@pytest.fixture(scope="module", params=AT_FULL_SIZE)
def made(request, tmp_path_factory):
    """Returns the problem, its Kattis folder and its Polygon zip."""
    folder = tmp_path_factory.mktemp("packages")
    kattis, polygon = folder / "kattis", folder / "polygon.zip"
    for options in (["--out", kattis], ["--out", polygon, "--format", "polygon"]):
        done = answerkey("package", request.param, *options)
        assert done.returncode == 0, done.stderr
    yield problems.load(request.param), kattis, polygon
    shutil.rmtree(folder)


@pytest.fixture(scope="module", params=AT_FULL_SIZE)
def scored(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("scored")
    assert answerkey("package", request.param, "--scoring", "--out", folder).returncode == 0
    yield problems.load(request.param), folder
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
def test_kattis_verifies_with_subtasks(scored):
    """The validator holds each group to its subtask's limits."""
    problem, folder = scored
    said = verify(folder, "-p", "config", "validators", "data", "submissions")
    assert_judged(said, folder, problem)
    warnings = re.findall(r"WARNING (.*)", said)
    assert [
        w for w in warnings if not re.search("Identical input|icense|draft|command line", w)
    ] == []
    scores = dict(re.findall(r"accepted/(\S+) .* OK: AC \((\d+)\)", said))
    assert scores == {
        one.source.name: str(sum(problem.subtasks[n - 1].points for n in one.subtasks))
        for one in solutions_of(problem)
        if one.source.suffix == ".cpp" and (one.subtasks if IS_FULL else one.is_right)
    }


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("lualatex"), reason="needs LaTeX")
def test_statements_and_editorials_compile(scored, tmp_path):
    assert "statements in 2 languages" in verify(scored[1], "-p", "statement")
    # `verifyproblem` does not read an editorial, so it is given one as a statement.
    folder = shutil.copytree(scored[1], tmp_path / "p", ignore=shutil.ignore_patterns("subtask*"))
    for language in ("en", "ru"):
        (folder / f"solution/solution.{language}.tex").replace(
            folder / f"statement/problem.{language}.tex"
        )
    assert "statements in 2 languages" in verify(folder, "-p", "statement")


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
