import json

import pytest

from tests.support.command import answerkey

TRACE = b"1000\n0\n0\n0\n"


def replay(*words):
    return answerkey("replay", "-", "--unit", "ms", *words, given=TRACE)


def test_json():
    done = replay("--limit", "1/s", "--limit", "10 per second", "--max-wait", "1s", "--json")
    found = json.loads(done.stdout)
    assert found["rows_moved"] == 2
    assert found["limits"][0] == {
        "limit": "1/s",
        "window_ns": "1000000000",
        "requests": 4,
        "delayed": 3,
        "wait_ns": {"p50": "1000000000", **dict.fromkeys(["p95", "p99", "max"], "2000000000")},
        "peak_queue": 2,
        "drains_at_ns": "3000000000",
        "lowest": {"requests": 2, "limit": "2/s"},
    }
    assert (found["limits"][1]["delayed"], found["limits"][1]["drains_at_ns"]) == (0, None)


def test_the_table_with_the_trace_named_last():
    done = answerkey("replay", "--unit", "ms", "--limit", "1/s", "2/s", "-", given=TRACE)
    _, first, _, note = done.stdout.decode().splitlines()
    assert " ".join(first.split()) == "1/s 4 3 1 s 2 s 2 s 2 s 2 1970-01-01T00:00:03Z"
    assert "moved 2 rows" in note


@pytest.mark.parametrize("trace", [TRACE, b"5"])
def test_a_plot(tmp_path, trace):
    answerkey(
        "replay", "-", "--unit", "s", "--limit", "1/s", "--plot", tmp_path / "a.svg", given=trace
    )
    assert "requests waiting" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ([], 2),
        (["--limit", "fast"], 2),
        (["--limit", "1/s", "--plot", "a.doc"], 2),
        (["--limit", "1/99999d"], 1),
    ],
)
def test_failures(words, code):
    done = replay(*words)
    assert (done.returncode, done.stdout) == (code, b"")
