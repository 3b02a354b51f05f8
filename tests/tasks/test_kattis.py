"""Tests Kattis packages: their validators, their included files, and what is refused."""

import stat
import zipfile
from pathlib import Path

import pytest

from tests.tasks.problems import READ, RIGHT, VALIDATOR, kattis, sum_tests, wrong_on

CURRENT = "problem_format_version: 2025-09\n"
SIGNED = READ + "print(f'+{a + b}')"


def test_the_default_validators_flags_come_from_each_level(grade):
    package = kattis(CURRENT, exact=[1], close=[2, 3]) | {
        "data/secret/close/test_group.yaml": "output_validator_args: [float_tolerance, 0.01]",
        "data/secret/close/3.yaml": "output_validator_args: [float_absolute_tolerance, 0.1]",
    }
    result = grade(package, {"near.py": READ + "print(a + b + 0.5 if a else b)"})
    verdicts = {test["name"]: test["verdict"] for test in result.by_name["near"]["tests"]}
    assert [name for name in verdicts if verdicts[name] == "accepted"] == [
        "sample/0",
        "secret/close/2",
    ]


def test_every_validator_must_accept_and_gets_the_flags(grade):
    second = VALIDATOR.format(
        "if sys.argv[4:] != ['x', 'y']: sys.exit(1)\n"
        "if output == '+102': say('judgemessage.txt', 'no sign here'); sys.exit(43)"
    )
    package = kattis("validation: custom\nvalidator_flags: x") | {
        "data/testdata.yaml": "output_validator_flags: y",
        "output_validators/first.py": VALIDATOR.format(""),
        "output_validators/second/build": "#!/bin/sh -e\r\ncp run.txt run\r\nchmod +x run\r\n",
        "output_validators/second/run.txt": 'exec python3 "$(dirname "$0")/v.py" "$@"',
        "output_validators/second/v.py": second,
    }
    programs = {"some.py": READ + "print('+' * (a < 2) + str(a + b))", "all.py": SIGNED}
    result = grade(package, programs | {"wrong.py": wrong_on(1)})
    assert result.points == {"some": 100, "all": 0, "wrong": 0}
    assert result.by_name["all"]["detail"] == "no sign here"


def test_a_validator_that_hangs_is_the_judges_error(grade):
    package = kattis(CURRENT + "limits: {validation_time: 2}") | {
        "output_validator/v.py": VALIDATOR.format("while output == '+100': pass")
    }
    result = grade(package, {"signed.py": SIGNED, "right.py": RIGHT})
    assert (result.code, result.points) == (1, {"signed": None, "right": 100})
    assert "failed on the test `sample/0`: time limit" in result.by_name["signed"]["detail"]


def test_a_zips_links_are_followed_and_a_shared_test_is_run_once(grade, refusal):
    def pack(target):
        with zipfile.ZipFile("sum.zip", "w") as archive:
            for name, text in kattis().items():
                archive.writestr(f"sum/{name}", text)
            link = zipfile.ZipInfo("sum/data/secret/again")
            link.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(link, target)

    pack("../sample")
    linked = grade({}, {"wrong.py": wrong_on(0)}, path="sum.zip")
    assert (linked.by_name["wrong"]["passed"], linked.by_name["wrong"]["total"]) == (2, 4)
    assert linked.runs == grade(kattis(), {}).runs
    pack(str(Path.cwd() / "class"))
    assert "`sum/data/secret/again` is a link that leads out" in refusal({}, path="sum.zip")


def test_a_driver_finds_the_program_whatever_a_download_called_it(grade):
    package = kattis(CURRENT + "languages: [python3, c]\nconstants: {b: 100}") | {
        "include/default/b.txt": "{{b}}",
        "include/python3/__main__.py": "from adder import add\n"
        "print(add(int(input().split()[0]), int(open('b.txt').read())))",
        "include/c/driver.c": '#include <stdio.h>\n#include "add.h"\n'
        'int main(void) { int a; scanf("%d", &a); printf("%d", add(a, {{b}})); }',
        "include/c/add.h": "int add(int a, int b);",
        "submissions/accepted/right.py": None,
        "submissions/accepted/adder.py": "def add(a, b): return a + {{b}}",
    }
    programs = {
        "ann_77.py": "def add(a, b): return a + b",
        "bob.c": '#include "add.h"\nint add(int a, int b) { int c[1][1] = {{b}}; return a + **c; }',
        "cat.py": "def add(a, b): return b",
        "dan.rs": "fn main() {}",
    }
    result = grade(package, programs)
    assert result.points == {"ann_77": 100, "bob": 100, "cat": 0, "dan": None}
    assert result.by_name["dan"]["detail"] == "the problem allows only python3, c"


