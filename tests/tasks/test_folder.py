"""Tests grading against a plain folder of tests."""

import gzip
import shutil
import tracemalloc
from pathlib import Path

import pytest

from answerkey.testsets.pairing import pair_by_names
from answerkey_tools.hand_ins import kinds
from tests.support.zips import zipped
from tests.tasks.problems import CHECKER, READ, RIGHT, sum_tests, write, wrong_on

TESTS = sum_tests({"1": 1, "2": 2, "3": 3}, (".in", ".out"))
PRINTS_ITS_VERDICT = "import sys; print(open(sys.argv[2]).read() == open(sys.argv[3]).read())"


@pytest.mark.parametrize(
    "scheme",
    [
        *("#.in #.out", "#.in #.ans", "tests/0# tests/0#.a", "input#.txt output#.txt"),
        *("in/#.txt out/#.txt", "x.in.# x.out.#", "00#.dat 00#.ans", "#.in.gz #.out.gz"),
        *("#.q #.r", "test#.txt result#.txt", "#.in #.exp", "case_#.input case_#.expected"),
        *("in# sol#", "tests/#.txt keys/#.txt", "tests/# keys/#", "#.in 0#.out", "#.in #.txt"),
        *("#/question #/reply", "q#.txt a#.txt", "#/input.txt #/output.txt", "a/#.in a/#.out"),
    ],
)
def test_each_naming_scheme_is_paired_by_names_alone(scheme):
    pairs = [scheme.replace("#", number).split() for number in "12"]
    test_set = pair_by_names([*pairs[0], *pairs[1], "README.txt", "task.pdf", "solution.cpp"])
    assert [[test.input, test.answer] for test in test_set.tests if test.has_answer] == pairs
    assert (len(test_set.tests), test_set.faults) == (2, ())


def test_a_folder_is_pass_or_fail_unless_each_test_counts(grade):
    programs = {"right.py": RIGHT, "most.py": wrong_on(1), "broken.py": "print("}
    result = grade(TESTS, programs)
    assert (result.code, result.points) == (0, {"right": 100, "most": 0, "broken": 0})
    assert result.by_name["most"]["detail"] == "word 1: expected `101`, found `102`"
    assert (result.json["problem"], result.by_name["right"]["max_points"]) == ("sum", 100)
    assert grade({}, {}, "--per-test").points == {"right": 100, "most": 66.666667, "broken": 0}


def test_files_work_however_they_were_saved(grade):
    encoders = [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.rstrip().encode(),
        lambda text: text.encode() + b"\x1a",
    ]
    tests = {
        f"{number}.{end}": encode("да 1\nx\n")
        for number, encode in enumerate(encoders)
        for end in ("in", "out")
    }
    tests |= {f"9.{end}.gz": gzip.compress("да 1\r\nx\r\n".encode()) for end in ("in", "out")}
    strict = "text = open(0, newline='').read()\nassert text == 'да 1\\nx\\n'\nprint(text)"
    result = grade(tests, {"strict.py": strict, "case.py": "print('да 1 X')"})
    assert result.points == {"strict": 100, "case": 0}
    assert (result.by_name["strict"]["passed"], result.by_name["case"]["passed"]) == (5, 0)


def test_a_hand_in_among_the_tests_is_not_taken_for_the_checker(command):
    write(Path("sum"), TESTS | {"class/checker.py": "pass"})
    assert "0 of 1 submission accepted" in command("grade", "sum", "sum/class").out


def test_the_notes_name_the_tests_the_checker_and_unused_programs(grade):
    files = sum_tests({"sample1": 4, "secret/not_sample": 5}) | {"gen.py": "", ".timelimit": "7"}
    files |= {"check.py": "import rules", "rules.py": CHECKER}
    result = grade(TESTS | files, {"right.py": RIGHT}, limit=[])
    assert result.json["notes"][:2] == [
        "Tests: 5. Samples among them: 1. Checker: `check.py`.",
        "These programs in it are not used: `gen.py`.",
    ]
    assert result.json["time_limit"] == 7
    assert "accepts even nonsense" in grade({"check.py": "pass"}, {}).err


def test_a_zip_is_named_without_its_ending(grade):
    Path("Week 1.zip").write_bytes(
        zipped({f"Example problem/{name}": TESTS[name] for name in TESTS})
    )
    result = grade({}, {"right.py": RIGHT}, path="Week 1.zip")
    assert (result.json["problem"], result.points) == ("Week 1", {"right": 100})


def test_a_checker_decides_and_its_crash_leaves_the_program_ungraded(grade):
    checker = CHECKER + "if output[0] == '+' and given[0] == '3': 1 / 0\n"
    programs = {
        "right.py": RIGHT,
        "signed.py": READ + "print(f'+{a + b}' if a < 3 else a + b)",
        "wrong.py": wrong_on(2),
        "unlucky.py": READ + "print(f'+{a + b}')",
    }
    result = grade(TESTS | {"checker.py": checker}, programs)
    assert (result.code, result.points) == (
        1,
        {"right": 100, "signed": 100, "wrong": 0, "unlucky": None},
    )
    assert result.by_name["wrong"]["detail"] == "wrong answer 2 100 is not 103"
    assert (
        "the checker `checker.py` failed on the test `3.in`: Zero"
        in result.by_name["unlucky"]["detail"]
    )


