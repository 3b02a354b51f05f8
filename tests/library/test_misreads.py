"""Logs that could be misread in silence: each gets the right result, a warning or a question."""

import gzip
import json
import re

import pytest

from answerkey.errors import InputError
from answerkey_tools.errors import CallError
from answerkey_tools.replay.reading import clients, source
from answerkey_tools.replay.reading.requests import normalised
from tests.support.traces import CLF, GET, IP, ISO, SECOND, TEN, A, B, lines, trace

ACCESS = f'{IP} - - {CLF} {GET} 200 5 "-" "curl/8"'
ERROR = f'2026/03/01 10:00:0§ [error] 7#7: *1 limiting, client: {IP}, request: "GET /a HTTP/1.1"'
BOTH = [TEN, TEN + SECOND]


def shipped(line, **others):
    return json.dumps(
        {"@timestamp": "2026-03-01T10:05:00Z", **others, "message": line}, ensure_ascii=False
    )


@pytest.mark.parametrize(
    ("text", "form"),
    [
        (lines(f"{ERROR}\n{ACCESS}"), "combined"),
        (lines(f"{ACCESS}\n[{ISO}Z] [7] [INFO] Booting worker"), "combined"),
        (
            lines(f'Started GET "/" for {IP} at 2026-03-01 10:00:0§ +0000\nCompleted 200 OK'),
            "rails",
        ),
        (
            lines(f"{shipped(ACCESS, log={'file': {'path': '/x'}})}\n{shipped(ERROR)}"),
            "combined in json",
        ),
        (
            "at,message\n" + lines(f'{B},"{ACCESS.replace(chr(34), chr(34) * 2)}"\n{B},up'),
            "combined in table",
        ),
    ],
)
def test_a_format_knows_its_requests_from_other_lines(text, form):
    found = trace(text, key="ip", where=["path!=/x"])
    assert (found.times.tolist(), found.keys["ip"].names) == (BOTH, [IP])
    assert (found.forms[0].format, found.lines["filtered"]) == (form, 2)
    assert found.warnings[0].startswith("left out 2 lines with no request")


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (lines(f"{ISO}Z GET /a\n{ISO}Z cache miss"), None),
        (lines(f'{{"time":"{ISO}Z","req":{{"url":"/a"}}}}\n{{"time":"{ISO}Z","res":200}}'), None),
        (lines(f"time={ISO}Z path=/a\ntime={ISO}Z msg=tick"), None),
        (lines(f"{ISO}Z Request starting GET /a\n{ISO}Z Request finished GET /a"), None),
        (lines(f"{ISO}Z START RequestId: §\n{ISO}Z END RequestId: §"), None),
        (lines("2026-03-01T10:05:00Z app: 2026-03-01 10:00:0§ GET /a"), None),
        (lines(f"{ISO}Z 10.0.0.9:80 {IP}:5000 GET /a"), "ip"),
    ],
)
def test_the_answer_that_a_question_offers_gives_the_requests(text, key):
    with pytest.raises(InputError, match=r"line \d") as raised:
        trace(text, key=key)
    option, value = re.findall(r"--(where|column|key) ('.*?'|\S+)", str(raised.value))[-1]
    found = trace(text, **{option: [value.strip("'")] if option == "where" else value})
    assert (found.times.tolist(), found.warnings) == (BOTH, [])
    assert [names for names, _ in found.keys.values()] == [[IP]] * bool(key)
    every = trace(text, key=key, format="json" if text[0] == "{" else "lines")
    assert len(every.times) == text.count("\n")


def test_a_request_in_another_format_is_refused_unless_a_format_is_named():
    text = lines(f"{ACCESS}\n{CLF} handling GET /a")
    with pytest.raises(InputError, match=r"line 2: .* not in the format combined.*--format lines"):
        trace(text)
    assert [len(trace(text, format=name).times) for name in ("combined", "lines")] == [2, 4]
    with pytest.raises(InputError, match="not in the format alb"):
        trace(text, format="alb")