@pytest.mark.slow
def test_a_driver_in_java_may_have_packages(grade):
    driver = """public class Main { public static void main(String[] words) {
        int a = new java.util.Scanner(System.in).nextInt();
        System.out.println(Adder.add(a, kit.B.VALUE)); } }"""
    included = {
        "include/java/Main.java": driver,
        "include/java/kit/B.java": "package kit; public class B { public static int VALUE = 100; }",
    }
    program = "public class Adder { static int add(int a, int b) { return a + b; } }"
    assert grade(kattis() | included, {"ann.java": program}).points == {"ann": 100}


def test_the_limits_on_code_and_output_hold(grade):
    programs = {"long.py": RIGHT + "#" * 2000, "loud.py": RIGHT + "print(' ' * 2**20)"}
    result = grade(kattis("limits: {code: 1, output: 1}"), programs)
    assert result.verdicts == {"long": "compile_error", "loud": "output_limit"}


def test_one_own_solution_that_passes_is_enough_and_the_others_are_named(grade):
    others = {"old.py": "print 1", "two.py": "#!/usr/bin/python2\nprint 1", "any.hs": ""}
    result = grade(
        kattis() | {f"submissions/accepted/{n}": others[n] for n in others}, {"r.py": RIGHT}
    )
    [_summary, note] = result.json["notes"]
    assert (result.points, "`accepted/old.py` does not pass here" in note) == ({"r": 100}, True)


BOMB = "".join(f"k{n}: &k{n} [{', '.join([f'*k{n - 1}' if n else '1'] * 9)}]\n" for n in range(12))
CUSTOM = {"problem.yaml": "validation: custom"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("type: multi-pass", "the type `multi-pass`"),
        ("type: [submit-answer]", "the type `submit-answer`"),
        ("problem_format_version: 2031-01", "the format version `2031-01`"),
        ("colour: red", "`colour` in problem.yaml"),
        ("limits: {threads: 2}", "`threads` in the limits"),
        ("limits: {memory: lots}", "the limit `memory` must be a number"),
        ("limits: {compilation_time: 600}", "a `compilation_time` of more than 60"),
        ("type: scoring\ngrading: {objective: min}", "the objective `min`"),
        ("validator_flags: fuzzy", "the flag `fuzzy`"),
        ("validator_flags: float_tolerance", "`float_tolerance` must be a number"),
        ("validation: custom", "needs an output validator"),
        ("name: [", "is not YAML"),
        ("- name", "must have keys and values"),
        ("name: !!python/object/apply:os.getcwd []", "is not YAML"),
        pytest.param(BOMB, "past the limit of 100000 values", id="aliases"),
        ({"output_validators/v.py": ""}, "lacks `validation: custom`"),
        (CUSTOM | {"output_validators/v.rb": ""}, "the language of the validator"),
        (
            CUSTOM | {"output_validators/v.py": "pass"},
            "failed on the test `sample/0`: crash, exit code 0",
        ),
        ({"static_validator/v.py": ""}, "a static validator"),
        ({"domjudge-problem.ini": "special_compare = 'x'"}, "`special_compare`"),
        ({"data/secret/all/1.ans": None}, "the test `secret/all/1` has no answer"),
        ({"data/secret/all/1.in": None}, "the answer `data/secret/all/1.ans` has no input"),
        ({"data/secret/all/1.files/a": ""}, "a test's own files"),
        ({"data/secret/all/1.yaml": "args: [-v]"}, "`args`"),
        ({"data/secret/more/testdata.yaml": ""}, "the group `data/secret/more` has no tests"),
        ({"data/testdata.yaml": "grader_flags: median"}, "the grader flag `median`"),
        (sum_tests({"data/hidden/1": 1}), "outside `sample` and `secret`"),
        (
            dict.fromkeys(sum_tests({"data/secret/all/1": 1, "data/secret/all/2": 2})),
            "no secret tests",
        ),
        ({"data/secret/testdata.yaml": "accept_score: 5"}, "lacks `type: scoring`"),
        ({"data/secret/3.IN": ""}, "`data/secret/3.IN` would be left out"),
        ({"data/secret/all/test_group.yml": ""}, "would be left out"),
        ({"data/secret/all/group.yaml": ""}, "is named like no test"),
        ({"problem.yaml": None}, "but no `problem.yaml`"),
        ({"data/secret/all/2.ans": "7"}, "`accepted/right.py` does not pass here, so nobody"),
    ],
)
def test_an_unsupported_or_faulty_package_is_refused_by_name(refusal, change, cause):
    assert cause in refusal(kattis(change) if isinstance(change, str) else kattis() | change)
