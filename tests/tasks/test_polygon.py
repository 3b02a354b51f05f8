"""Tests Polygon packages, and our own exports in both formats."""

import json
from pathlib import Path

import pytest

from answerkey import problems
from answerkey_tools.commands import package
from answerkey_tools.packages.library import folder_of
from tests.support.command import NO_HURRY
from tests.support.echo import SCORED, SOLUTION
from tests.tasks.problems import CHECKER, READ, RIGHT, polygon, write, wrong_on

COMPLETE_GROUP = '<group name="{}" points="{}" points-policy="complete-group">{}</group>'
DEPENDS_ON = '<dependencies><dependency group="{}"/></dependencies>'
GENERATOR = '<executables><executable><source path="files/gen.py"/></executable></executables>'
GENERATED = polygon(
    ["", 'method="generated" cmd="gen 7"', 'method="generated" cmd="gen 8 x" from-file="x"'],
    files=GENERATOR,
) | {
    **dict.fromkeys(["tests/01.a", "tests/02", "tests/03", "tests/03.a"]),
    "tests/01": "1 100\r\n",
    "files/gen.py": "import sys\n"
    "print(sys.argv[1], 100, file=open(sys.argv[2], 'w') if sys.argv[2:] else None)",
}


def test_groups_count_once_and_follow_a_chain_of_dependencies(grade):
    tests = ['group="0"', 'group="1" points="10"', 'group="2"', 'group="2"']
    tests += ['group="3" points="2.5"'] * 2
    groups = (
        COMPLETE_GROUP.format(0, 0, "")
        + COMPLETE_GROUP.format(1, 10, "")
        + COMPLETE_GROUP.format(2, 20, DEPENDS_ON.format(1))
    )
    groups += f'<group name="3" points-policy="each-test">{DEPENDS_ON.format(2)}</group>'
    result = grade(polygon(tests, groups), {f"on{n}.py": wrong_on(n) for n in (1, 2, 4, 6)})
    assert result.points == {"on1": 35, "on2": 0, "on4": 10, "on6": 32.5}
    assert [group["max_points"] for group in result.by_name["on2"]["subtasks"]] == [10, 20, 5]
    assert {group["verdict"] for group in result.by_name["on2"]["subtasks"]} == {"wrong_answer"}


@pytest.mark.parametrize(
    ("judging", "score", "points"),
    [("", 3, 6), ('treat-points-from-checker-as-percent="true"', 50, 8), ("", 9, None)],
)
def test_a_checker_gives_a_part_of_a_tests_points(grade, judging, score, points):
    partial = f"if output[0] == '+': print('points {score} ok', file=sys.stderr); sys.exit(7)"
    files = polygon(["", *['points="8"'] * 2], judging=judging) | {"check.py": CHECKER + partial}
    signed = READ + "print('+' * (a > 1) + str(a + b))"
    assert grade(files, {"signed.py": signed}).points == {"signed": points}


def test_missing_tests_are_built_once_and_again_if_a_source_changes(grade):
    programs = {"right.py": RIGHT, "on7.py": wrong_on(7), "on8.py": wrong_on(8)}
    first = grade(GENERATED, programs)
    assert first.points == {"right": 100, "on7": 0, "on8": 0}
    built = sorted(Path("cache").rglob("built/*.*"))
    stamps = [path.stat().st_mtime_ns for path in built]
    assert grade({}, {}).points == first.points
    assert [path.stat().st_mtime_ns for path in built] == stamps != []
    assert not Path("sum/tests/02").exists()
    changed = {"problem.xml": GENERATED["problem.xml"].replace("gen 7", "gen 9")}
    assert grade(changed, {}).points["on7"] == 100


def test_named_files_stand_for_the_streams(grade):
    to_file = "a, b = map(int, open('sum.in').read().split())\nprint('debug')\n"
    to_file += "print(a + b, file=open('sum.out', 'w'))"
    files = polygon(["", ""], judging='input-file="sum.in" output-file="sum.out"')
    files |= {"main.py": to_file, "tests/02.a": None}
    programs = {"files.py": to_file, "streams.py": RIGHT, "wrong.py": to_file.replace("+", "-")}
    assert grade(files, programs).points == {"files": 100, "streams": 100, "wrong": 0}


