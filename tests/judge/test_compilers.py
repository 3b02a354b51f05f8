"""C#, Go, Kotlin and JavaScript, as students hand them in, run for real."""

import json
import sys
from contextlib import closing

import pytest

from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.probe import proved_sandbox
from answerkey_tools.judge.source import Source
from tests.judge.compilers import CONDA, NEW, OLD, assert_verdicts, needs_in
from tests.judge.grading import TESTS, needs
from tests.support.command import NO_HURRY, answerkey
from tests.support.zips import write_tree

pytestmark = pytest.mark.slow

SMALL = "--memory-limit", "64"


def output_of(name, code):
    with closing(Pool(proved_sandbox(), cores=1)) as pool:
        return pool.run(pool.builder.program(Source.single_file(name, code), 256), Limits())[1]


CSHARP = b"""using System;
class Program { static void Main() {
    Console.ReadLine(); Console.ReadLine(); var a = Console.ReadLine(); %b } }"""
TOP_LEVEL = b"""// class Old {}
Console.ReadLine(); Console.ReadLine();
List<string> lines = [Console.ReadLine()!];
Console.WriteLine(lines[^1]);"""
IN_CSHARP = {
    "text": {"a.txt": CSHARP % b"Console.WriteLine(a); Console.ReadKey(true);"},
    "deep": {
        "A.CS": CSHARP
        % b"""Console.OutputEncoding = System.Text.Encoding.UTF8;
        Func<int, int> down = null; down = n => n == 0 ? 0 : 1 + down(n - 1);
        #if ONLINE_JUDGE
        Console.WriteLine(System.Numerics.BigInteger.Parse(a) + down(300000) - 300000);
        #endif
        """
    },
    "project": {
        "App/App.csproj": b"<Project />",
        "App/Program.cs": b"using Rooms;\n" + CSHARP % b"Console.WriteLine(new Task().Of(a));",
        "App/Models/Types.cs": b"namespace Rooms { class Task { "
        b"public string Of(string a) { return a.Same(); } } }",
        "App/Helpers.cs": b"static class H { public static string Same(this string a) => a; }",
        "App/Properties/AssemblyInfo.cs": b'[assembly: System.Reflection.AssemblyTitle("a")]',
        "App/obj/Debug/TemporaryGeneratedFile_036C.cs": b"",
        "App/bin/Debug/App": b"\x7fELF",
    },
}
NOT_IN_CSHARP = {
    "typo": ({"a.cs": CSHARP % b"Console.WriteLine(a)"}, "compile_error", "error CS"),
    "wrong": ({"a.cs": CSHARP % b"Console.WriteLine(5);"}, "wrong_answer", ""),
    "throws": ({"a.cs": CSHARP % b"int.Parse(a + '!');"}, "crash", "FormatException"),
    "opens": ({"a.cs": CSHARP % b'System.IO.File.ReadAllText("a.in");'}, "crash", "file `a.in`"),
}


@needs_in(NEW, "dotnet")
def test_csharp_with_the_sdk(tmp_path):
    garbage = b"""var kept = new long[5000000]; Array.Fill(kept, 1);
        for (int i = 0; i < 2000; i++) Array.Fill(new long[100000], 1);
        Console.WriteLine(long.Parse(a) * kept[1]);"""
    accepted = {"new": {"a.cs": TOP_LEVEL}, "garbage": {"a.cs": CSHARP % garbage}}
    greedy = {
        "greedy": ({"a.cs": CSHARP % b"Array.Fill(new long[1 << 25], 1);"}, "memory_limit", "")
    }
    assert_verdicts(tmp_path, IN_CSHARP | accepted, NOT_IN_CSHARP | greedy, *SMALL, env=NEW)


