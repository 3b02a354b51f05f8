"""A plain folder of tests."""

import gzip
import shutil
import tracemalloc
from pathlib import Path

import pytest

from answerkey.testsets.pairing import pair_by_names
from answerkey_tools.hand_ins import kinds
from tests.support.zips import zipped
from tests.tasks.problems import CHECKER, READ, RIGHT, sums, write, wrong_on

TESTS = sums({"1": 1, "2": 2, "3": 3}, (".in", ".out"))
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
def test_each_naming_pairs_with_no_look_at_the_files(scheme):
    pairs = [scheme.replace("#", number).split() for number in "12"]
    found = pair_by_names([*pairs[0], *pairs[1], "README.txt", "task.pdf", "solution.cpp"])
    assert [[test.input, test.answer] for test in found.tests if test.has_answer] == pairs
    assert (len(found.tests), found.faults) == (2, ())


def test_it_is_pass_or_fail_unless_each_test_counts(grade):
    programs = {"right.py": RIGHT, "most.py": wrong_on(1), "broken.py": "print("}
    done = grade(TESTS, programs)
    assert (done.code, done.points) == (0, {"right": 100, "most": 0, "broken": 0})
    assert done.of["most"]["detail"] == "word 1: expected `101`, found `102`"
    assert (done.json["problem"], done.of["right"]["max_points"]) == ("sum", 100)
    assert grade({}, {}, "--per-test").points == {"right": 100, "most": 66.666667, "broken": 0}


def test_files_work_however_they_were_saved(grade):
    saved = [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.rstrip().encode(),
        lambda text: text.encode() + b"\x1a",
    ]
    tests = {
        f"{at}.{end}": save("да 1\nx\n") for at, save in enumerate(saved) for end in ("in", "out")
    }
    tests |= {f"9.{end}.gz": gzip.compress("да 1\r\nx\r\n".encode()) for end in ("in", "out")}
    strict = "text = open(0, newline='').read()\nassert text == 'да 1\\nx\\n'\nprint(text)"
    done = grade(tests, {"strict.py": strict, "case.py": "print('да 1 X')"})
    assert done.points == {"strict": 100, "case": 0}
    assert (done.of["strict"]["passed"], done.of["case"]["passed"]) == (5, 0)


def test_a_hand_in_among_the_tests_is_not_taken_for_the_checker(command):
    write(Path("sum"), TESTS | {"class/checker.py": "pass"})
    assert "0 of 1 submission accepted" in command("grade", "sum", "sum/class").out


def test_it_says_what_it_found_and_what_it_left(grade):
    files = sums({"sample1": 4, "secret/not_sample": 5}) | {"gen.py": "", ".timelimit": "7"}
    files |= {"check.py": "import rules", "rules.py": CHECKER}
    done = grade(TESTS | files, {"right.py": RIGHT}, limit=[])
    assert done.json["notes"][:2] == [
        "Tests: 5. Samples among them: 1. Checker: `check.py`.",
        "These programs in it are not used: `gen.py`.",
    ]
    assert done.json["time_limit"] == 7
    assert "accepts even nonsense" in grade({"check.py": "pass"}, {}).err


def test_a_zip_is_named_without_its_ending(grade):
    Path("Week 1.zip").write_bytes(
        zipped({f"Example problem/{name}": TESTS[name] for name in TESTS})
    )
    done = grade({}, {"right.py": RIGHT}, path="Week 1.zip")
    assert (done.json["problem"], done.points) == ("Week 1", {"right": 100})


def test_a_checker_decides_and_its_own_failure_is_nobodys_zero(grade):
    checker = CHECKER + "if output[0] == '+' and given[0] == '3': 1 / 0\n"
    programs = {
        "right.py": RIGHT,
        "signed.py": READ + "print(f'+{a + b}' if a < 3 else a + b)",
        "wrong.py": wrong_on(2),
        "unlucky.py": READ + "print(f'+{a + b}')",
    }
    done = grade(TESTS | {"checker.py": checker}, programs)
    assert (done.code, done.points) == (
        1,
        {"right": 100, "signed": 100, "wrong": 0, "unlucky": None},
    )
    assert done.of["wrong"]["detail"] == "wrong answer 2 100 is not 103"
    assert (
        "the checker `checker.py` failed on the test `3.in`: Zero" in done.of["unlucky"]["detail"]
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
    done = grade(TESTS | files, {"right.py": RIGHT, "wrong.py": wrong_on(3)})
    assert done.points == {"right": 100, "wrong": 0}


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
        (dict.fromkeys(TESTS) | sums({"sample1": 1}), "no secret tests"),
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
    monkeypatch.setattr(kinds, "MAX_BYTES", 1 << 20)  # it is set aside to read each program
    large = (b"word " * 200 + b"\r\n") * 20_000
    write(Path("sum"), {"1.in": large, "1.out": large})
    copier = "import shutil, sys\nshutil.copyfileobj(sys.stdin, sys.stdout)"
    grade({}, {"empty.py": "pass"})  # what a first run imports is not to be counted
    shutil.rmtree("cache")
    tracemalloc.start()
    try:
        assert grade({}, {"copy.py": copier}).points == {"copy": 100, "empty": 0}
        assert tracemalloc.get_traced_memory()[1] < len(large)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["stress", "sum", "class/any.py"], "takes only the built-in problems"),
        (["grade", "summ", "class"], "there is no problem `summ`"),
        (["grade", "sum", "class", "--tests", "sum"], "--tests is for a built-in problem"),
        (["grade", "sum", "class", "--time-factor", "cobol=2"], "`cobol` is not a language"),
        (["grade", "sum", "class", "--time-factor", "python"], "as in python=3"),
    ],
)
def test_a_wrong_call_names_its_cause(command, words, cause):
    write(Path("sum"), TESTS)
    write(Path("class"), {"any.py": RIGHT})
    done = command(*words)
    assert (done.code, cause in done.err) == (2, True)