GRADER = (
    '<resources><file path="g.cpp"><assets><asset name="solution"/></assets></file></resources>'
)
ENTITIES = '<!DOCTYPE p [<!ENTITY e SYSTEM "file:///dev/zero">]><problem>&e;</problem>'


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (polygon([""]), "no secret tests"),
        (polygon(["", ""], judging='run-count="2"'), "`run-count`"),
        (polygon(["", ""], judging='input-file="../x"'), "must be a plain name"),
        (polygon(["", ""], assets="<scorer/>"), "`scorer` in problem.xml"),
        (polygon(["", ""], files=GRADER), "a grader that is compiled with each solution"),
        (
            polygon(["", 'group="1"'], COMPLETE_GROUP.format(1, 5, DEPENDS_ON.format(1))),
            "depends on itself",
        ),
        (
            polygon(["", 'group="1"'], COMPLETE_GROUP.format(1, 5, DEPENDS_ON.format(2))),
            "which is missing",
        ),
        (polygon(["", ""], COMPLETE_GROUP.format(1, 5, "")), "has points, and no tests"),
        (polygon(["", ""]) | {"tests/02": None}, "`tests/02` is missing, and it has no generator"),
        (polygon(["", ""]) | {"check.py": None}, "`check.py` is missing"),
        (polygon(["", ""]) | {"check.py": "exit(3)"}, "the checker `check.py` failed"),
        (polygon(["", ""]) | {"main.py": wrong_on(2)}, "`main.py` does not pass here"),
        ({"problem.xml": ENTITIES}, "problem.xml cannot be read"),
        ({"problem.xml": "<problem/>"}, "is not Polygon's"),
        (
            GENERATED | {"files/gen.py": "open('/etc/passwd')"},
            "the generator `files/gen.py` failed",
        ),
        (GENERATED | {"main.py": "1 / 0"}, "`main.py` gives no answer to `tests/01`"),
        (
            GENERATED | {"problem.xml": GENERATED["problem.xml"].replace('"main"', '"rejected"')},
            "the answer `tests/01.a` is missing",
        ),
    ],
)
def test_an_unsupported_or_faulty_package_is_refused_by_name(refusal, files, cause):
    assert cause in refusal(files)


def subtask_points(command, problem, programs, *options):
    result = command("gradebook", programs, "--problem", problem, "--out", "out", *options)
    assert result.code == 0, result.err
    students = json.loads(Path("out/gradebook.json").read_bytes())["students"]
    marks = {student["name"]: next(iter(student["problems"].values())) for student in students}
    return {name: [group["points"] for group in marks[name]["subtasks"]] for name in marks}


@pytest.mark.parametrize("form", ["kattis", "polygon"])
def test_an_export_gives_the_points_of_its_problem(command, monkeypatch, form):
    monkeypatch.setattr(problems, "load", {"rate-limiter": SCORED}.get)
    rows = {"all": "row", "short": "row[:5]", "pairs": "row[:2]", "digits": "[a % 10 for a in row]"}
    write(Path("class"), {f"{n}.py": SOLUTION.format(f"print(*{rows[n]})") for n in rows})
    package.run(SCORED, Path("export.zip"), form, None, scoring=True)
    built_in = subtask_points(command, "rate-limiter", "class", *NO_HURRY)
    assert subtask_points(command, "export.zip", "class", *NO_HURRY) == built_in
    assert len(set(map(sum, built_in.values()))) == len(rows)


@pytest.mark.slow
@pytest.mark.parametrize("form", ["kattis", "polygon"])
def test_the_rate_limiters_export_gives_its_points(command, form):
    assert command("package", "rate-limiter", "--scoring", "--format", form, "--out", "p").code == 0
    solutions = folder_of(problems.load("rate-limiter"))
    chosen = [*solutions.glob("accepted/*"), *solutions.glob("wrong_answer/*")]
    write(
        Path("class"),
        {f"pupil{n}{path.suffix}": path.read_bytes() for n, path in enumerate(chosen)},
    )
    built_in = subtask_points(command, "rate-limiter", "class", *NO_HURRY)
    assert subtask_points(command, "p", "class", *NO_HURRY) == built_in
