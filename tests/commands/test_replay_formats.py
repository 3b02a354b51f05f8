"""Each of the traces holds five requests, at 10:00:00 plus 0, 0, 0, 1 and 5 s."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from answerkey_tools.main import main
from tests.support.command import answerkey

TRACES = Path(__file__).parents[1] / "inputs" / "traces"
DRAINS = 1_772_359_203 * 10**9
NEEDED_OPTIONS = {
    "caddy.jsonl": "--unit s",
    "nginx-msec.log": "--unit s --format lines",
    "cloudwatch-export.log": "--format lines",
    "comma-millis.log": "--format lines",
    "one-field-before.log": "--format lines",
    "uwsgi.log": "--format lines",
    "xff-leading-dropped.log": "--format lines",
    "log-events.csv": "--unit ms",
    "k6.csv": "--unit s --where metric_name=http_reqs",
    "cut-last-line.log": "--skip-bad-lines",
}
FAULTY = {"lost-line-break.csv", "cut-last-number.txt"}


def replay(name, words="", limit="1/s"):
    return answerkey("replay", TRACES / name, *shlex.split(words), "--limit", limit)


@pytest.mark.parametrize("name", sorted({path.name for path in TRACES.iterdir()} - FAULTY))
def test_each_format_gives_the_same_queue(name):
    (limit,) = json.loads(replay(name, f"--json {NEEDED_OPTIONS.get(name, '')}").stdout)["limits"]
    assert (limit["requests"], limit["delayed"], limit["wait_ns"]["max"]) == (5, 3, "2000000000")
    fraction = 900_000_000 if name == "comma-millis.log" else 0
    assert int(limit["drains_at_ns"]) == DRAINS + fraction


@pytest.mark.parametrize(("name", "line"), [("cut-last-line.log", 6), ("lost-line-break.csv", 3)])
def test_a_damaged_line_is_refused(name, line):
    done = replay(name)
    assert (done.returncode, done.stdout) == (1, b"")
    assert f"line {line}:" in done.stderr.decode()


def test_a_cut_number_is_named():
    done = replay("cut-last-number.txt", "--unit s")
    assert b"line 6:" in done.stdout + done.stderr


COMBINED = '[$time_local] "$request" $status $body_bytes_sent'
PIPES = "$time_iso8601|$server_addr|$remote_addr|$request|$status|$request_time"
GOROUTER = (
    '$host - [$time_iso8601] "$request" $status $in $out "$http_referer" "$http_user_agent" '
    '"$peer" "$upstream_addr" x_forwarded_for:"$http_x_forwarded_for" $rest'
)
MANAGER = '[$time_local] - $upstream_status $status - $request_method $scheme $host "$uri" $rest'
TOMCAT = '%h %l %u %t "%r" %s %b "%{Referer}i" "%{User-Agent}i" %T'
HOUR = 3_600_000
# Each entry has the options, the answer to the question that replay then asks, the number of
# requests, their span in milliseconds, and the number of clients.
LOGS = {
    "address-with-port.jsonl": ("--key httpRequest.remoteIp", "", 4, 300, 1),
    "azure.jsonl": ("", "", 4, 3000, None),
    "behind-proxy.log": ("--key ip", "", 6, 5000, 3),
    "clock-goes-back.log": ("--format lines", "--zone Europe/Berlin", 7, 2 * HOUR + 600, None),
    "colours.log": ("--where path=/a", "", 6, 5000, None),
    "counts.csv": ("", "--count count", 2140, 180_000, None),
    "errors-mixed-in.log": ("", "", 6, 5000, None),
    "field-in-agent.log": ("--where status=200", "", 6, 5000, None),
    "forged-header.log": ("--key forwarded", "", 5, 0, 1),
    "gorouter.log": ("--key forwarded", f"--log-format '{GOROUTER}'", 30, 29_000, 3),
    "grep-dated.log": ("", "", 6, 5000, None),
    "grep.log": ("--key ip", "", 6, 5000, 1),
    "half-of-the-day.csv": ("", "--column date,time,half", 2, 12 * HOUR, None),
    "host-after-client.log": (
        "--key ip",
        f"--log-format '$remote_addr $host - $remote_user {COMBINED}'",
        *(6, 5000, 3),
    ),
    "istio.log": ("--key ip", "", 4, 300, 2),
    "kong.jsonl": ("--unit ms", "", 3, 50_000, None),
    "mapped-address.log": ("--key ip", "", 6, 5000, 3),
    "msec-field.log": ("", "", 6, 331, None),
    "outgoing-calls.log": ("", "--format lines --where line~uvicorn", 3, 2000, None),
    "overlap-1.log": ("overlap-2.log", "--repeats drop", 40, 195_000, None),
    "overlap-2.log": ("overlap-1.log", "--repeats drop", 40, 195_000, None),
    "pipes.log": ("--key ip", f"--log-format '{PIPES}'", 6, 5000, 3),
    "process-id.log": ("", "--format lines", 6, 500, None),
    "proxy-manager.log": ("--where path!=/login", f"--log-format '{MANAGER}'", 24, 28_000, None),
    "rails.log": ("", "", 3, 4000, None),
    "server-address-first.log": ("--key ip", "", 6, 5000, 3),
    "shipped.jsonl": ("--key ip", "", 6, 5000, 3),
    "tomcat.log": ("", f"--log-format '{TOMCAT}'", 4, 30_000, None),
    "two-forms.csv": ("", "--format table", 6, 5000, None),
    "two-lines-a-request.jsonl": ("", "--request-id request_id", 3, 2000, None),
    "whole-excerpt.log": ("whole.log", "--repeats drop", 40, 195_000, None),
    "whole.log": ("whole-excerpt.log", "--repeats drop", 40, 195_000, None),
}


@pytest.mark.parametrize("path", sorted(TRACES.with_name("logs").iterdir()), ids=lambda p: p.name)
def test_a_log_that_is_easy_to_misread(path, monkeypatch, capfd):
    def run(words):
        words = ["replay", path.name, *shlex.split(words), "--json", "--limit", "1/min"]
        monkeypatch.setattr(sys, "argv", ["answerkey", *words])
        return main(), *capfd.readouterr()

    words, answer, *expected = LOGS[path.name]
    monkeypatch.chdir(path.parent)
    if answer:
        code, printed, errors = run(words)
        assert (code, printed, answer.split()[0] in errors) == (1, "", True)
    read = json.loads(run(f"{words} {answer}")[1])["trace"]
    span = (int(read["last_ns"]) - int(read["first_ns"])) // 10**6
    assert [read["lines"]["requests"], span, read["clients"]] == expected
