import json

import pytest

from tests.support.command import answerkey

TRACE = b"1000\n0\n0\n0\n"
CLIENTS = "ms,who,kind\n1,[b]\x1b[2J,a\n1,[b]\x1b[2J,a\n2,[b]\x1b[2J,a\n2,é,a\n3,é,b\n".encode()


def replay(*words, given=TRACE):
    return answerkey("replay", "-", "--unit", "ms", *words, given=given)


def lines(done):
    return [" ".join(line.split()) for line in done.stdout.decode().splitlines()]


def test_json():
    done = replay("--limit", "1/s", "--limit", "10 per second", "--max-wait", "1s", "--json")
    report = json.loads(done.stdout)
    assert report["rows_moved"] == 2
    lowest = report["limits"][0].pop("lowest")
    assert (lowest["requests"], lowest["limit"], lowest["delayed"]) == (2, "2/s", 1)
    assert report["limits"][0] == {
        "burst": None,
        "key": None,
        "limit": "1/s",
        "window_ns": "1000000000",
        "requests": 4,
        "delayed": 3,
        "rejected": 0,
        "wait_ns": {"p50": "1000000000", **dict.fromkeys(["p95", "p99", "max"], "2000000000")},
        "peak_queue": 2,
        "drains_at_ns": "3000000000",
        "settings": None,
    }
    assert (report["limits"][1]["delayed"], report["limits"][1]["drains_at_ns"]) == (0, None)
    assert report["model"] == {"kind": "sliding_window", "reject": False}
    read = report["trace"]
    assert (read["first_ns"], read["last_ns"], read["lines"]["requests"]) == ("0", "1000000000", 4)


def test_the_text_with_the_trace_named_last():
    done = answerkey("replay", "--unit", "ms", "--limit", "1/s", "2/s", "-", given=TRACE)
    assert lines(done)[1] == "1/s 4 3 1 s 2 s 2 s 2 s 2 1970-01-01T00:00:03Z"
    assert "Times: 1970-01-01T00:00:00Z to 1970-01-01T00:00:01Z" in lines(done)
    assert b"requests 4, headers 0" in done.stdout
    assert b"moved 2 rows" in done.stdout


@pytest.mark.parametrize(
    "words", ["a 2.log --limit 1/s 2/s", "--limit 1/s 2/s a 2.log", "a --limit 1/s 2.log 2/s"]
)
def test_several_traces_are_one(tmp_path, words):
    (tmp_path / "a").write_text("1\n2\n")
    (tmp_path / "2.log").write_text("1\n")
    done = answerkey("replay", "--unit", "s", "--json", *words.split(), cwd=tmp_path)
    limits = json.loads(done.stdout)["limits"]
    assert [(limit["requests"], limit["delayed"]) for limit in limits] == [(3, 2), (3, 0)]


@pytest.mark.parametrize(("unit", "last_ns"), [("us", "7000"), ("ns", "7")])
def test_a_column_by_its_number_in_a_small_unit(unit, last_ns):
    done = answerkey("replay", "--column", 2, "--unit", unit, "--json", given=b"a,b\n1,5\n2,7\n")
    assert json.loads(done.stdout)["trace"]["last_ns"] == last_ns


def test_a_bucket_for_each_client():
    words = "--column ms --key who --where kind=a --limit 1/s --burst 1 --reject"
    words = [*words.split(), "--max-rejected", "25%"]
    report = json.loads(replay(*words, "--json", given=CLIENTS).stdout)
    [limit] = report["limits"]
    assert (limit["requests"], limit["rejected"], limit["delayed"]) == (4, 2, 0)
    assert limit["hardest_hit"] == [{"key": "[b]\x1b[2J", "requests": 3, "rejected": 2}]
    assert (limit["lowest"]["limit"], report["trace"]["lines"]["filtered"]) == ("1000/s", 1)
    assert report["model"] == {"kind": "token_bucket", "reject": True}
    assert (report["trace"]["clients"], limit["clients_hit"]) == (2, 1)
    assert limit["settings"].keys() == {"nginx", "api_gateway"}
    text = lines(replay(*words, given=CLIENTS))
    assert text[1] == "1/s 4 2 50% 1000/s"
    assert r"[b]\x1b[2J 3 2 66.7%" in text
    assert "limit_req_zone $client zone=replay:10m rate=1000r/s;" in text


