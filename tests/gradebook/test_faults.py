"""No mark comes from the machine, or from a program that reaches past its own run."""

import json
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from answerkey_tools.judge.build import Builder
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.toolchain import PYTHON_HOME
from tests.gradebook.echoing import DOUBLES, RIGHT, SHORT

IN_C = b"""#include <stdio.h>
int main() { int t, n, a; scanf("%d", &t); while (t--) { scanf("%d", &n);
    while (n--) { scanf("%d", &a); printf("%d ", a); } } }"""


@pytest.fixture
def compiler(tmp_path):
    """Returns the options for a gcc that has no headers, and a function that mends it."""
    tool = tmp_path / "tools/bin/cc"
    tool.parent.mkdir(parents=True)
    (tmp_path / "own.toml").write_text(f"[c]\ntool = '{tool}'")

    def write(flags=""):
        tool.write_text(f'#!/bin/sh\nexec gcc {flags} "$@"')
        tool.chmod(0o755)

    write("-nostdinc")
    return ["--languages", str(tmp_path / "own.toml"), "--layout", "plain"], write


def test_a_broken_compiler_gives_no_mark_and_is_forgotten_once_mended(gradebook, compiler):
    options, mend = compiler
    files = {"class/ann.c": IN_C, "class/bob/a.c": IN_C, "class/bob/b.py": SHORT}
    result = gradebook(files | {"class/eve/a.c": IN_C, "class/eve/b.py": RIGHT}, *options)
    assert (result.code, result.totals) == (1, {"ann": None, "bob": None, "eve": 100})
    assert "Marks still unknown: 2." in result.output
    for name in ("ann", "bob"):
        assert "right C program does not compile on this machine" in result.attention[name]
        assert "nothing for you to do" in result.pages[name]
        assert not any(word in result.pages[name] for word in ("Hand in", "not compile", " of 100"))
    mend()
    result = gradebook({}, *options)
    assert (result.code, result.totals) == (0, {"ann": 100, "bob": 100, "eve": 100})


def test_a_compiler_that_is_mended_during_the_run(gradebook, compiler, monkeypatch):
    def forget(builder, source, real=Builder.forget):
        mend()
        real(builder, source)

    options, mend = compiler
    monkeypatch.setattr(Builder, "forget", forget)
    assert gradebook({"class/ann.c": IN_C}, *options).totals == {"ann": 100}


def test_an_interpreter_that_breaks_during_the_run(gradebook, tmp_path, monkeypatch):
    def judge(pool, *args, real=Pool.judge, **options):
        result = real(pool, *args, **options)
        tool.write_text("#!/bin/sh\nexit 1")
        return result

    tool = tmp_path / "loose"
    tool.write_text(f'#!/bin/sh\nexec {Path(sys.executable).resolve()} "$@"')
    tool.chmod(0o755)
    (tmp_path / "own.toml").write_text(f"[python]\ntool = '{tool}'\nreads = ['{PYTHON_HOME}']")
    options = "--languages", str(tmp_path / "own.toml"), "--allow-zeros"
    nosy = f"open('{tmp_path}/own.toml')\n".encode() + RIGHT  # the tool's neighbours stay closed
    assert gradebook({"class/bob.py": nosy}, *options).totals == {"bob": 0}
    monkeypatch.setattr(Pool, "judge", judge)
    assert gradebook({"class/ann.py": RIGHT}, *options).totals == {"ann": None, "bob": 0}


def test_no_total_lacks_a_problem_that_the_machine_failed(gradebook, compiler):
    files = {"class/ann/a.c": IN_C, "class/ann/b.py": DOUBLES, "class/bob/b.py": DOUBLES}
    result = gradebook(files, "--problem", "mexanization", *compiler[0])
    assert (result.code, result.totals) == (1, {"ann": None, "bob": 100})
    assert result.students[0]["problems"]["mexanization"]["points"] == 100


def test_a_full_disk_fails_no_student(gradebook, monkeypatch):
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
        result = gradebook({"class/ann.py": b"input("})
    assert (result.code, result.totals, "No space left" in result.output) == (
        1,
        {"ann": None},
        True,
    )
    assert gradebook({}, "--allow-zeros").totals == {"ann": 0}


def test_a_hand_in_reaches_neither_the_answers_nor_a_classmate_nor_the_cache(gradebook):
    state = Path("out/.answerkey-gradebook").resolve()
    tries = {
        "answers": f"print(open('{state}/tests/rate-limiter/0.ans').read())",
        "classmate": f"print(open({str(Path('class/ann.py').resolve())!r}).read())",
        "cache": f"open('{state}/written', 'a').write('!')",
    }
    files = {f"class/{name}.py": code.encode() for name, code in tries.items()}
    result = gradebook(files | {"class/ann.py": RIGHT})
    assert result.totals == {"ann": 100, **dict.fromkeys(tries, 0)}
    assert all("PermissionError" in result.pages[name] for name in tries)


def test_a_run_with_no_sandbox_says_so_and_leaves_nothing_that_is_trusted(gradebook):
    result = gradebook({"class/ann.py": b"print(0)"}, "--allow-zeros")
    [outcome] = Path("out").rglob("outcomes/*")
    assert "no sandbox" not in result.output + Path("out/index.html").read_text()
    result = gradebook({}, "--no-sandbox", "--allow-zeros")
    assert ("no sandbox" in result.output, "no sandbox" in Path("out/index.html").read_text()) == (
        (True, True)
    )
    assert json.loads(Path("out/gradebook.json").read_bytes())["sandbox"] == "none"
    # With no sandbox, a program could do this.
    outcome.write_text(outcome.read_text().replace("wrong_answer", "accepted"))
    assert gradebook({}, "--allow-zeros").totals == {"ann": 0}
