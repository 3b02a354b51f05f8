"""Each of the traces holds five requests, at 10:00:00 plus 0, 0, 0, 1 and 5 s."""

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


def replay(name, words="", limit="1/s"):
    return answerkey("replay", TRACES / name, *words.split(), "--limit", limit)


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


# The options, the format, the requests, their span in milliseconds, the clients, and a warning.
LOGS = {
    "address-with-port.jsonl": ("--key httpRequest.remoteIp", "json", 4, 300, 1, ""),
    "azure.jsonl": ("", "json", 4, 3000, None, ""),
    "behind-proxy.log": ("--key ip", "combined", 6, 5000, 1, "give --key forwarded"),
    "colours.log": ("--where path=/a", "combined", 6, 5000, None, ""),
    "counts.csv": ("", "table", 4, 180_000, None, "sums up many requests"),
    "errors-mixed-in.log": ("", "combined", 6, 5000, None, "left out 6 lines"),
    "field-in-agent.log": ("--where status=200", "combined", 6, 5000, None, ""),
    "grep-dated.log": ("", "combined", 6, 5000, None, ""),
    "grep.log": ("--key ip", "combined", 6, 5000, 1, ""),
    "host-after-client.log": ("--key ip", "combined", 6, 5000, 3, ""),
    "istio.log": ("--key ip", "envoy", 4, 300, 2, ""),
    "kong.jsonl": ("--unit ms", "json", 3, 50_000, None, ""),
    "mapped-address.log": ("--key ip", "combined", 6, 5000, 3, ""),
    "msec-field.log": ("", "combined", 6, 331, None, ""),
    "process-id.log": ("", "lines", 6, 500, None, ""),
    "rails.log": ("", "rails", 3, 4000, None, "left out 9 lines"),
    "server-address-first.log": ("--key ip", "lines", 6, 5000, 3, ""),
    "shipped.jsonl": ("--key ip", "combined in json", 6, 5000, 3, ""),
}


@pytest.mark.parametrize("path", sorted(TRACES.with_name("logs").iterdir()), ids=lambda p: p.name)
def test_a_log_that_is_easy_to_misread(path):
    words, *expected, says = LOGS[path.name]
    found = json.loads(replay(path, f"--json {words}", "1/min").stdout)
    read = found["trace"]
    span = (int(read["last_ns"]) - int(read["first_ns"])) // 10**6
    assert [read["format"], read["lines"]["requests"], span, read["clients"]] == expected
    assert [says in warning for warning in found["warnings"]] == [True] * bool(says)
