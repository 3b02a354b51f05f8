import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from answerkey import problems
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.runner import Runner
from answerkey_tools.main import main
from tests.gradebook.echoing import TINY
from tests.support.zips import write_tree


@pytest.fixture
def gradebook(tmp_path, monkeypatch, capfd):
    """Writes the files, and runs the command on `class`, or on the hand-ins that `words` name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(problems, "load", TINY.get)
    runs, real = [], Runner.run

    def counted(runner, program, *given):
        if program.policy.folder.name != "probe":
            runs.append(program)
        return real(runner, program, *given)

    monkeypatch.setattr(Runner, "run", counted)
    monkeypatch.setattr(Pool, "cores_each", 1)  # runs that are made ahead would upset the count

    def run(files, *words):
        write_tree(tmp_path, files)
        runs.clear()
        words = words if words and not words[0].startswith("-") else ("class", *words)
        monkeypatch.setattr(
            sys, "argv", ["", "gradebook", "--problem", "rate-limiter", "--out", "out", *words]
        )
        code, said = main(), capfd.readouterr()
        assert "Traceback" not in said.err, said.err
        book = Path("out/gradebook.json")
        students = json.loads(book.read_bytes())["students"] if code < 2 and book.exists() else []
        return SimpleNamespace(
            code=code,
            said=said.out + said.err,
            runs=len(runs),
            students=students,
            totals={one["name"]: one["total"] for one in students},
            attention={one["name"]: " ".join(one["attention"]) for one in students},
            pages={one["name"]: Path("out", one["feedback"]).read_text() for one in students},
        )

    return run
