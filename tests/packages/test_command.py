"""What `package` writes and where, on problems with a short plan."""

import json
import os
import zipfile
from dataclasses import replace

import pytest

from answerkey import problems
from answerkey.operations.validate import validate
from answerkey.problems.plan import PlannedTest
from answerkey.problems.subtask import Subtask
from answerkey.text.format import Rule
from answerkey_tools.commands import package
from answerkey_tools.errors import CallError
from answerkey_tools.templates import to_latex
from tests.support.command import answerkey
from tests.support.echo import SCORED, SOLUTION

ECHO = replace(
    SCORED,
    format=problems.load("coffee-break").format,
    subtasks=[Subtask(100)],
    plan=lambda: [PlannedTest("one", "a <single> value", lambda _: ((), [[3]]))],
)


def write(out, form="kattis", against=None, problem=ECHO):
    return package.run(problem, out, form, against)


def held(out):
    if out.is_file():
        return {"": out.read_bytes()}
    return {
        str(path.relative_to(out)): path.is_file() and path.read_bytes() for path in out.rglob("*")
    }


@pytest.mark.slow
@pytest.mark.parametrize("form", ["kattis", "polygon"])
def test_the_bytes_are_the_same_every_time(form, tmp_path):
    for seed, zone in ("1", "UTC0"), ("2", "JST-9"):
        words = ["rate-limiter", "--format", form, "--out", tmp_path / f"{seed}.zip"]
        environment = {**os.environ, "PYTHONHASHSEED": seed, "TZ": zone}
        assert answerkey("package", *words, env=environment).returncode == 0
    assert held(tmp_path / "1.zip") == held(tmp_path / "2.zip")
    with zipfile.ZipFile(tmp_path / "1.zip") as archive:
        assert {entry.date_time for entry in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}


def test_a_zip_holds_what_the_folder_does(tmp_path):
    for out in ("p", "p.zip", "p.zip"):
        write(tmp_path / out)
    with zipfile.ZipFile(tmp_path / "p.zip") as archive:
        archive.extractall(tmp_path / "unpacked")
    assert held(tmp_path / "p") == held(tmp_path / "unpacked")


def test_an_earlier_package_is_replaced_and_added_files_stay(tmp_path):
    out, fresh = tmp_path / "p", tmp_path / "fresh"
    out.mkdir()
    write(out)
    (out / "notes.txt").write_text("mine")
    (out / "problem.html").unlink()
    write(out, "polygon")
    write(fresh, "polygon")
    assert held(out) == held(fresh) | {"notes.txt": b"mine"}


@pytest.mark.parametrize(
    ("is_package", "name", "cause"),
    [
        (False, "notes.txt", "not a package"),
        (False, "answerkey-package.json", "not a package"),
        (True, "problem.yaml", "`problem.yaml` in .* was changed"),
        (True, "problem.xml", "in the way"),
        (True, "tests", "in the way"),
    ],
)
def test_a_file_of_the_user_is_never_replaced(is_package, name, cause, tmp_path):
    if is_package:
        write(tmp_path)
    (tmp_path / name).write_text("mine")
    before = held(tmp_path)
    with pytest.raises(CallError, match=cause):
        write(tmp_path, "polygon")
    assert held(tmp_path) == before


@pytest.mark.parametrize("is_package", [False, True])
def test_a_zip_of_the_user_is_never_replaced(is_package, tmp_path):
    out = tmp_path / "p.zip"
    if is_package:
        write(out)
    with zipfile.ZipFile(out, "a") as archive:
        archive.writestr("notes.txt", "mine")
    before = held(out)
    done = answerkey("package", "rate-limiter", "--out", out)
    assert (done.returncode, held(out)) == (2, before)
    assert b"move it away" in done.stderr


@pytest.mark.slow
def test_against_says_what_happened_to_each_solution(tmp_path, capfd):
    stale = "print(*(rows[0] if len(row) == 1 else row))"  # right for any case alone
    bodies = {"a": stale, "b": stale, "c": "print(*row)", "d": "print(0)", "e": "("}
    (tmp_path / "class").mkdir()
    for name, body in bodies.items():
        (tmp_path / f"class/{name}.py").write_text(SOLUTION.format(body))
    assert write(tmp_path / "p", against=[tmp_path / "class"]) == 0
    said = capfd.readouterr().out.splitlines()
    assert said[0] == "a.py: passes the plan; wrong answer on the new against-1"
    assert said[1] == "b.py: passes the plan; wrong answer on the added against-1"
    assert said[2].startswith("c.py: passes the plan, and 20")
    assert said[3] == "d.py: wrong answer on the test sample-1"
    assert said[4].startswith("e.py: not compiled: SyntaxError")
    (added,) = tmp_path.glob("p/data/secret/*against*.in")
    assert added.read_text() in {"2\n1\n0\n1\n1\n", "2\n1\n1\n1\n0\n", "2\n2\n0 0\n1\n0\n"}
    assert validate(ECHO, added.read_bytes()).valid
    assert "a.py" in added.with_suffix(".desc").read_text()
    assert not list(tmp_path.glob("p/**/*.py"))


def test_a_problem_without_a_statement_or_solutions_says_so(tmp_path, capfd):
    assert write(tmp_path, "polygon") == 0
    said = capfd.readouterr().err
    assert "echo has no statement" in said
    assert "echo has no right C++ solution" in said
    written = json.loads((tmp_path / "statements/english/problem-properties.json").read_text())
    assert written["legend"] == to_latex(ECHO.summary)


def test_a_rule_that_the_validator_would_miss_is_refused(tmp_path):
    form = replace(ECHO.format, rules=(Rule(name="order", text="sorted", fix=sorted),))
    with pytest.raises(CallError, match="`order` cannot go into the validator"):
        write(tmp_path, problem=replace(ECHO, format=form))


@pytest.mark.parametrize("form", ["kattis", "polygon"])
def test_the_editorial_is_apart_from_the_statement_in_the_language_asked_for(form, tmp_path):
    problem = replace(ECHO, statements=problems.load("coffee-break").statements)
    package.run(problem, tmp_path, form, None, language="ru")
    texts = {name: data.decode() for name, data in held(tmp_path).items() if data}
    assert not any("corridor" in text for text in texts.values())
    places = {
        "kattis": {"solution/solution.ru.tex"},
        "polygon": {
            "statements/russian/tutorial.tex",
            "statements/russian/problem-properties.json",
            "statement-sections/russian/tutorial.tex",
        },
    }
    secrets = ("дырк", json.dumps("дырк").strip('"'))
    assert {name for name in texts if any(word in texts[name] for word in secrets)} == places[form]
