"""Tests a class's marks and feedback pages on a coach's own problems."""

import csv
import json
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from tests.support.command import NO_HURRY
from tests.support.files import ROOT
from tests.support.zips import unzipped
from tests.tasks.problems import READ, RIGHT, VALIDATOR, kattis, sum_tests, write, wrong_on

SECRET = 918299


@pytest.fixture
def gradebook(command):
    def run(files, *arguments, problems=("sum",)):
        write(Path(), files)
        chosen = (word for problem in problems for word in ("--problem", problem))
        result = command("gradebook", "class", *chosen, "--out", "out", *NO_HURRY, *arguments)
        assert Path("out/gradebook.json").exists(), result.err
        students = json.loads(Path("out/gradebook.json").read_bytes())["students"]
        result.points = {
            student["name"]: [mark["points"] for mark in student["problems"].values()]
            for student in students
        }
        result.pages = {
            student["name"]: Path("out", student["feedback"]).read_text() for student in students
        }
        return result

    return run


def under(folder, files):
    return {f"{folder}/{name}": data for name, data in files.items()}


def test_the_example_gets_its_marks(gradebook):
    example = {"class": ROOT / "examples/pair-sum-class"}
    result = gradebook(example, problems=[ROOT / "examples/pair-sum"])
    assert result.points == {"overflow": [40], "pairs": [100], "twice": [0]}


def test_nothing_from_a_secret_test_reaches_a_student_unless_the_coach_asks(gradebook):
    messages = "for name in 'judge', 'team': say(name + 'message.txt', f'{name} wants {answer}')"
    package = kattis("validation: custom", all=[SECRET]) | {
        "output_validators/v.py": VALIDATOR.format(messages)
    }
    echoes = {
        "prints": "print(a)",
        "prompts": "print(f'Sum of {a}:', a + b)",
        "raises": "raise ValueError(a)",
        "imports": "__import__(f'm{a}')",
        "opens": "open(str(a))",
        "exits": "exit(a % 256)",
    }
    programs = {f"{n}.py": READ + f"if a: {echoes[n]}\nelse: print(b)" for n in echoes}
    programs |= {"sample.py": "print('Sum:', 7)", "script": "#!/bin/sh\ncat >&2; exit 1"}
    result = gradebook(under("sum", package) | under("class", programs))
    sent = [
        *result.pages.values(),
        *map(bytes.decode, unzipped(Path("out/feedback.zip").read_bytes()).values()),
    ]
    assert not any(
        re.search(f"918[23]99|exit code {SECRET % 256}|judge wants", page) for page in sent
    )
    assert "It prints a prompt or a label." in result.pages["prompts"]
    assert "are secret" in result.pages["prints"]
    for part in ("<pre>0 100</pre>", "<pre>100</pre>", "<pre>Sum: 7</pre>", "team wants 100"):
        assert part in result.pages["sample"]
    shown = gradebook({"class/script": None}, "--show-tests")
    assert (shown.runs, all(str(SECRET) in shown.pages[name] for name in echoes)) == (0, True)
    assert f"judge wants {SECRET + 100}" in shown.pages["prints"]


def test_a_script_cannot_repeat_a_secret_first_test(gradebook):
    result = gradebook(sum_tests({"sum/1": SECRET}) | {"class/ann": "#!/bin/sh\ncat >&2; exit 1"})
    assert (result.points, str(SECRET) in result.pages["ann"]) == ({"ann": [None]}, False)


def test_the_coachs_page_links_to_each_first_failing_test(gradebook):
    tests = sum_tests({"sum/1": 1, "sum/a #2": 2}) | {"sum/3.in": "3 100\r\n", "sum/3.ans": "103"}
    gradebook(tests | {"class/ann.py": wrong_on(2), "class/bob.py": wrong_on(3)})
    links = re.findall(r'href="((?!feedback)[^"]+)"', Path("out/index.html").read_text())
    linked = [Path("out", unquote(link)).read_text() for link in links]
    assert linked == ["2 100\n", "102\n", "3 100\n", "103\n"]


