"""Follows the guide to adding a problem, and asks each operation of the result on each way in."""

import json
import re
import runpy
import shutil
import sys
from pathlib import Path

import pytest

from answerkey import problems
from tests.support.command import COMMAND, NO_HURRY, answerkey
from tests.support.echo import SOLUTION
from tests.support.files import ROOT
from tests.support.lambdas import CONTEXT, Reply, api_event
from tests.support.zips import read_tree, unzipped, write_tree, zipped

NAME, GIVEN, ANSWER = "running-maximum", "1\n3\n2 7 1\n", "2 7 7\n"


@pytest.fixture
def handler(tmp_path, monkeypatch):
    guide = (ROOT / "docs/reference/adding-a-problem.md").read_text()
    package = shutil.copytree(Path(problems.__file__).parents[1], tmp_path / "shared/answerkey")
    blocks = re.findall(r"```python\n# (\S+)\n(.*?)```", guide, re.DOTALL)
    write_tree(tmp_path, {path: code.encode() for path, code in blocks})
    monkeypatch.setattr(problems, "__path__", [str(package / "problems")])
    monkeypatch.setenv("PYTHONPATH", str(package.parent), prepend=":")
    monkeypatch.chdir(write_tree(tmp_path / "work", {"1.in": GIVEN.encode(), "mine": b"2 7 1"}))
    yield runpy.run_path(tmp_path / "functions/running_maximum/app.py")["handler"]
    problems.load.cache_clear()
    del sys.modules["answerkey.problems.running_maximum"]


@pytest.mark.parametrize(
    ("operation", "fields", "words", "expected"),
    [
        ("validate", {}, [], {"valid": True}),
        ("check", {"output": "2 7 1"}, ["mine"], {"verdict": "wrong_answer", "expected": "7"}),
        ("explain", {"at": 3}, ["--at", "3"], {"answer": "7", "position": 2}),
    ],
)
def test_the_documents_agree(handler, operation, fields, words, expected):
    fields = {"input": GIVEN, **fields}
    direct = handler({"operation": operation, **fields}, CONTEXT)
    query = {"at": str(fields.pop("at"))} if "at" in fields else None
    headers = {"Content-Type": "application/json"}
    event = api_event("POST", f"/{NAME}/{operation}", json.dumps(fields).encode(), headers, query)
    reply = Reply.of(handler(event, CONTEXT))
    command = answerkey(operation, NAME, "-", *words, "--json", given=GIVEN.encode())
    assert (reply.status, reply.json(), json.loads(command.stdout)) == (200, direct, direct)
    assert expected.items() <= direct.items()


def test_solving_on_every_way_in(handler, cloud):
    assert handler({"input": GIVEN}, CONTEXT) == {"output": ANSWER}
    assert handler(api_event("POST", f"/{NAME}/solve", GIVEN.encode()), CONTEXT)["body"] == ANSWER
    assert Reply.of(handler(api_event("GET", f"/{NAME}"), CONTEXT)).json()["problem"] == NAME
    cloud.put(f"{NAME}/a", GIVEN)
    cloud.put(f"{NAME}/a.zip", zipped({"1.in": GIVEN}))
    cloud.drain()
    answerkey("batch", NAME, ".", "--out", "out")
    answers = {
        answerkey("solve", NAME, "1.in").stdout,
        read_tree(Path("out"))["1.out"],
        cloud.results()[f"{NAME}/a.out"],
        unzipped(cloud.results()[f"{NAME}/a.zip.out.zip"])["1.out"],
    }
    assert answers == {ANSWER.encode()}


def test_the_guides_way_to_refuse_a_value(handler, tmp_path):
    record = tmp_path / "shared/answerkey/problems/running_maximum/__init__.py"
    start = "    answers = "
    refusal = "    if given.values[0] == 9:\n        raise given.refusal(0, 'no nines')\n"
    record.write_text(record.read_text().replace(start, refusal + start, 1))
    done = answerkey("solve", NAME, given=b"1\n1\n9\n")
    assert (done.returncode, done.stderr) == (1, b"answerkey: line 3, case 1: no nines\n")