def test_the_users_own_format_is_named_in_words():
    words, log = ["--log-format", "$msec $status"], b"1772359200.5 200\n"
    assert "Read: your --log-format, with the time in `msec`" in lines(replay(*words, given=log))
    report = json.loads(replay(*words, "--json", given=log).stdout)
    assert report["trace"]["forms"][0]["format"] == "--log-format"


def test_a_burst_too_small_for_any_rate():
    words = ["--limit", "1/s", "--burst", 2, "--reject", "--max-rejected", "0"]
    assert lines(replay(*words))[1].endswith("none: raise --burst")
    assert json.loads(replay(*words, "--json").stdout)["limits"][0]["lowest"] is None


def test_bad_lines_are_skipped_only_on_request():
    assert replay("--limit", "1/s", given=TRACE + b"cut\n").returncode == 1
    done = replay("--limit", "1/s", "--skip-bad-lines", given=TRACE + b"cut\n")
    assert b"skipped 1" in done.stdout


@pytest.mark.parametrize(
    ("words", "trace", "message"),
    [
        ("8/s", TRACE, "the figures are for those times"),
        ("600/min --burst 2 --as-logged", TRACE, "whole seconds"),
        ("600/min", TRACE, ""),
        ("8/s", b"1\n", ""),
        ("8r/s", b"1\n", "nginx's own is a token bucket"),
        ("8r/s --burst 1", b"1\n", ""),
    ],
)
def test_warnings(words, trace, message):
    done = replay("--json", "--limit", *words.split(), given=trace)
    warnings = json.loads(done.stdout)["warnings"]
    assert [message in text for text in warnings] == ([True] if message else [])
    assert message in done.stderr.decode()


@pytest.mark.parametrize(
    ("trace", "words", "label"),
    [
        (TRACE, "", "requests waiting"),
        (b"5", "--reject", "rejections a second"),
        (CLIENTS, "--column ms --key who --burst 2", "token bucket of 2, for each client"),
    ],
)
def test_a_plot(tmp_path, trace, words, label):
    replay("--limit", "1/s", "--plot", tmp_path / "a.svg", *words.split(), given=trace)
    assert label in (tmp_path / "a.svg").read_text()


def test_a_plot_as_a_png(tmp_path):
    assert replay("--limit", "1/s", "--plot", tmp_path / "a.png").returncode == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("--burst 5", 2, "add --limit"),
        ("--max-clients 1.5", 2, "not a number of clients"),
        ("--format xml", 2, "none of combined"),
        ("--proxy cloud", 2, "10.0.0.0/8"),
        ("a.log --html ./a.log", 2, "would replace the trace"),
        ("--limit fast", 2, "`fast` is not a rate"),
        ("--limit 1/s 2/moon", 2, "`2/moon` is not a rate"),
        ("--limit 1/s missing.log", 2, "missing.log: No such file"),
        ("--limit 1/s --plot a.doc", 2, "cannot draw"),
        ("--limit 1/s --burst 0", 2, "nginx's burst + 1"),
        ("--limit 1/s --where kind", 2, "metric_name=http_reqs"),
        ("--limit 1/s --max-rejected 1%", 2, "add --reject"),
        ("--limit 1/s --reject --max-wait 1s", 2, "use --max-rejected"),
        ("--limit 600/min --burst 2", 1, "too coarse for `600/min`"),
        ("--zone Mars/Base", 2, "like Europe/Berlin"),
        ("--log-format $remote_addr", 1, "give --column"),
        ("--log-format $msec --format json", 2, "either"),
        ("--limit 1/99999d", 1, "past 2262"),
    ],
)
def test_failures(words, code, message):
    done = replay(*words.split())
    assert (done.returncode, done.stdout) == (code, b"")
    assert message in done.stderr.decode()