def test_a_checker_in_c_is_built_with_the_header_beside_it_and_cannot_get_out(grade, tmp_path):
    checker = """#include "testlib.h"
    int main(int count, char **names) {
        int printed = 0, right = 1;
        if (fopen("%s", "r") || fopen(names[3], "w")) return 3;
        fscanf(fopen(names[2], "r"), "%%d", &printed), fscanf(fopen(names[3], "r"), "%%d", &right);
        return printed != right;
    }"""
    (decoy := tmp_path / "decoy").touch()
    files = {"check.c": checker % decoy, "testlib.h": "#include <stdio.h>\n", "check.exe": "MZ"}
    result = grade(TESTS | files, {"right.py": RIGHT, "wrong.py": wrong_on(3)})
    assert result.points == {"right": 100, "wrong": 0}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"2.out": None}, "the test `2.in` has no answer: add `2.out`"),
        ({"2.in": None}, "no input was found for 1 likely answer (`2.out`)"),
        ({"2.in": Path("../class/any.py")}, "`2.in` is a link that leads out"),
        ({"2.in": Path("gone")}, "`2.in` is a link to nothing"),
        ({"again": Path()}, "a loop of links"),
        ({"2.out": "да".encode("cp1251")}, "`2.out` is in an old code page"),
        ({"check.exe": "MZ"}, "`check.exe` may be a checker"),
        ({"checker/main.py": ""}, "`checker/main.py` may be a checker"),
        ({"checker.py.txt": ""}, "`checker.py.txt` may be a checker"),
        ({"check.c": '#include "testlib.h"'}, "Put testlib.h beside it"),
        ({"check.py": PRINTS_ITS_VERDICT}, "says `False` of a wrong output, and exits with 0"),
        ({"check.py": "import sys; sys.stderr.write('points 1'); exit(7)"}, "gives points"),
        ({"old/problem.yaml": ""}, "it has tests, and also a package in `old`"),
        ({"check.py": "", "checker.cpp": ""}, "keep one"),
        ({"check.py": "exit(1)"}, "its checker rejects the answer to `1.in`"),
        ({"check.py": "exit(42)"}, "the checker `check.py` failed on the test `1.in`"),
        ({"check.py": "exit('partially correct (1)')"}, "`_pc`"),
        ({"check.py": "def"}, "the checker `check.py` does not compile"),
        ({"interactor.cpp": ""}, "an interactor"),
        ({"solution.py": wrong_on(3)}, "`solution.py` does not pass here, so nobody was marked"),
        (dict.fromkeys(TESTS) | sum_tests({"sample1": 1}), "no secret tests"),
        (dict.fromkeys(TESTS), "no tests were found"),
        ({"a/problem.yaml": "", "b/problem.xml": ""}, "several problems"),
    ],
)
def test_a_faulty_folder_gets_a_message_and_no_marks(refusal, change, cause):
    assert cause in refusal(TESTS | change)


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_ENTRIES", "5 files and folders"), ("MAX_UNPACKED", "GiB")]
)
def test_a_folder_past_a_limit_is_refused(refusal, monkeypatch, limit, cause):
    monkeypatch.setattr(f"answerkey_tools.tasks.package_files.{limit}", 5)
    assert cause in refusal(TESTS)


def test_a_large_test_is_never_in_memory(grade, monkeypatch):
    monkeypatch.setattr(kinds, "MAX_BYTES", 1 << 20)  # Reading a program allocates this much.
    large = (b"word " * 200 + b"\r\n") * 20_000
    write(Path("sum"), {"1.in": large, "1.out": large})
    copier = "import shutil, sys\nshutil.copyfileobj(sys.stdin, sys.stdout)"
    grade({}, {"empty.py": "pass"})  # This run's imports must not count towards the peak.
    shutil.rmtree("cache")
    tracemalloc.start()
    try:
        assert grade({}, {"copy.py": copier}).points == {"copy": 100, "empty": 0}
        assert tracemalloc.get_traced_memory()[1] < len(large)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["stress", "sum", "class/any.py"], "takes only the built-in problems"),
        (["grade", "summ", "class"], "there is no problem `summ`"),
        (["grade", "sum", "class", "--tests", "sum"], "--tests is for a built-in problem"),
        (["grade", "sum", "class", "--time-factor", "cobol=2"], "`cobol` is not a language"),
        (["grade", "sum", "class", "--time-factor", "python"], "as in python=3"),
    ],
)
def test_a_wrong_call_names_its_cause(command, arguments, cause):
    write(Path("sum"), TESTS)
    write(Path("class"), {"any.py": RIGHT})
    result = command(*arguments)
    assert (result.code, cause in result.err) == (2, True)
