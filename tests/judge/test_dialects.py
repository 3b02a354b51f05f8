"""A program that its ending's compiler refuses may be right in a dialect, or in another version."""

import subprocess

import pytest

from tests.judge.compilers import assert_verdicts
from tests.judge.grading import IN_C, IN_JAVA, RIGHT, needs
from tests.support.zips import write_tree

pytestmark = pytest.mark.slow

CPP = b"""#include <iostream>
%b
using namespace std;
%b
int main() { int a; cin >> a >> a >> a; cout << %b; }"""


@needs("g++")
def test_c_and_cpp_under_any_name(tmp_path):
    accepted = {
        "c": {"SOL.C": IN_C.replace(b"int a;", b"int a, new, class;")},
        "cpp": {"SOL.C": CPP % (b"", b"", b"a")},
        "hardly cpp": {"a.c": IN_C.replace(b"int a;", b"int &a = *new int;")},
        "no name": {".cpp": IN_C},
        "two files": {
            "main.c": CPP % (b'#include "same.h"', b"", b"same(a)"),
            "same.h": b"int same(int);",
            "same.cpp": b"int same(int a) { return a; }",
        },
    }
    failed = {
        "c typo": ({"a.c": IN_C.replace(b"&a", b"&b")}, "compile_error", "undeclared"),
        "cpp typo": ({"a.c": CPP % (b"", b"", b"b")}, "compile_error", "was not declared"),
    }
    assert_verdicts(tmp_path, accepted, failed)


@needs("g++")
def test_cpp_is_the_newest_standard_and_older_programs_keep_their_names(tmp_path):
    command = ["g++", "-std=gnu++23", "-E", "-include", "expected", "-xc++", "/dev/null"]
    if subprocess.run(command, capture_output=True, check=False).returncode:
        pytest.skip("this compiler has no C++23")
    accepted = {
        "new": {"a.cpp": CPP % (b"", b"", b'a * string("ab").contains("b")')},
        "old": {"a.cpp": CPP % (b"#include <expected>", b"int expected;", b"a + expected")},
    }
    assert_verdicts(tmp_path, accepted, {})


@needs("rustc")
@needs("javac")
def test_online_judge_and_eclipse(tmp_path):
    rust = b"""#[cfg(ONLINE_JUDGE)] fn main() {
        env!("ONLINE_JUDGE"); std::env::var("ONLINE_JUDGE").unwrap();
        println!("{}", std::io::stdin().lines().nth(2).unwrap().unwrap()); }"""
    accepted = {
        "rust": {"a.rs": rust},
        "python": {".py": b"import os; os.environ['ONLINE_JUDGE']\n" + RIGHT},
        "eclipse": {"src/Main.java": IN_JAVA, "src/module-info.java": b"module proj {}"},
    }
    assert_verdicts(tmp_path, accepted, {})


PASCAL = b"var a: integer; %b\nbegin readln; readln; readln(a); %b end."
OWN_PRINT = b"procedure Print(a: integer); begin writeln(a) end; { for var i := 1 }"
IN_PASCALABC = {
    "variables": PASCAL % (b"", b"var b := a; writeln(b)"),
    "typed variables": PASCAL % (b"", b"var b: integer; writeln(a)"),
    "names": PASCAL % (b"", b"Println(a)"),
}
FREE_PASCAL = {"free": {"a.pas": PASCAL % (OWN_PRINT, b"Print(a)")}}
TYPOS = {
    "typo": ({"a.pas": PASCAL % (OWN_PRINT, b"Print(b)")}, "compile_error", "not found"),
    "semicolon": ({"a.pas": PASCAL % (b"", b"a := 1 write('->')")}, "compile_error", "Syntax"),
}


@needs("fpc")
def test_pascalabc_without_its_compiler_is_named(tmp_path):
    write_tree(tmp_path, {"own.toml": b"[pascalabc]\ntool = 'none.exe'"})
    cause = "it is PascalABC.NET, and none.exe is not installed"
    failed = {
        student: ({"a.pas": code}, "not_graded", cause) for student, code in IN_PASCALABC.items()
    }
    assert_verdicts(tmp_path, FREE_PASCAL, TYPOS | failed, "--languages", "own.toml")


# This stand-in takes the real compiler's arguments. The program that it "builds" prints the last
# of three numbers, or the sum of two.
STAND_IN = b"""using System; using System.IO; using System.Linq;
class StandIn { static int Main(string[] words) {
    if (words.Length == 0) {
        var all = Console.In.ReadToEnd().Split().Where(w => w != "").Select(int.Parse).ToArray();
        Console.WriteLine(all.Length == 2 ? all.Sum() : all.Last());
        return 0;
    }
    var text = File.ReadAllText(words[0]);
    if (text.Contains("Print(b)") || text.Contains("1 write")) {
        Console.WriteLine("[1,1] solution.pas: refused");
        return 1;
    }
    var own = File.ReadAllBytes(typeof(StandIn).Assembly.Location);
    File.WriteAllBytes(words[1] + "/solution.exe", own);
    return 0;
} }"""


@needs("fpc")
@needs("mcs")
def test_pascalabc_gets_its_own_compiler(tmp_path):
    entry = f"[pascalabc]\ntool = 'stand_in.exe'\nplaces = ['{tmp_path}/abc']"
    write_tree(tmp_path, {"abc/stand_in.cs": STAND_IN, "own.toml": entry.encode()})
    subprocess.run(["mcs", tmp_path / "abc/stand_in.cs"], check=True)
    accepted = {student: {"a.pas": code} for student, code in IN_PASCALABC.items()}
    refused = {"own typo": ({"a.pas": b"begin Print(b) end."}, "compile_error", "refused")}
    assert_verdicts(tmp_path, accepted | FREE_PASCAL, TYPOS | refused, "--languages", "own.toml")
