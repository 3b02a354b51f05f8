"""Each file holds five requests, at 10:00:00 plus 0, 0, 0, 1 and 5 seconds."""

import json
from pathlib import Path

import pytest

from tests.support.command import answerkey

TRACES = Path(__file__).parents[1] / "inputs" / "traces"
DRAINS = 1_772_359_203 * 10**9
NEEDS = {
    "caddy.jsonl": "--unit s",
    "nginx-msec.log": "--unit s",
    "log-events.csv": "--unit ms",
    "k6.csv": "--unit s --where metric_name=http_reqs",
    "cut-last-line.log": "--skip-bad-lines",
}
FAULTY = {"lost-line-break.csv", "cut-last-number.txt"}


def replay(name, words=""):
    return answerkey("replay", TRACES / name, *words.split(), "--limit", "1/s")


@pytest.mark.parametrize("name", sorted({path.name for path in TRACES.iterdir()} - FAULTY))
def test_each_format_gives_the_same_queue(name):
    (limit,) = json.loads(replay(name, f"--json {NEEDS.get(name, '')}").stdout)["limits"]
    assert (limit["requests"], limit["delayed"], limit["wait_ns"]["max"]) == (5, 3, "2000000000")
    assert int(limit["drains_at_ns"]) == DRAINS + 900_000_000 * (name == "comma-millis.log")


@pytest.mark.parametrize(("name", "line"), [("cut-last-line.log", 6), ("lost-line-break.csv", 3)])
def test_a_damaged_line_is_refused(name, line):
    done = replay(name)
    assert (done.returncode, done.stdout) == (1, b"")
    assert f"line {line}:" in done.stderr.decode()


def test_a_cut_number_is_named():
    done = replay("cut-last-number.txt", "--unit s")
    assert b"line 6:" in done.stdout + done.stderr
