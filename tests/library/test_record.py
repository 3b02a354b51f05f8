"""The record checks itself, and loads its folder's parts only when they are asked for."""

import subprocess
import sys
from dataclasses import replace

import pytest

from answerkey import problems
from answerkey.errors import RecordError
from answerkey.operations.plan import subtasks_of
from answerkey.problems.statement import from_markdown
from answerkey.problems.subtask import Subtask
from tests.support.files import PROBLEMS, cases


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (
            {"samples": (("1\n1\n1000000001\n", ""),)},
            "sample 1 is past the limits: a is 1000000001",
        ),
        ({"samples": (("1\n1\n1\n", "1\n"), ("1\n2\n1\n", ""))}, "sample 2 cannot be read"),
        ({"subtasks": [Subtask(40, {"n": 5}), Subtask(50)]}, "sum to 90"),
        ({"samples": (("1\n2\n8 0\n", "8 3\n"),)}, "the output of sample 1 is not what"),
        ({"statements": print}, "must be a mapping"),
        ({"subtasks": [Subtask(50, {"n": 1e2}), Subtask(50)]}, "not an integer"),
        ({"subtasks": []}, "sum to 0"),
        ({"subtasks": [Subtask(49.5, {"n": 5}), Subtask(50.5)]}, "subtask 1 must have a whole"),
        ({"subtasks": [Subtask(-1, {"n": 5}), Subtask(101)]}, "subtask 1 must have a whole"),
        ({"subtasks": [Subtask(50, {"N": 5}), Subtask(50)]}, "subtask 1 limits `N`"),
        ({"subtasks": [Subtask(50, {"n": 0}), Subtask(50)]}, "from 1 to 1000000"),
        (
            {"subtasks": [Subtask(50), Subtask(50, {"n": 5})]},
            "the last subtask must have no limits",
        ),
    ],
)
def test_a_faulty_record_names_its_fault(fields, cause):
    with pytest.raises(RecordError, match=f"^coffee-break: .*{cause}"):
        replace(problems.load("coffee-break"), **fields)


@pytest.mark.parametrize(
    ("rows", "subtasks"),
    [
        ([[4, 4, 0, 1]], {1, 2, 3, 5}),
        ([[5]], {2, 3, 4, 5}),
        ([[1]] * 1000, {1, 2, 3, 4, 5}),
        ([[1]] * 1001, {3, 4, 5}),
        ([[1], range(101)], {3, 4, 5}),
        ([range(4000), [7, 7]], {5}),
    ],
)
def test_an_input_counts_for_each_subtask_whose_limits_it_keeps(rows, subtasks):
    assert subtasks_of(problems.load("mexanization"), cases(*rows)) == subtasks


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Story\n## Input\na\n## Output\nb", "must start with `# `"),
        ("# T\n## Input\na", "one section `## Output`"),
        ("# T\n## Input\na\n## Input\nb\n## Output\nc", "one section `## Input`"),
        ("# T\n## Input\na\n## Output\nb\n## Разбор\nc", "the section `Разбор`"),
    ],
)
def test_faulty_prose_names_its_fault(text, cause):
    with pytest.raises(RecordError, match=f"^ru.md .*{cause}"):
        from_markdown(text, "ru.md")


@pytest.mark.parametrize("name", PROBLEMS)
def test_solving_opens_no_prose_picture_plan_or_solution(name):
    program = f"""
import sys
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
import answerkey
answerkey.solve({name!r}, answerkey.problems.load({name!r}).samples[0][0])
print(*(path.rpartition("answerkey")[2] for path in opened if "answerkey" in path))
"""
    opened = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "samples/1.in" in opened
    unwanted = (".md", "statement", "picture", "explanation", "plan", "solutions")
    assert [part for part in unwanted if part in opened] == []
