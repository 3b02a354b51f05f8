"""What a judge would accept is accepted, and a failure names its cause."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from answerkey_tools.judge import build, java, languages
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.probe import proved_sandbox
from answerkey_tools.judge.source import Source
from answerkey_tools.tasks.built_in import make_built_in_task
from tests.judge.grading import IN_C, IN_JAVA, IN_RUST, RIGHT, grade, needs, verdicts
from tests.support.command import NO_HURRY, answerkey
from tests.support.echo import SCORED
from tests.support.files import ROOT
from tests.support.zips import write_tree, zipped

IN_PASCAL = b"var a: integer;\nbegin readln; readln; readln(a); writeln(a) end.\n"
IN_FILES = b"open('output.txt', 'w').write(open('input.txt').read().split()[2]); print('done')"
ROOM = "комната_ч = [input() for _ in 'abc'][2]\nprint(комната_ч)  # читаем и печатаем ответ\n"
STUDIO = b"""#include "stdafx.h"
#include <Windows.h>
#include <conio.h>
void main() { __int64 a; char line; int t;
    SetConsoleOutputCP(1251);
    scanf_s("%d%c%*d %I64d", &t, &line, 1, &a); printf("%I64d", a + (1LL << 40) - (1LL << 40));
    system("pause"); _getch(); return; }"""
USES_ROOM = b'#include <stdio.h>\n%b\nint main() { printf("%%d", room()); }'
ROOM_IN_C = b'#include <stdio.h>\nint room() { int a; scanf("%*d %*d %d", &a); return a; }'

# This holds each student's files, by the tool that they need. Each student has one right program.
ACCEPTED = {
    "sh": {
        "script": {"script": b"#!/bin/sh\ntail -n1"},
        "devices": {
            "a.py": b"open('/dev/stdout', 'w').write(open('/dev/stdin').read().split()[2])"
        },
        "exits": {"a.py": "# решение\n".encode("cp1251") + RIGHT + b"exit()"},
        "windows": {"a.py": ROOM.encode("cp1251")},
        "dos": {"a.py": ROOM.encode("cp866")},
        "declared": {"a.py": f"# coding: cp1251\n{ROOM}".encode("cp1251")},
        "no ending": {"Ivanov I.Petrovich": RIGHT},
        "script from windows": {"run": b"#!/usr/bin/python3\r\n" + RIGHT},
        "online": {
            "onlinetext.html": b"<p>if input() &lt; 'z':<br />\n&nbsp; input()</p>"
            b"<p>print(input())</p>"
        },
        "files": {"a.py": IN_FILES.replace(b"input.txt", b"INPUT.TXT")},
        "their own python": {"a.txt": b"#!/opt/none/python3\n" + RIGHT},
        "paragraphs": {"onlinetext.html": b"<p>print([input() for _ in 'abc']\\</p>\n<p>[2])</p>"},
        "stack": {
            "a.py": b"from resource import *\n"
            b"setrlimit(RLIMIT_STACK, (1 << 29, getrlimit(RLIMIT_STACK)[1]))\n" + RIGHT
        },
        "modules": {
            "main.py": b"from lib import solution\nfrom queue import LINES\n"
            + b"print([input() for _ in LINES][solution.AT])",
            "queue.py": b"LINES = range(3)",
            "lib/__init__.py": b"",
            "lib/solution.py": b"AT = 2",
            "venv/pyvenv.cfg": b"",
            "venv/bin/activate_this.py": b"input()",
            "a.out": b"\x7fELF",
        },
    },
    "gcc": {
        "c": {"a.c": IN_C},
        "text": {"a.c.TXT": IN_C},
        "extern": {"main.c": USES_ROOM % b"int room();", "other.c": ROOM_IN_C},
        "studio": {"a.c": STUDIO},
    },
    "g++": {
        "utf-16": {"a.CPP": f"// решение\n{IN_C.decode()}".encode("utf-16")},
        "project": {
            "App.zip": zipped(
                {
                    "src/main.cpp": USES_ROOM % b'#include "Room.h"',
                    "src/room.cpp": ROOM_IN_C,
                    "tests/room_test.cpp": b"#include <gtest/none.h>",
                    "include/room.h": b"int room();",
                    "cmake-build-debug/CMakeFiles/CMakeCXXCompilerId.cpp": b"int main() {}",
                }
            )
        },
        "studio": {"a.cpp": STUDIO},
    },
    "javac": {
        "package": {"any name.java": IN_JAVA},
        "two files": {
            "Main.java": b"""public class Main { public static void main(@Deprecated String[] a) {
                try { java.io.File.createTempFile("any", ""); } catch (Exception e) { return; }
                if (System.getProperty("ONLINE_JUDGE") != null)
                    System.out.println(Room.read()); } }""",
            "Room-1.java": b"""public class Room { static String read() {
                var in = new java.util.Scanner(System.in);
                in.next(); in.next(); return in.next(); } }""",
        },
    },
    "rustc": {"rust": {"a b.rs": IN_RUST}},
    "fpc": {
        "pascal": {"решение.pas": "{ решение }".encode("cp1251") + IN_PASCAL},
        "no ending": {"answer": IN_PASCAL},
        "unit": {
            "a.dpr": b"uses Crt, System.SysUtils, Rooms; {$R *.res}\n"
            b"begin ClrScr; writeln(room); ReadKey end.",
            "rooms.pas": b"unit Rooms;\ninterface function room: integer;\nimplementation\n"
            b"function room: integer; begin readln; readln; readln(result) end;\nend.",
        },
    },
    "pypy3": {
        "asked for": {"a.py": b"#!/usr/bin/env pypy3\nimport __pypy__\n" + RIGHT + b"exit()"}
    },
}


@pytest.mark.parametrize("tool", [pytest.param(tool, marks=needs(tool)) for tool in ACCEPTED])
def test_what_a_judge_would_accept(tmp_path, tool):
    students = ACCEPTED[tool] | {"another": {"a.py": RIGHT}}
    files = {
        f"{student}/{name}": code
        for student, student_files in students.items()
        for name, code in student_files.items()
    }
    process, rows = grade(tmp_path, files)
    # A source that nothing names keeps its row, since it may be a student's only one.
    for spare in ("extern/other.c", "project/App.zip/tests/room_test.cpp"):
        rows.pop(spare, None)
    outcomes = sorted(
        (name.partition("/")[0], row["verdict"], row["detail"]) for name, row in rows.items()
    )
    assert (outcomes, process.returncode) == (
        [(student, "accepted", "") for student in sorted(students)],
        0,
    )


def test_canvas_renames_a_module_too(tmp_path):
    files = {
        "ann_11_70_main-1.py": b"import where\nprint([input() for _ in 'abc'][where.AT])",
        "ann_11_71_where-1.py": b"AT = 2",
        "bob_12_72_where.py": b"AT = 0",
    }
    assert verdicts(grade(tmp_path, files)[1])["ann_11_70_main-1.py"] == "accepted"


@pytest.mark.parametrize("named", [[], ["class/bob.py", "class/eve.py"]])
def test_nobody_borrows_a_classmates_program(tmp_path, named):
    rows = grade(tmp_path, {"bob.py": RIGHT, "eve.py": b"import bob"}, *named)[1]
    assert {row["verdict"] for name, row in rows.items() if "eve" in name} == {"crash"}


def test_a_wrong_output_txt_is_not_saved_by_standard_output(tmp_path):
    code = b"open('input.txt'); open('output.txt', 'w').write('5')\n" + RIGHT
    assert verdicts(grade(tmp_path, {"a.py": code})[1]) == {"a.py": "wrong_answer"}


def test_a_failure_says_what_to_fix(tmp_path):
    thread = b"import threading\nthreading.Thread(target=lambda: [][int(input())]).start()"
    expected = {
        "prompt.py": (
            b"input('t? '); input(); print(input())",
            "unreadable_output",
            "a prompt or a label, such as `t?`",
        ),
        "float.py": (
            b"input(); input(); print('5e+00')",
            "unreadable_output",
            "not a plain integer",
        ),
        "enter.py": (RIGHT + b"input('Press Enter')", "crash", "waits for Enter"),
        "lines.py": (b"input()\n" + RIGHT, "crash", "reads past the end"),
        "module.py": (b"import numpy\n" + RIGHT, "crash", "the module `numpy`, which is missing"),
        "file.py": (b"open('a.in')", "crash", "the file `a.in`"),
        "silent.py": (b"input()", "wrong_answer", "prints nothing"),
        "thread.py": (thread, "crash", "an error in a thread: IndexError"),
        "flood.py": (
            b"out = open('output.txt', 'w')\nout.write('9' * 10**7)",
            "output_limit",
            "more than",
        ),
    }
    rows = grade(tmp_path, {name: code for name, (code, _, _) in expected.items()})[1]
    for name, (_, verdict, fragment) in expected.items():
        row = rows[name]
        assert (row["verdict"], fragment in row["detail"]) == (verdict, True), row
    assert "prompt" not in rows["float.py"]["detail"]


@needs("javac")
def test_java_shows_the_first_cause(tmp_path):
    code = b"""class A { static int[] none = {}; static int a = none[3];
        public static void main(String[] words) {} }"""
    assert "Index 3 out of bounds" in grade(tmp_path, {"a.java": code})[1]["a.java"]["detail"]


def test_stress_takes_a_program_with_its_module_and_names_a_prompt(tmp_path):
    write_tree(tmp_path, {"a.py": b"from words import ASK\ninput(ASK)", "words.py": b"ASK = 't: '"})
    process = answerkey("stress", "coffee-break", "a.py", *NO_HURRY, cwd=tmp_path)
    assert (process.returncode, b"a prompt or a label, such as `t:`" in process.stdout) == (1, True)


def test_a_named_file_brings_parts_that_name_each_other(tmp_path):
    files = {
        "src/main.c": USES_ROOM % b'#include "room.h"',
        "src/room.c": b'#include "room.h"\n' + ROOM_IN_C,
        "include/room.h": b"int room();",
    }
    write_tree(tmp_path, files)
    assert verdicts(grade(tmp_path, {"a.py": RIGHT}, "src/main.c")[1])["main.c"] == "accepted"


@needs("perl")
def test_the_manuals_entry_for_perl(tmp_path):
    manual = (ROOT / "docs/reference/languages.md").read_text()
    (tmp_path / "own.toml").write_text(manual.split("```toml")[1].partition("```")[0])
    files = {"right.pl": b"print((<STDIN>)[2])", "wrong.pl": b"print 0"}
    rows = grade(tmp_path, files, "--languages", "own.toml")[1]
    assert verdicts(rows) == {"right.pl": "accepted", "wrong.pl": "wrong_answer"}


def test_a_coach_adds_a_language_and_changes_one(tmp_path):
    table = b"""[sed]\nendings = [".sed"]\ntool = "sed"\nrun = "{tool} -n -f {source}"
        [python]\nflags = "-O"\n"""
    write_tree(tmp_path, {"own.toml": table})
    rows = grade(
        tmp_path, {"ann.sed": b"3p", "bob.py": b"assert 0\n" + RIGHT}, "--languages", "own.toml"
    )[1]
    assert verdicts(rows) == {"ann.sed": "accepted", "bob.py": "accepted"}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("[go", "is not TOML"),
        ("tool = 'go'", "under a language"),
        ("[lua]\ntool = 'lua'", "`tool` and `endings` are needed"),
        ("[cpp]\nflag = '-O3'", "`flag` is not a field"),
        ("[cpp]\nendings = '.cpp'", "`endings` must be of the type list"),
        ("[cpp]\nfallback = 'lua'", "`fallback` must be one of"),
        ("[cpp]\ndeclares = 'class'", "`declares` must have a group"),
        ("[cpp]\nrun = ''", "`run` must be a command"),
        ("[cpp]\nreads = ['/']", "each path in `reads`"),
        ("[cpp]\nversion = '\"'", "No closing quotation"),
        ("[cpp]\nenvironment = { A = 1 }", "must be a string"),
        ("[cpp]\nmain = '('", "unterminated subpattern"),
        ("[cpp]\nbuild = '{tool} {file}'", "`build` has {file}"),
    ],
)
def test_a_faulty_table_is_named(tmp_path, table, message):
    (tmp_path / "own.toml").write_text(table)
    with pytest.raises(languages.CallError, match=message):
        languages.load(tmp_path / "own.toml")


def test_a_preferred_language_takes_a_shared_ending():
    assert languages.load().language_for(".py", "").name == "Python"
    assert languages.load(None, "pypy").language_for(".py", "").name == "PyPy"


def test_a_compiler_that_is_only_a_stub_grades_nothing(tmp_path):
    write_tree(tmp_path, {"own.toml": b"[java]\ntool = 'false'"})
    process, rows = grade(tmp_path, {"a.java": IN_JAVA}, "--languages", "own.toml")
    assert (
        process.returncode,
        b"was not graded: `false" in process.stderr,
        rows["a.java"]["points"],
    ) == (1, True, None)


@pytest.mark.parametrize(("ending", "code"), [("exit(3)", 3), ("1 / 0", 1), ("exit()", 0)])
def test_python_on_its_own_stack_recurses_deeply_and_keeps_its_exit_code(tmp_path, ending, code):
    """Python is started in this way on macOS."""
    deep = "import functools, sys\nsys.setrecursionlimit(10**6)\n"
    deep += "down = functools.cache(lambda n: n and down(n - 1))\nprint(down(10**5))\n"
    (tmp_path / "a.py").write_text(deep + ending)
    start = Path(build.__file__).with_name("extras") / "start.py"
    process = subprocess.run(
        [sys.executable, "-ISXown_stack", start, tmp_path / "a.py", "--"],
        capture_output=True,
        check=False,
    )
    assert (process.returncode, process.stdout) == (code, b"0\n")
    assert b"start.py" not in process.stderr


@pytest.mark.slow
def test_shared_headers_are_compiled_once_and_only_where_they_come_first():
    start = b"// mine\n#include <iostream>\n#include <cassert>\n#include <iostream>\n"
    codes = [start + b"int main() { std::cout << %d; }" % number for number in range(4)]
    codes.append(b"#define NDEBUG\n" + start + b"int main() { assert(0); std::cout << 4; }")
    sources = [Source.single_file("a.cpp", code) for code in codes]
    without_cassert = Source.single_file("a.cpp", b"#include <cstdio>\nint main() { assert(1); }")
    with closing(Pool(proved_sandbox())) as pool:
        task = make_built_in_task(SCORED, pool.folder)
        pool.builder.expect([*sources, without_cassert])
        for number, source in enumerate(sources):
            assert pool.run(pool.program(source, task), task.limits)[1] == b"%d" % number
        with pytest.raises(build.CompileError, match="assert"):
            pool.program(without_cassert, task)
        assert len(list(pool.folder.rglob("*.gch"))) == 1


MAIN = "public static void main(String[] words) {}"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"class Brute {{ {MAIN} }} class Ann {{ {MAIN} }}", ("", ["Ann"])),
        (f"class Brute {{ {MAIN} }} public final class B {{ {MAIN} }}", ("B", ["B"])),
        (
            f'/* public class Old {{ */ class C {{ String s = "}} class D"; {MAIN} }}',
            ("", ["C"]),
        ),
        (f"package a.b; class C {{ public static class D {{ {MAIN} }} }}", ("", ["a.b.C$D"])),
        (
            '@A({1}) public @B class C { static void main(@S({"x"}) final String[] a) {} }',
            ("C", ["C"]),
        ),
        ("class C { void main(int n) { Object o = C.class; } }", ("", [])),
    ],
)
def test_the_java_class_that_runs(text, names):
    assert java.names_in(text, "Ann") == names


@needs("javac")
def test_java_does_not_guess_between_two_mains(tmp_path):
    code = IN_JAVA.replace(b"public class", b"class") + f"class Fast {{ {MAIN} }}".encode()
    row = grade(tmp_path, {"ann.java": code})[1]["ann.java"]
    assert row["verdict"] == "compile_error"
    assert "school.Rooms and school.Fast each have a main method" in row["detail"]
