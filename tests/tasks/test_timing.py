"""Tests a package's time limit. Each program states its time in a comment, and is not timed."""

import re
from dataclasses import replace

import pytest

from answerkey_tools.judge.pool import Pool
from answerkey_tools.tasks import solution_measurement
from tests.tasks.problems import RIGHT, kattis, wrong_on

CURRENT = "problem_format_version: 2025-09\n"
SOLUTION = "submissions/accepted/right.py"


def taking(seconds, code=RIGHT):
    return f"{code}# {seconds} s"


@pytest.fixture(autouse=True)
def stated_times(monkeypatch):
    """Replaces each run's time by the stated time, or a tenth under PyPy, which starts hidden."""
    judge = Pool.judge

    def timed(pool, program, *args, **kwargs):
        stated = re.search(r"# ([\d.]+) s", (program.policy.folder / "solution.py").read_text())
        seconds = float(stated[1]) / (10 if "pypy" in program.command[0] else 1)
        return replace(judge(pool, program, *args, **kwargs), seconds=seconds)

    monkeypatch.setattr(Pool, "judge", timed)
    monkeypatch.setattr(solution_measurement, "which", lambda _tool: None)


@pytest.mark.parametrize(
    ("files", "limit", "message"),
    [
        (kattis(), 7, "takes 1.30 s here, which gives a limit of 7 s"),
        (kattis("limits: {time_multiplier: 1.5}"), 2, "states no time limit"),
        (kattis(CURRENT + "limits: {time_resolution: 0.25}"), 2.75, "states no time limit"),
        (
            kattis(CURRENT)
            | {"submissions/wrong_answer/slow.py": taking(2.1, wrong_on(1))}
            | {"submissions/wrong_answer/slower.py": taking(9, wrong_on(1))}
            | {"submissions/submissions.yaml": "'*/{slower,x}.py': {use_for_time_limit: false}"},
            5,
            "`wrong_answer/slow.py` takes 2.10 s",
        ),
        (kattis() | {".timelimit": "3\n"}, 3, ""),
        (kattis() | {"domjudge-problem.ini": "timelimit='2'"}, 2.6, "raised from 2 s to 2.6 s"),
    ],
)
def test_the_limit_is_derived_or_raised_and_then_enforced(grade, files, limit, message):
    programs = {"within.py": taking(limit), "past.py": taking(limit + 0.1)}
    result = grade(files | {SOLUTION: taking(1.3)}, programs, limit=[])
    assert (result.json["time_limit"], result.points) == (limit, {"within": 100, "past": 0})
    assert (message in result.err, len(result.json["notes"]) > 1) == (True, bool(message))


def test_the_limit_is_cached_until_the_package_changes(grade):
    first = grade(kattis() | {SOLUTION: taking(1)}, {"own.py": taking(0.1)}, limit=[])
    second = grade({}, {}, limit=[])
    assert (second.json["time_limit"], second.json["notes"]) == (5, first.json["notes"])
    assert second.runs < first.runs
    assert grade({SOLUTION: taking(2)}, {}, limit=[]).json["time_limit"] == 10


def test_a_factor_gives_one_language_more(grade):
    programs = {"within.py": taking(14), "past.py": taking(16)}
    result = grade(
        kattis() | {SOLUTION: taking(1)}, programs, "--time-factor", "Python=3", limit=[]
    )
    assert (result.json["time_limit"], result.json["time_limits"]) == (5, {"Python": 15})
    assert result.points == {"within": 100, "past": 0}


def test_cpythons_slowness_lengthens_only_its_own_limit(grade, monkeypatch):
    monkeypatch.setattr(solution_measurement, "which", lambda tool: tool)
    result = grade(kattis() | {SOLUTION: taking(4)}, {"same.py": taking(19)}, limit=[])
    assert (result.json["time_limit"], result.json["time_limits"]) == (2, {"Python": 20})
    assert result.points == {"same": 100}


def test_a_limit_that_fails_the_packages_own_solution_marks_nobody(refusal):
    message = refusal(kattis() | {SOLUTION: taking(5)}, limit=["--time-limit", "2"])
    assert "does not pass here, so nobody was marked: time limit" in message


def test_a_package_with_no_solution_and_no_limit_needs_the_option(grade):
    result = grade(kattis() | {SOLUTION: None}, {"any.py": taking(1)}, limit=[])
    assert (result.code, "give --time-limit" in result.err) == (2, True)
    assert "taken on trust" in grade({}, {}).err
