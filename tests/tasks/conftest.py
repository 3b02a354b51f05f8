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

PROVED_ONCE = cache(judging.proved_sandbox)


@pytest.fixture
def command(tmp_path, monkeypatch, capfd):
    """Runs the command in this process, in a folder of its own, and counts what it starts."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(judging, "proved_sandbox", PROVED_ONCE)
    PROVED_ONCE()
    started, start = [], Runner.start

    def counted(runner, program, *given, **named):
        started.append(program)
        return start(runner, program, *given, **named)

    monkeypatch.setattr(Runner, "start", counted)

    def run(*words):
        started.clear()
        monkeypatch.setattr(sys, "argv", ["", *map(str, words)])
        code, said = main(), capfd.readouterr()
        assert "Traceback (most recent call last):\n" not in said.err, said.err
        return SimpleNamespace(code=code, out=said.out, err=said.err, runs=len(started))

    return run


@pytest.fixture
def grade(command):
    """Writes the problem and the programs, and grades them."""

    def run(problem, programs, *words, path="sum", limit=NO_HURRY):
        write(Path("sum"), problem)
        write(Path("class"), programs)
        done = command("grade", path, "class", "--json", *limit, *words)
        done.json = json.loads(done.out) if done.out else {"submissions": []}
        done.of = {Path(one["name"]).stem: one for one in done.json["submissions"]}
        done.points = {name: one["points"] for name, one in done.of.items()}
        done.verdicts = {name: one["verdict"] for name, one in done.of.items()}
        return done

    return run


@pytest.fixture
def refusal(grade):
    """The message for a problem that must get no marks."""

    def run(problem, *words, **options):
        done = grade(problem, {"any.py": "print(1)"}, *words, **options)
        assert (done.code, done.out) == (1, "")
        return done.err

    return run
