"""Each of these logs could be misread without an error, and must get the right result."""

import json

import pytest

from answerkey.errors import InputError
from answerkey_tools.errors import CallError
from answerkey_tools.replay.reading import clients, trace_file
from answerkey_tools.replay.reading.requests import normalise_path
from tests.support.traces import (
    ACCESS,
    BOTH,
    CLF,
    GET,
    IP,
    ISO,
    SECOND,
    TEN,
    A,
    B,
    lines,
    requests,
    trace,
)

ERROR = f'2026/03/01 10:00:0§ [error] 7#7: *1 limiting, client: {IP}, request: "GET /a HTTP/1.1"'


def shipped(line, **others):
    return json.dumps(
        {"@timestamp": "2026-03-01T10:05:00Z", **others, "message": line}, ensure_ascii=False
    )


@pytest.mark.parametrize(
    ("text", "format_name"),
    [
        (lines(f"{ERROR}\n{ACCESS}"), "combined"),
        (lines(f"{ACCESS}\n/docker-entrypoint.sh: ready"), "combined"),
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
            "at,message\n" + lines(f'{B},"{ACCESS.replace(chr(34), chr(34) * 2)}"\n{B},[info] up'),
            "combined in table",
        ),
    ],
)
def test_a_format_knows_its_requests_from_other_lines(text, format_name):
    result = trace(text, key="ip", where=["path!=/x"])
    assert (result.times.tolist(), result.keys["ip"].names) == (BOTH, [IP])
    assert (result.formats[0].format, result.lines["filtered"]) == (format_name, 2)
    assert result.warnings[0].startswith("left out 2 lines with no request")


def test_a_request_in_another_form_is_never_left_out_unasked():
    text = lines(f"{ACCESS}\n{CLF} handling GET /a")
    for skips in (False, True):
        with pytest.raises(InputError, match=r"line 2: .* not fit combined.*--format lines"):
            trace(text, skip_bad_lines=skips)
    assert len(trace(text, format="lines").times) == 4
    assert len(trace(text, format="combined", skip_bad_lines=True).times) == 2
    with pytest.raises(InputError, match="does not fit --format alb"):
        trace(text, format="alb")


@pytest.mark.parametrize(
    "text",
    [
        f'{A} {IP} {GET} 200 5\n{B} {IP} "\\x16\\x03" 400 0\n',
        f"{A} {IP} GET /a?ip=6.6.6.6\n{B} {IP} GET /a\n",
        lines(f"{ISO}Z server=10.0.0.9 remote_addr={IP}"),
    ],
)
def test_the_only_address_in_a_line_is_its_client(text):
    result = trace(text, key="ip", format="lines")
    assert (result.times.tolist(), result.keys["ip"].names) == (BOTH, [IP])


def test_a_client_is_never_picked_from_several_addresses():
    text = lines(f"{ISO}Z 10.0.0.9:80 {IP}:5000 GET /a")
    with pytest.raises(CallError, match="a word's number, or --log-format"):
        trace(text, key="ip", format="lines")
    assert trace(text, key="3", format="lines").keys["3"].names == [IP]
    with pytest.raises(InputError, match=r"`a\.ip` and `b\.ip` could each be the client"):
        trace(lines(f'{{"time":"{ISO}Z","a":{{"ip":"{IP}"}},"b":{{"ip":"::1"}}}}'), key="ip")


@pytest.mark.parametrize("where", ["path~^/a", "ip=192.0.2.0/24"])
def test_where_does_not_hide_a_damaged_request(where):
    with pytest.raises(InputError, match=r"line 3: .* does not fit"):
        trace(lines(ACCESS) + f"0:02 +0000] {GET} 200 5\n", where=[where])
    assert trace(lines(ACCESS) + "\tat Shop.main\n", where=[where]).lines["filtered"] == 1


def test_requests_below_a_long_banner():
    text = lines("2026/03/01 10:00:0§ [notice] start worker", "0" * 250) + lines(ACCESS)
    assert trace(text).times.tolist() == BOTH


def test_the_time_inside_a_message():
    assert trace(lines(shipped(f"{ISO}Z GET /a")), column="message").times.tolist() == BOTH


def test_am_or_pm_in_its_own_column():
    text = "day,clock,half\n" + lines("2026-03-01,10:00:0§,PM")
    assert trace(text, column="day,clock,half").times[0] == TEN + 12 * 3600 * SECOND


@pytest.mark.parametrize("hole", [8, 5000, 3 * trace_file.MAX_LINE])
def test_the_nuls_of_copytruncate(hole):
    result = trace(lines("\0" * hole + ACCESS), key="ip")
    assert (result.times.tolist(), result.keys["ip"].names) == (BOTH, [IP])
    assert "NUL bytes" in result.warnings[0]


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
    ("where", "message"),
    [("staus!=200", "no request has a field `staus`"), ("path~(", "not a regular")],
)
def test_a_wrong_condition(where, message):
    with pytest.raises((CallError, InputError), match=message):
        trace(lines(ACCESS), where=[where])


def test_a_pattern_that_backtracks_for_ever_is_refused():
    text = lines(ACCESS.replace("curl/8", "a" * 60 + "!"))
    with pytest.raises(CallError, match="takes too long"):
        trace(text, where=["agent~^(a|aa|a+)+$"])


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
def test_paths_are_normalised_as_in_nginx(target, path):
    assert normalise_path(target) == path


def test_paths_are_counted_in_bounded_memory(monkeypatch):
    monkeypatch.setattr(clients, "MAX_PATHS", 10)
    result = trace(requests(0, 99) + lines(ACCESS), profile=True)
    assert (len(result.paths), result.paths[0]) == (5, ("/a", 2))
    assert result.paths_short_by == 1