@needs_in(OLD, "mcs")
def test_csharp_with_mono(tmp_path):
    newer = {
        "top level": TOP_LEVEL,
        "implicit usings": CSHARP.removeprefix(b"using System;") % b"",
        "local function": CSHARP % b"int F(int n) { return n; }",
        "index": CSHARP % b"Console.WriteLine(a[^1]);",
    }
    failed = {
        student: ({"a.cs": code}, "not_graded", "newer C#") for student, code in newer.items()
    }
    assert_verdicts(
        tmp_path, IN_CSHARP, NOT_IN_CSHARP | failed, *SMALL, "--prefer", "mono", env=OLD
    )


@pytest.mark.skipif(sys.platform != "linux", reason="these calls are Linux's")
def test_the_scheduling_that_they_ask_for_is_not_carried_out():
    code = b"""from os import *
before = sched_getaffinity(0), sched_getscheduler(0)
sched_setaffinity(0, [min(before[0])]); sched_setscheduler(0, SCHED_IDLE, sched_param(0))
print(before == (sched_getaffinity(0), sched_getscheduler(0)))"""
    assert output_of("a.py", code) == b"True\n"


GO = b"""package main
import (
    "fmt"
    %b
)
func main() { var a int; fmt.Scan(&a, &a, &a); %b }"""
IN_GO = {
    "online": {"onlinetext.html": b"<pre>%b</pre>" % (GO % (b"", b"fmt.Println(a)"))},
    "deep": {
        "my_test.go": GO % (b'"math/bits"', b"fmt.Println(a + down(200000) - 200000)")
        + b"\nfunc down(n int) int { if n == 0 { return bits.Len(0) }; return 1 + down(n-1) }"
    },
    "module": {
        "go.mod": b"module example.org/rooms\n",
        "main.go": GO % (b'"example.org/rooms/lib/heap"', b"show(heap.Same(a))"),
        "output.go": b'package main\nimport _ "container/heap"\nimport "fmt"\n'
        b"func show(a int) { fmt.Println(a) }",
        "main_test.go": b'package main\nimport "testing"\nfunc TestShow(t *testing.T) {}',
        "lib/heap/same.go": b"package heap\nfunc Same(a int) int { return a }",
    },
}
NOT_IN_GO = {
    "typo": ({"a.go": GO % (b"", b"fmt.Println(b)")}, "compile_error", "undefined: b"),
    "opens": (
        {"a.go": GO % (b'"os"', b'_, e := os.Open("a.in"); panic(e)')},
        "crash",
        "panic: open a.in: no such file or directory. It opens",
    ),
}
# Since Go 1.22, each turn of a loop has its own variable.
NEW_GO = GO % (
    b"",
    b"var p *int; for i := 0; i < 1; i++ { p = &i }; for range 1 { fmt.Println(max(a + *p, 0)) }",
)


@needs_in(NEW, "go")
def test_go(tmp_path):
    new = {"new": {"a.go": NEW_GO}} if CONDA.exists() else {}
    assert_verdicts(tmp_path, IN_GO | new, NOT_IN_GO, *SMALL, env=NEW)


@needs("/usr/lib/go-1.19/bin/go")
def test_a_named_file_brings_the_one_that_declares_what_it_uses(tmp_path):
    files = {
        "a.go": GO % (b"", b"fmt.Println(same(a))"),
        "b.go": b"package main\nfunc same(a int) int { return a }",
    }
    write_tree(tmp_path, {"set/1.in": TESTS["1.in"], **files})
    process = answerkey(
        "grade",
        "coffee-break",
        "a.go",
        "--tests",
        "set",
        "--json",
        *NO_HURRY,
        cwd=tmp_path,
        env=OLD,
    )
    assert [row["verdict"] for row in json.loads(process.stdout)["submissions"]] == ["accepted"]


@needs("/usr/lib/go-1.19/bin/go")
def test_an_old_go(tmp_path):
    newer = {"new": ({"a.go": NEW_GO}, "not_graded", "newer Go")}
    assert_verdicts(tmp_path, IN_GO, NOT_IN_GO | newer, *SMALL, env=OLD)


