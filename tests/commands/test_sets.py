import json
from pathlib import Path

import pytest

from tests.support.command import answerkey
from tests.support.files import sample
from tests.support.zips import write_tree

SETS = Path(__file__).parents[1] / "inputs/sets"
GIVEN, ANSWER = sample("coffee-break")


def batch(source, out):
    done = answerkey("batch", "coffee-break", source, "--out", out, "--json")
    report = json.loads(done.stdout)
    return done.returncode, [test["status"] for test in report["tests"]], report["faults"]


@pytest.mark.parametrize(
    "name", ["bare-in-out", "expected-output", "inp-cor", "txt-and-ans-txt", "usaco-i-o"]
)
def test_the_wrong_answer_is_found(tmp_path, name):
    assert batch(SETS / name, tmp_path) == (1, ["agreed", "disagreed"], [])


def test_a_polygon_package_without_its_generated_tests(tmp_path):
    code, statuses, [fault] = batch(SETS / "polygon-missing-tests", tmp_path)
    assert (code, statuses) == (1, ["solved"])
    assert fault.startswith("2 of the 3 tests")


@pytest.mark.parametrize(("out", "status"), [(".", "agreed"), ("out", "solved"), ("x", "solved")])
def test_a_second_run_inside_the_set(tmp_path, out, status):
    write_tree(tmp_path, {"1.in": GIVEN, "1.ans": ANSWER, "2.in": GIVEN})
    assert batch(tmp_path, tmp_path / out) == (0, ["agreed", "solved"], [])
    assert batch(tmp_path, tmp_path / out) == (0, ["agreed", status], [])