@pytest.mark.parametrize(
    ("text", "key", "says"),
    [
        ("minute,hits\n" + lines(f"{ISO}Z,5§"), None, "`hits` looks like a count"),
        (lines(f'{{"Timestamp":"{ISO}Z","Sum":5§.0}}'), None, "`Sum` looks like a count"),
        (lines("2026-03-01 10:0§:00;17", "013"), None, "whole minute"),
        (lines("    5§ 2026-03-01 10:00:0§"), None, "uniq -c"),
        (lines(f'{{"time":"{ISO}Z","requestId":"a"}}'), None, "several lines have one `requestId`"),
        (lines(f'{{"time":"2026-03-01T10:05:00Z","received":"{ISO}Z"}}'), None, "earlier times"),
        (lines(f"{ACCESS}\n{ACCESS}", "0123"), None, "every line stands there twice"),
        (lines(f'{{"time":"{ISO}Z","logger":"log§"}}'), None, "more than one `logger`"),
        (lines(f"{ACCESS} 0.250"), None, "--duration none"),
        (lines(f"{ACCESS} 198.51.100.§"), "ip", "--key forwarded"),
        (lines("2026-03-01 10:00:0§ IST GET /"), None, "`IST` stands by the time"),
        (lines("2026-03-01 10:00:0§ (Asia/Kolkata) GET /"), None, "`Asia/Kolkata` stands"),
        ("time,half\n" + lines("2026-03-01 10:00:0§,PM"), None, "`PM` stands by the time"),
        ("time,zone\n" + lines("2026-03-01 10:00:0§,+02:00"), None, "stands by the time"),
        (lines(f'10.0.0.1 - - {CLF} {GET} 200 5 "-" "a" xff="192.0.2.§"'), "ip", "--key xff"),
        (
            lines(f'{{"time":"{ISO}Z","remote_addr":"10.0.0.1","http_x_real_ip":"{IP}"}}'),
            "ip",
            "proxy",
        ),
        (lines(f"192.0.2.§ 10.0.0.9 - - {CLF} {GET} 200 5"), "ip", "--key 1"),
        (lines(f'[{ISO}Z] {GET} 200 - 0 5 4 3 "-" "c" "r" "a" "10.0.0.7:80"'), "ip", "no line has"),
    ],
)
def test_what_may_be_misread_gets_a_warning(text, key, says):
    (warning,) = trace(text, key=key).warnings
    assert says in warning


@pytest.mark.parametrize(
    "text",
    [
        f'{A} {IP} {GET} 200 5\n{B} {IP} "\\x16\\x03" 400 0\n',
        f"{A} {IP} GET /a 200\n{B} {IP} PROPFIND /b 200\n",
        f"{A} {IP} GET /a curl ip=6.6.6.6 from {IP}\n{B} {IP} GET /a\n",
        f'{{"time":"{A}","ip":"{IP}","method":"GET"}}\n'
        + json.dumps({"time": B, "ip": IP, "method": "GET", "msg": ACCESS.replace("§", "9")}),
        lines(f'{ACCESS} "10.0.0.§:80"'),
    ],
    ids=range(5),
)
def test_odd_requests_raise_no_doubt(text):
    found = trace(text, key="ip")
    assert (found.times.tolist(), found.keys["ip"].names, found.warnings) == (BOTH, [IP], [])


@pytest.mark.parametrize("where", ["path~^/a", "ip=192.0.2.0/24"])
def test_where_does_not_hide_a_damaged_request(where):
    with pytest.raises(InputError, match=r"line 3: .* has no time"):
        trace(lines(ACCESS) + f"0:02 +0000] {GET} 200 5\n", where=[where])
    assert trace(lines(ACCESS) + "\tat Shop.main\n", where=[where]).lines["filtered"] == 1


def test_where_silences_only_the_warning_that_it_answers():
    sums = trace("time,status,hits\n" + lines(f"{ISO}Z,200,5§"), where=["status=200"])
    assert "looks like a count" in sums.warnings[0]
    k6 = "metric_name,time\n" + lines(f"http_reqs,{ISO}Z\nvus,{ISO}Z")
    assert "k6 writes" in trace(k6).warnings[0]
    assert trace(k6, where=["metric_name=http_reqs"]).warnings == []


def test_requests_below_a_long_banner():
    text = lines("2026/03/01 10:00:0§ [notice] start worker", "0" * 250) + lines(ACCESS)
    assert trace(text).times.tolist() == BOTH


def test_the_time_inside_a_message():
    assert trace(lines(shipped(f"{ISO}Z GET /a")), column="message").times.tolist() == BOTH


def test_names_that_look_like_signs():
    text = 'time,"a,b",c!\n' + lines(f"{ISO}Z,x,§")
    found = trace(text, key="a,b", where=["c!=1"])
    assert (found.keys["a,b"].names, found.times.tolist()) == (["x"], BOTH[1:])