KOTLIN = {
    "src/1 задача (2).kt": b"""package school.rooms
        fun down(n: Int): Int = if (n == 0) 0 else 1 + down(n - 1)
        fun main() { if (System.getProperty("ONLINE_JUDGE") != null)
            println(room() + down(200000) - 200000) }""",
    "src/Input.kt": b"package school.rooms\nfun room() = List(3) { readLine()!! }[2].toInt()",
    "build.gradle.kts": b"plugins {}",
    "gradlew": b"#!/bin/sh\n",
}
NEW_KOTLIN = {"a.txt": b"fun main() { readln(); readln(); println(readln()) }"}


IN_AN_OBJECT = {
    "a.kt": b"""class Room(val at: String)
object Main { @JvmStatic
    fun main(args: Array<String>) = println(Room(List(3) { readLine()!! }[2]).at) }"""
}


@needs_in(NEW, "kotlinc")
def test_kotlin(tmp_path):
    wrong = {"wrong": ({"a.txt": b"fun main() = println(5)"}, "wrong_answer", "")}
    assert_verdicts(tmp_path, {"project": KOTLIN, "object": IN_AN_OBJECT}, wrong, *SMALL, env=NEW)


@needs("/usr/share/kotlin/kotlinc/bin/kotlinc")
def test_an_old_kotlin(tmp_path):
    plain = {"a.kt": b"fun main() { readLine(); readLine(); println(readLine()) }"}
    failed = {"new": (NEW_KOTLIN, "not_graded", "newer Kotlin")}
    assert_verdicts(tmp_path, {"plain": plain}, failed, *SMALL, env=OLD)


ROOM = b"require('fs').readFileSync('/dev/stdin', 'utf8').split('\\n')[2]"
BY_LINES = b"""import { createInterface } from "node:readline";
import { AT } from "./lib/the-room.%b";
const lines = [];
for await (const line of createInterface({ input: process.stdin })) lines.push(line);
console.log(lines[AT]);"""


@needs_in(NEW, "node")
def test_javascript(tmp_path):
    accepted = {
        "text": {"a.txt": b"if (process.env.ONLINE_JUDGE) console.log(%b)" % ROOM},
        "deep": {
            "a.cjs": b"down = n => n && 1 + down(n - 1); console.log(%b - 2e5 + down(2e5))" % ROOM
        },
        "codeforces": {"a.js": b"readline(); readline(); print(readline())"},
        "required": {
            "main.js": b"if (require.main === module) require('./Show')(%b)" % ROOM,
            "show.js": b"module.exports = console.log",
            "package.json": b"{}",
            "node_modules/a/index.js": b"process.stdin",
        },
        "mjs": {"a.mjs": BY_LINES % b"mjs", "lib/the-room.mjs": b"export const AT = 2"},
        "imports": {"a.js": BY_LINES % b"js", "lib/the-room.js": b"export const AT = 2"},
    }
    failed = {
        "typo": ({"a.js": b"console.log(%b" % ROOM}, "compile_error", "SyntaxError"),
        "throws": ({"a.js": b"null.length"}, "crash", "TypeError"),
        "opens": ({"a.js": b"require('fs').readFileSync('a.in')"}, "crash", "file `a.in`"),
        "needs": ({"a.js": b"require('lodash')"}, "crash", "module `lodash`"),
        "greedy": ({"a.js": b"for (a = []; ; ) a.push([a.length])"}, "memory_limit", ""),
        "newer": (
            {"a.js": b"delete Array.prototype.toSorted; [].toSorted()"},
            "not_graded",
            "newer",
        ),
    }
    assert_verdicts(tmp_path, accepted, failed, *SMALL, env=NEW)


@needs("node")
def test_javascript_keeps_a_long_output_when_it_exits():
    assert len(output_of("a.js", b"console.log('1'.repeat(1e7)); process.exit()")) == 10**7 + 1
