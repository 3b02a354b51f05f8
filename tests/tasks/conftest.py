import json
import sys
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

from answerkey_tools.commands import judging
from answerkey_tools.judge.runner import Runner
from answerkey_tools.main import main
from tests.support.command import NO_HURRY
from tests.tasks.problems import write

cached_sandbox = cache(judging.proved_sandbox)


@pytest.fixture
def command(tmp_path, monkeypatch, capfd):
    """Runs the command in this process, in a folder of its own, and counts what it starts."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(judging, "proved_sandbox", cached_sandbox)
    cached_sandbox()
    started = []
    start = Runner.start

    def counting_start(runner, program, *args, **kwargs):
        started.append(program)
        return start(runner, program, *args, **kwargs)

    monkeypatch.setattr(Runner, "start", counting_start)

    def run(*arguments):
        started.clear()
        monkeypatch.setattr(sys, "argv", ["", *map(str, arguments)])
        code = main()
        captured = capfd.readouterr()
        assert "Traceback (most recent call last):\n" not in captured.err, captured.err
        return SimpleNamespace(code=code, out=captured.out, err=captured.err, runs=len(started))

    return run


@pytest.fixture
def grade(command):
    """Writes the problem and the programs, and grades them."""

    def run(problem, programs, *arguments, path="sum", limit=NO_HURRY):
        write(Path("sum"), problem)
        write(Path("class"), programs)
        result = command("grade", path, "class", "--json", *limit, *arguments)
        result.json = json.loads(result.out) if result.out else {"submissions": []}
        result.by_name = {Path(row["name"]).stem: row for row in result.json["submissions"]}
        result.points = {name: row["points"] for name, row in result.by_name.items()}
        result.verdicts = {name: row["verdict"] for name, row in result.by_name.items()}
        return result

    return run


@pytest.fixture
def refusal(grade):
    """Grades a problem that must be refused, and returns the error message."""

    def run(problem, *arguments, **options):
        result = grade(problem, {"any.py": "print(1)"}, *arguments, **options)
        assert (result.code, result.out) == (1, "")
        return result.err

    return run