def test_the_local_tools(handler):
    generated = answerkey("generate", NAME, "--seed", 1, "--shape", "many").stdout
    assert answerkey("validate", NAME, given=generated).returncode == 0
    stress = ["stress", NAME, *NO_HURRY]
    assert answerkey(*stress, "--rounds", 2, "--", *COMMAND, "solve", NAME).returncode == 0
    assert answerkey(*stress, "--", "tail", "-n+3").returncode == 1
    assert Path(f"stress-{NAME}-1.in").read_text() == "1\n2\n1 0\n"


@pytest.mark.parametrize(
    ("words", "code", "causes"),
    [
        (["statement"], 0, ["no statement", "add en.md", "no subtasks"]),
        (["statement", "--hints"], 2, ["no hints: add `## Hints` to en.md"]),
        (["statement", "--editorial"], 2, ["no editorial: add `## Editorial` to en.md"]),
        (["statement", "--language", "ru"], 2, ["no statement in `ru`: add ru.md"]),
        (["package", "--out", "p", "--scoring"], 2, ["no subtasks"]),
        (["package", "--out", "p"], 0, ["no statement", "no editorial", "no right C++ solution"]),
    ],
)
def test_a_part_that_is_left_out_is_named(handler, words, code, causes):
    done = answerkey(words[0], NAME, *words[1:])
    assert (done.returncode, [c for c in causes if c not in done.stderr.decode()]) == (code, [])


def test_the_guides_subtasks_and_prose(handler, tmp_path):
    guide = (ROOT / "docs/reference/adding-a-problem.md").read_text()
    folder = tmp_path / "shared/answerkey/problems/running_maximum"
    (folder / "en.md").write_text(re.search(r"```markdown\n(.*?)```", guide, re.DOTALL)[1])
    imports, fields = (
        "".join(re.findall(rf"^\+({start}.*\n)", guide, re.M)) for start in ("from", " ")
    )
    record = (folder / "__init__.py").read_text().removesuffix(")\n")
    (folder / "__init__.py").write_text(f"{imports}{record}{fields})\n")
    told = answerkey("statement", NAME, "--hints", "--editorial")
    assert (told.stderr, b"| 1       | 40     | n \xe2\x89\xa4 2 " in told.stdout) == (b"", True)
    Path("pairs.py").write_text(SOLUTION.format("print(*map(max, row, [0, *row]))"))
    graded = answerkey("grade", NAME, "pairs.py", "--json", *NO_HURRY)
    assert json.loads(graded.stdout)["submissions"][0]["points"] == 40
    assert answerkey("package", NAME, "--scoring", "--out", "p").returncode == 0


@pytest.mark.parametrize(
    ("field", "files", "words", "cause"),
    [
        ("plan=HERE.plan", {}, ["generate", "--tests"], "asks for plan.py, with `TESTS`"),
        ("plan=HERE.plan", {"plan.py": b""}, ["generate", "--tests"], "with `TESTS`"),
        ("subtasks=[]", {}, ["solve", "1.in"], "running-maximum: the subtasks' points sum to 0"),
        (
            "statements=HERE.statements()",
            {"en.md": b"# \xc0"},
            ["statement"],
            "en.md must be saved",
        ),
        (
            "statements=HERE.statements()",
            {"en.md": b"# T\n## Input\n## Output\n## Terms\n- b: x"},
            ["statement"],
            "en.md has the term `b`",
        ),
    ],
)
def test_a_faulty_part_is_named_in_one_line(handler, tmp_path, field, files, words, cause):
    folder = write_tree(tmp_path / "shared/answerkey/problems/running_maximum", files)
    record = (folder / "__init__.py").read_text().removesuffix(")\n")
    start = "from answerkey.problems.folder import Folder\nHERE = Folder(__name__)\n"
    (folder / "__init__.py").write_text(f"{start}{record}{field})\n")
    done = answerkey(words[0], NAME, *words[1:])
    assert (done.returncode, cause in done.stderr.decode()) == (2, True), done.stderr