def test_a_half_of_the_day_in_its_own_column():
    text = "day,clock,half\n" + lines("2026-03-01,10:00:0§,PM")
    assert trace(text, column="day,clock,half").times[0] == TEN + 12 * 3600 * SECOND


@pytest.mark.parametrize("hole", [8, 5000, 3 * source.MAX_LINE])
def test_the_nuls_of_copytruncate(hole):
    found = trace(lines("\0" * hole + ACCESS), key="ip")
    assert (found.times.tolist(), found.keys["ip"].names) == (BOTH, [IP])
    assert "NUL bytes" in found.warnings[0]


def requests(start, stop, client=IP):
    line = f'{client} - - [01/Mar/2026:10:{{:02}}:{{:02}} +0000] "GET /{{}} HTTP/1.1" 200 5\n'
    return "".join(line.format(*divmod(number // 3, 60), number) for number in range(start, stop))


@pytest.mark.parametrize(
    ("texts", "is_repeated"),
    [
        ([requests(0, 99), gzip.compress(requests(0, 99).encode(), mtime=0)], True),
        ([requests(0, 99), requests(0, 50)], True),
        ([requests(0, 99), requests(70, 150)], True),
        ([requests(70, 150), requests(0, 99)], True),
        ([requests(0, 99) * 2], True),
        ([requests(0, 2), requests(0, 2)], True),
        ([requests(0, 50), requests(50, 99)], False),
        ([requests(0, 99), requests(0, 99, "192.0.2.2")], False),
        ([requests(0, 3) * 30], False),
        ([requests(0, 1) * 30] * 2, False),
    ],
    ids=range(10),
)
def test_requests_given_twice(texts, is_repeated):
    assert ["count twice" in text for text in trace(*texts).warnings] == [True] * is_repeated


@pytest.mark.parametrize(
    ("where", "count"),
    [
        (["status=200"], 3),
        (["status=200", "status=404"], 4),
        (["status!=200", "status!=404"], 0),
        (["path=/api/a"], 2),
        (["path~^/api/", "path!~b$"], 2),
        (["path~^/api/", "method!=GET"], 1),
        (["agent~(?i)bot"], 1),
        (["ip=::ffff:192.0.2.1"], 3),
        (["tier!=gold"], 3),
        (["ip!=192.0.2.2/31"], 3),
    ],
)
def test_where(where, count):
    text = "".join(
        f'{client} - - {CLF.replace("§", "0")} "{request} HTTP/1.1" {status} 5 "-" {rest}\n'
        for client, request, status, rest in [
            (IP, "GET /api/a?x=,status=404", 200, '"Bot, status: 404 tier=gold"'),
            (IP, "POST //api/x/../%61", 200, '"a" tier=gold'),
            (IP, r"GET /api/b?\" 200 x", 404, '"a"'),
            ("192.0.2.2", "GET /", 200, '"a"'),
        ]
    )
    if count:
        assert len(trace(text, where=where).times) == count
    else:
        with pytest.raises(InputError, match="no request matches"):
            trace(text, where=where)


@pytest.mark.parametrize(
    ("where", "says"),
    [("staus!=200", "no request has a field `staus`"), ("path~(", "not a regular")],
)
def test_a_wrong_condition(where, says):
    with pytest.raises((CallError, InputError), match=says):
        trace(lines(ACCESS), where=[where])


@pytest.mark.parametrize(
    ("target", "path"),
    [
        ("/a/./b/../c/?d", "/a/c/"),
        ("//a%2F%2Fb%20c#d", "/a/b c"),
        ("https://a.example:443", "/"),
        ("GET /a?b HTTP/1.1", "/a"),
        (r"/\xD0\xAF/..", "/"),
        ("/%D0%AF", "/Я"),
        ("*", "*"),
    ],
)
def test_paths_are_nginxs(target, path):
    assert normalised(target) == path


def test_paths_are_counted_in_bounded_memory(monkeypatch):
    monkeypatch.setattr(clients, "MAX_PATHS", 10)
    found = trace(requests(0, 99) + lines(ACCESS), profile=True)
    assert (len(found.paths), found.paths.most_common(1)) == (5, [("/a", 2)])
    assert "a count may be 1 short" in found.warnings[0]