def test_problems_with_no_sample_are_told_apart_and_share_a_worksheet(gradebook):
    larger = {
        f"larger/{n}.{end}": text
        for n, data, answer in [(1, "0 5", "5"), (2, "7 3", "7")]
        for end, text in (("in", data), ("out", answer))
    }
    scored = kattis("type: scoring", all=[1, 2, 3]) | dict.fromkeys(sum_tests({"data/sample/0": 0}))
    programs = {
        "ann_sum.py": RIGHT,  # This also passes the other problem's first test.
        "ann_larger.py": READ + "print(max(a, b))",
        "bob/first.py": RIGHT,
        "cat/one.py": wrong_on(3),
        "cat/larger.py": "print(",
    }
    heading = "Student,ID,Section,Week 1 (7)\nPoints Possible,,,10.30\n"
    files = larger | under("sum", scored) | under("class", programs)
    files["canvas.csv"] = heading + "ann,1,A,\nbob,2,A,\ncat,3,A,\n"
    result = gradebook(
        files,
        "--per-test",
        "--worksheet",
        "canvas.csv",
        "--column",
        "Week",
        "--layout",
        "prefixes",
        problems=["sum", "larger"],
    )
    assert result.points == {"ann": [3, 100], "bob": [3, None], "cat": [2, 0]}
    rows = list(csv.reader(Path("out/worksheet.csv").read_text("utf-8-sig").splitlines()))
    assert [row[-1] for row in rows[2:]] == ["10.30", "0.30", "0.20"]
    assert "2 of 3" in result.pages["cat"]


def test_a_program_earns_nothing_by_chance_on_another_problem(gradebook):
    def problem(name, rule):
        numbers = {"sample": 3, "1": 2, "2": 4, "3": 9, "4": 5}
        answers = {f"{name}/{stem}.out": str(rule(n)) for stem, n in numbers.items()}
        return answers | {f"{name}/{stem}.in": str(n) for stem, n in numbers.items()}

    odd = "print(int(input()) % 2 == 1)"
    programs = {
        "ann/odd.py": odd,
        "ann/prime.py": "1 / 0",
        "bob/a.py": odd,
        "cat/prime.py": odd + " # it is poor at its own problem",
        "dan/odd.py": odd,
        "dan/prime.rar": b"Rar!\x1a\x07\x00",
    }
    files = problem("odd", lambda n: n % 2 == 1) | problem("prime", lambda n: n in {2, 3, 5})
    result = gradebook(files | under("class", programs), "--per-test", problems=["odd", "prime"])
    assert result.points == {
        "ann": [100, 0],
        "bob": [100, None],
        "cat": [100, 60],
        "dan": [100, None],
    }
    assert (result.code, result.out.count("would earn 60")) == (1, 1)
    chosen = gradebook({}, "--per-test", "--only", "prime=a.py", problems=["odd", "prime"])
    assert chosen.points["bob"] == [100, 60]


def test_under_a_driver_a_students_own_test_does_not_hide_their_solution(gradebook):
    package = kattis() | {
        "include/python3/main.py": "from right import add\nprint(add(*map(int, input().split())))",
        "submissions/accepted/right.py": "def add(a, b): return a + b",
    }
    programs = {
        "ann/adder.py": "add = int.__add__",
        "ann/test.py": "import adder\nprint(adder.add(1, 2))",
        "bob/x.py": "add = max",
    }
    assert gradebook(under("sum", package) | under("class", programs)).points == {
        "ann": [100],
        "bob": [0],
    }


def test_a_result_is_cached_until_the_tests_the_checker_or_the_limits_change(gradebook):
    package = kattis("validation: custom") | {"output_validators/v.py": VALIDATOR.format("")}
    files = under("sum", package) | {"class/ann.py": wrong_on(3) + "# ann"}
    assert gradebook(files).points == {"ann": [100]}
    assert gradebook({"sum/statement.md": "new"}).runs == 0
    assert gradebook(sum_tests({"sum/data/secret/all/2": 3})).points == {"ann": [0]}
    lenient = {"sum/output_validators/v.py": "exit(42)"}
    assert gradebook(lenient).points == {"ann": [100]}
    assert gradebook({}, "--time-factor", "python=2").runs > 0


def test_a_package_among_the_hand_ins_is_no_student(gradebook):
    files = under("class/sum", kattis()) | {"class/ann.py": RIGHT, "class/bob.py": wrong_on(1)}
    assert gradebook(files, problems=["class/sum"]).points == {"ann": [100], "bob": [0]}


def test_two_problems_of_one_name_are_refused(command):
    write(Path(), sum_tests({"a/sum/1": 1, "b/sum/1": 2}) | {"class/ann.py": RIGHT})
    result = command(
        "gradebook", "class", "--problem", "a/sum", "--problem", "b/sum", "--out", "out"
    )
    assert (result.code, "have the same name" in result.err) == (2, True)
