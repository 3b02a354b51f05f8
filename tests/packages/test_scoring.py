"""A package with `--scoring` gives each subtask the tests that `grade` gives it."""

from xml.etree import ElementTree as ET

import pytest
import yaml

from answerkey.operations.plan import plan_of, subtasks_of, write_test
from answerkey_tools.commands import package
from tests.support.echo import SCORED

INPUTS = [write_test(SCORED, test) for test in plan_of(SCORED)]
WANTED = {n: {data for data in INPUTS if n in subtasks_of(SCORED, data)} for n in (1, 2, 3, 4)}


def test_kattis_has_a_group_a_subtask(tmp_path):
    package.run(SCORED, tmp_path, "kattis", None, scoring=True)
    assert yaml.safe_load((tmp_path / "problem.yaml").read_bytes())["type"] == "scoring"
    for number, subtask in enumerate(SCORED.subtasks, 1):
        group = tmp_path / f"data/secret/subtask{number}"
        assert {path.read_bytes() for path in group.glob("*.in")} == WANTED[number]
        assert (
            yaml.safe_load((group / "testdata.yaml").read_bytes())["accept_score"] == subtask.points
        )


def test_polygon_has_groups_as_ejudge_needs_them(tmp_path):
    package.run(SCORED, tmp_path, "polygon", None, scoring=True)
    testset = ET.parse(tmp_path / "problem.xml").find("judging/testset")
    tests, groups = testset.findall("tests/test"), testset.findall("groups/group")
    order = [int(test.get("group")) for test in tests]
    assert (order, set(order)) == (sorted(order), {0, 1, 2, 3, 4})
    assert int(testset.findtext("test-count")) == len(tests) == len([*tmp_path.glob("tests/*.a")])
    assert [test.get("sample") for test in tests] == ["true"] + [None] * (len(tests) - 1)
    assert [(g.get("name"), g.get("points")) for g in groups] == [
        (f"{n}", f"{10 * n}") for n in range(5)
    ]
    needed = {}
    for number, group in enumerate(groups):
        assert (group.get("points-policy"), bool(group.get("feedback-policy"))) == (
            "complete-group",
            True,
        )
        own = [at for at, of in enumerate(order) if of == number]
        assert sum(int(tests[at].get("points")) for at in own) == 10 * number
        needed[number] = {(tmp_path / f"tests/{at + 1:02}").read_bytes() for at in own}
        for dependency in group.iter("dependency"):
            needed[number] |= needed[int(dependency.get("group"))]  # so it must point backwards
    assert needed == {0: {INPUTS[0]}, **WANTED}
    assert [d.get("group") for d in groups[3].iter("dependency")] == ["1"]


@pytest.mark.parametrize("form", ["kattis", "polygon"])
@pytest.mark.parametrize("scoring", [False, True])
def test_only_a_scored_package_speaks_of_subtasks(form, scoring, tmp_path):
    package.run(SCORED, tmp_path, form, None, scoring)
    texts = [*tmp_path.rglob("problem.html"), *tmp_path.rglob("problem*.tex")]
    assert ["Further limits" in path.read_text() for path in texts] == [scoring] * 2
    [settings] = [*tmp_path.glob("problem.yaml"), *tmp_path.glob("problem.xml")]
    assert any(word in settings.read_text() for word in ("scoring", "group")) == scoring
