"""Which language a file is in and which program it is part of, with no compiler run."""

from pathlib import PurePosixPath

import pytest

from answerkey_tools.hand_ins.submissions import find_submissions
from answerkey_tools.judge import go, languages
from tests.judge.grading import IN_C, IN_JAVA, RIGHT
from tests.support.zips import write_tree


def programs_in(tmp_path, files):
    sources = find_submissions([write_tree(tmp_path / "class", files)], languages.load())[0]
    return {source.name: source for source in sources}


@pytest.mark.parametrize(
    ("name", "code", "family"),
    [
        (".py", b"x", "python"),
        (".CPP", b"x", "c"),
        (".java.txt", b"x", "java"),
        ("SOL.C", IN_C, "c"),
        ("a.txt", b"using System;\nclass A { static void Main() {} }", "csharp"),
        ("a.txt", b"var a = Console.ReadLine();", "csharp"),
        ("a.txt", b'package main\nimport "fmt"\nfunc main() { print(1) }', "go"),
        ("a.txt", b"import java.util.*\nfun main() { print(1) }", "kotlin"),
        ("a.txt", b"import fs from 'fs'\nfs.readFileSync(0)", "javascript"),
        ("a.txt", b"##\nvar a := ReadInteger;\nprint(a)", "pascal"),
        ("a.txt", b"from sys import stdin\nreadline = stdin.readline\nprint(readline())", "python"),
    ],
)
def test_the_language_of_a_file(tmp_path, name, code, family):
    [source] = programs_in(tmp_path, {f"ann/{name}": code}).values()
    assert source.language.family == family


def test_what_an_ide_adds_is_no_program(tmp_path):
    files = {
        "ann/src/Main.java": IN_JAVA,
        "ann/src/module-info.java": b"module ann {}",
        "ann/src/school/package-info.java": b"package school;",
        "bob/App.csproj": b"<Project />",
        "bob/Program.cs": b"Console.WriteLine(1);",
        "bob/obj/Debug/Generated.cs": b"class Generated {}",
        "bob/Properties/AssemblyInfo.cs": b'[assembly: AssemblyTitle("a; b")]',
        "cat/a_test.go": b"func main() {}",
        "cat/b_test.go": b"func TestB() {}",
        "dan/bin/a.py": RIGHT,
        "dan/._.py": b"\0",
        "dan/.c/a.py": RIGHT,
    }
    programs = programs_in(tmp_path, files)
    assert [*programs] == ["ann/src/Main.java", "bob/Program.cs", "cat/a_test.go", "dan/bin/a.py"]
    assert not any(source.parts for source in programs.values())


def test_nobody_borrows_a_function_from_a_classmate(tmp_path):
    files = {"bob.go": b"func solve() {}", "eve.go": b"func main() { solve() }"}
    files["ann.go"] = b"func main() {}"  # a folder with one program would be a project
    assert programs_in(tmp_path, files)["eve.go"].parts == ()


@pytest.mark.parametrize(
    ("text", "has_main"),
    [
        ("using System;\nusing var input = Console.In;", True),
        ("static int F() => 1;\nclass A {}", True),
        ("class A { static async Task Main() {} }", True),
        ("// void Main()\n#nullable enable\nusing L = long;\n[A] public static class B {}", False),
        ("global using System.Text;", False),
        ("namespace A;\nrecord B(int C);", False),
    ],
)
def test_a_csharp_program_is_told_from_a_part(text, has_main):
    assert languages.load().by_key["csharp"].has_main(text) is has_main


def test_only_a_go_programs_own_imports_are_redirected():
    text = 'import (\n\t"container/heap"\n\th "my/lib/heap" // own\n)\nvar a = f(\n"my/heap")'
    rewritten = go.with_relative_imports(text, PurePosixPath("cmd"), [PurePosixPath("lib/heap")])
    assert rewritten == text.replace("my/lib", "./../lib")


@pytest.mark.parametrize(
    ("files", "tool"),
    [
        (["dotnet", "mcs", "sdk/9/Roslyn/bincore/csc.dll"], "dotnet"),
        (["dotnet", "mcs"], "mcs"),
        ([], "dotnet"),
    ],
)
def test_csharp_takes_mono_only_without_the_sdk(tmp_path, monkeypatch, files, tool):
    names = [*files, "packs/Microsoft.NETCore.App.Ref/9/ref/net9/System.dll"]
    write_tree(tmp_path, dict.fromkeys([*names, "own.toml"], b""))
    for name in names:
        (tmp_path / name).chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    table = languages.load(tmp_path / "own.toml")
    assert (table.language_for(".cs", "").tool, table.named("C#").tool) == (tool, tool)
