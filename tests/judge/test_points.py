"""Points by subtask, in each of `grade`'s reports."""

import csv
import json
from dataclasses import replace

import pytest

from answerkey.problems.plan import cases_test
from answerkey.problems.subtask import Subtask
from answerkey_tools.commands import grade
from tests.support.echo import SCORED, SOLUTION
from tests.support.zips import write_tree

BODIES = {
    "right.py": "print(*row)",
    "short.py": "print(*row[:5])",
    "digits.py": "print(*(a % 10 for a in row))",
    "fails-the-sample.py": "print(*row[::-1] if row == [1, 2] else row)",
    "syntax.py": "(",
}
EARNED = {
    "right.py": [10, 20, 30, 40],
    "short.py": [10, 0, 30, 0],
    "digits.py": [0, 20, 0, 0],
    "fails-the-sample.py": [0, 0, 0, 0],
    "syntax.py": [0, 0, 0, 0],
}


@pytest.fixture
def graded(tmp_path, capfd, monkeypatch):
    def run(problem=SCORED, test_set=None, as_json=True, **extra_files):
        files = {name: SOLUTION.format(body).encode() for name, body in BODIES.items()}
        folder = write_tree(tmp_path / "class", files | extra_files)
        monkeypatch.setattr("answerkey.problems.load", lambda _name: problem)
        grade.run(
            "coffee-break",
            [folder],
            test_set,
            None,
            None,
            as_json,
            tmp_path / "g.csv",
            tmp_path / "g.html",
        )
        captured = capfd.readouterr()
        return (
            {s["name"]: s for s in json.loads(captured.out)["submissions"]} if as_json else captured
        )

    return run


def test_a_subtask_needs_every_test_that_keeps_its_limits(graded, tmp_path):
    rows = graded(**{"damaged.zip": b"PK\x03\x04"})
    assert (rows["damaged.zip"]["points"], rows.pop("damaged.zip")["subtasks"]) == (None, [])
    assert {name: [s["points"] for s in rows[name]["subtasks"]] for name in rows} == EARNED
    assert {name: rows[name]["points"] for name in rows} == {n: sum(EARNED[n]) for n in EARNED}
    assert {row["max_points"] for row in rows.values()} == {100}
    assert rows["fails-the-sample.py"]["subtasks"][1] == {
        "number": 2,
        "points": 0,
        "max_points": 20,
        "verdict": "wrong_answer",
        "failed_test": "sample-1",
        "near_time_limit": False,
    }
    csv_rows = {
        row["name"]: row for row in csv.DictReader((tmp_path / "g.csv").read_text().splitlines())
    }
    columns = ["points", *(f"subtask_{number}" for number in (1, 2, 3, 4))]
    assert [csv_rows["short.py"][column] for column in columns] == ["40", "10", "0", "30", "0"]
    assert [csv_rows["damaged.zip"][column] for column in columns] == [""] * 5
    page = (tmp_path / "g.html").read_text()
    assert 'short.py</span><td class="number points">40' in page
    assert 'damaged.zip</span><td class="number points">not graded' in page
    assert ("a &lt;long&gt; row" in page, "<long>" in page) == (True, False)


def test_the_table_has_the_points_and_the_subtasks_limits(graded):
    lines = [" ".join(line.split()) for line in graded(as_json=False).out.splitlines()]
    assert any(line.startswith("short.py wrong answer 40 1 - 3 - ") for line in lines)
    assert {"2 20 a ≤ 9", "4 40 none"} <= set(lines)


def test_a_coachs_own_tests_give_no_points(graded, tmp_path):
    right = graded(test_set=write_tree(tmp_path / "set", {"1.in": b"1\n1\n5\n"}))["right.py"]
    assert (right["verdict"], right["points"], right["subtasks"]) == ("accepted", None, [])


def test_without_subtasks_it_is_all_or_nothing(graded):
    whole = replace(SCORED, subtasks=[Subtask(100)])
    assert {n: row["points"] for n, row in graded(whole).items() if row["points"]} == {
        "right.py": 100
    }
    assert "echo has no subtasks" in graded(whole, as_json=False).err


def test_a_planned_test_past_the_limits_still_counts_for_the_last_subtask(graded):
    problem = replace(SCORED, plan=lambda: [cases_test("past", "too large", lambda _: [[100]])])
    rows = graded(problem, **{"two.py": SOLUTION.format("print(*(a % 100 for a in row))").encode()})
    assert (rows["two.py"]["verdict"], rows["two.py"]["points"]) == ("wrong_answer", 60)
