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
    runs = []
    real_run = Runner.run

    def counting_run(runner, program, *args):
        if program.policy.folder.name != "probe":
            runs.append(program)
        return real_run(runner, program, *args)

    monkeypatch.setattr(Runner, "run", counting_run)
    monkeypatch.setattr(Pool, "cores_each", 1)  # Runs that start ahead would upset the count.

    def run(files, *words):
        write_tree(tmp_path, files)
        runs.clear()
        words = words if words and not words[0].startswith("-") else ("class", *words)
        monkeypatch.setattr(
            sys, "argv", ["", "gradebook", "--problem", "rate-limiter", "--out", "out", *words]
        )
        code = main()
        output = capfd.readouterr()
        assert "Traceback" not in output.err, output.err
        book = Path("out/gradebook.json")
        students = json.loads(book.read_bytes())["students"] if code < 2 and book.exists() else []
        return SimpleNamespace(
            code=code,
            output=output.out + output.err,
            runs=len(runs),
            students=students,
            totals={student["name"]: student["total"] for student in students},
            attention={student["name"]: " ".join(student["attention"]) for student in students},
            pages={
                student["name"]: Path("out", student["feedback"]).read_text()
                for student in students
            },
        )

    return run
