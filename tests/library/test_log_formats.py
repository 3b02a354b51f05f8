"""A server's own format string, pasted as its configuration has it, reads its log."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from answerkey.errors import InputError
from answerkey_tools.replay.formats.line_pattern import LinePattern
from tests.support.traces import ACCESS, BOTH, CLF, GET, IP, ISO, SECOND, TEN, lines, trace

NGINX = """log_format  main  '$remote_addr - $remote_user [$time_local] "$request" '  # who, when
    '$status $body_bytes_sent "$http_referer" '
    '"$http_user_agent"';"""
APACHE = r'LogFormat "%h %l %u %t \"%r\" %>s %b \"%{Referer}i\" \"%{User-agent}i\"" combined'
FORMATS = [
    (NGINX, ACCESS),
    (NGINX.removeprefix("log_format  main  "), ACCESS),
    (NGINX.replace("$status ", "${status} "), ACCESS.replace("- - [", "- a [b] c [")),
    (APACHE, ACCESS.replace("curl/8", r"a \"b\" \\")),
    (APACHE.removeprefix("LogFormat "), ACCESS),
    (APACHE.split('"', 1)[1].rsplit('"', 1)[0], ACCESS),
    (APACHE.replace(" %t ", " \\\n%t "), ACCESS),
    (
        "%v:%p %a %{%d/%m/%Y %T}t.%{msec_frac}t %m %U%q",
        f"a:80 {IP} 01/03/2026 10:00:0§.000 GET /a?b",
    ),
    ("%{msec}t %h %r 100%%", f"177235920§000 {IP} GET /a HTTP/1.1 100%"),
    ("%{end:usec}t %D %h %U", f"177235920§250000 250000 {IP} /a"),
    (r"'$msec\t$request_time\t$remote_addr\t$request_uri'", f"177235920§.250\t0.250\t{IP}\t/a?b"),
    (
        "$time_local|$server_addr|$http_user_agent|$remote_addr|$request|$status",
        f"{CLF[1:-1]}|10.0.0.9|a|6.6.6.6|b|{IP}|GET /a?b|c HTTP/1.1|200",
    ),
    (
        '"$http_x_forwarded_for" "$remote_addr" "$time_iso8601" "$scheme://$host$request_uri"',
        f'"6.6.6.6, {IP}" "10.0.0.1" "{ISO}+00:00" "https://a.example/a?b"',
    ),
    (
        "$http_x_forwarded_for $upstream_addr $time_local $request $status",
        f"6.6.6.6, {IP} 10.0.0.7:80, 10.0.0.8:80 : a:1 {CLF[1:-1]} GET /a HTTP/1.1 200",
    ),
    (
        """log_format j escape=json '{"at":"$time_iso8601",' '"a":"$remote_addr","b":"$uri"}';""",
        f'{{"at":"{ISO}+00:00","a":"{IP}","b":"/a"}}',
    ),
    (NGINX, json.dumps({"log": ACCESS + "\n", "time": "2026-03-01T11:00:00Z"}, ensure_ascii=False)),
    (APACHE.replace("LogFormat", "CustomLog logs/a.log"), ACCESS.replace("- - [", '- "" [')),
    ("%h %{c}a %a %t %U", f"10.0.0.1 10.0.0.1 {IP} {CLF} /a"),
    ("%h %{end:usec}t %T %D %U", f"{IP} 177235920§900000 0 900000 /a"),
    (
        "$remote_addr $msec $uri $http_user_agent $http_x_forwarded_for",
        f"10.0.0.2 177235920§ /a Mozilla/5.0 (X11, Linux) 6.6.6.6 ,{IP}, 10.0.0.1",
    ),
    (NGINX, f"Mar  1 10:00:00 edge nginx: {ACCESS}"),
    (NGINX, f"logs/access.log.1:7:{ACCESS}"),
]


@pytest.mark.parametrize(("text", "line"), FORMATS, ids=range(len(FORMATS)))
def test_the_time_the_client_and_the_path_are_known(text, line):
    result = trace(lines(line), key="ip,path", log_formats=(text,))
    assert result.times.tolist() == BOTH
    assert [key.names for key in result.keys.values()] == [[IP], ["/a"]]


def test_every_variable_is_a_field():
    text, log = "$msec $host $http_x_api_key", lines("177235920§.5 a key §\n177235920§.5 b c")
    result = trace(log, key="http_x_api_key", where=["host=a"], log_formats=(text,))
    assert result.keys["http_x_api_key"].names == ["key 0", "key 1"]


def test_a_comma_in_a_url_shifts_no_field():
    text, log = "$msec,$request_uri,$status,$http_user_agent", "177235920§,/a?b=1,2,200,M (a, b)"
    assert len(trace(lines(log), where=["status=200"], log_formats=(text,)).times) == 2


@pytest.mark.parametrize(
    "line",
    [
        "2001:db8::1:400§ [01/Mar/2026:10:00:0§.000] web app/one 0/0/5007 212 -- 0/0/0/0/3 0/0",
        f'{ISO}.0Z shop 2001:db8::1:400§ 10.0.0.7:80 0 0 0 200 200 0 5 {GET} "curl" - -',
    ],
)
def test_an_ipv6_client_is_parted_from_its_port(line):
    assert trace(lines(line), key="ip").keys["ip"].names == ["2001:db8::1"]


@pytest.mark.parametrize(
    "text",
    [
        "#Fields: date time c-ip X-Forwarded-For\n"
        + lines(f"2026-03-01 10:00:0§ 10.0.0.2 9.9.9.§,+{IP},%2010.0.0.1"),
        lines(f'time={ISO}Z remote_addr=10.0.0.2 http_forwarded="for=9.9.9.§, for={IP};proto=a"'),
    ],
)
def test_a_forged_address_counts_in_no_spelling_of_the_list(text):
    assert trace(text, key="ip").keys["ip"].names == [IP]


@pytest.mark.parametrize("pair", ["took=2000ms", "took=2.000s", "took=2", "tookMs=2000"])
def test_a_duration_in_its_unit(pair):
    result = trace(lines(f"time={ISO}Z {pair}", "23"), duration=pair.partition("=")[0])
    assert result.times.tolist() == BOTH


def test_a_value_that_is_not_a_duration():
    with pytest.raises(InputError, match="line 1: `soon` is not a duration"):
        trace(lines(f"time={ISO}Z took=soon"), duration="took")


def test_each_form_of_line_has_its_format():
    log, other = lines(f"{ACCESS}\n{ISO}Z|{IP}"), "$time_iso8601|$remote_addr"
    with pytest.raises(InputError, match=r"line 2: .* does not fit --log-format"):
        trace(log, log_formats=(NGINX,))
    result = trace(log, key="ip", log_formats=(NGINX, other))
    assert result.times.tolist() == [TEN, TEN, TEN + SECOND, TEN + SECOND]


@pytest.mark.parametrize("ending", ["0.250", '"shop.example"', '"10.0.0.7:80"', '"-" 7'])
def test_an_unnamed_field_after_the_usual_ones_is_not_guessed_at(ending):
    with pytest.raises(
        InputError, match=r"line 1: `192\.0\.2\.1 - - .*--log-format.*--format lines"
    ):
        trace(lines(f"{ACCESS} {ending}"))


HAPROXY = f"{IP}:40000 [01/Mar/2026:10:00:0§.000] web app/one"
KNOWN = {
    "combined": [f"shop.example:443 {ACCESS}", f"web-1  | {ACCESS}", f"{ISO}Z stdout F {ACCESS}"],
    "ingress-nginx": [f"{ACCESS} 90 0.001 [a-80] [] 10.0.0.7:80, 10.0.0.8:80 5, 5 0, 0 502, 200 a"],
    "s3": [f"79a5 bucket {CLF} {IP} - 3E57 REST.GET.OBJECT a {GET} 200 - 5"],
    "haproxy": [
        f"haproxy[4]: {HAPROXY} 0/0/1/9/10 200 512 - - ---- 1/1/0/0/0 0/0 {{a}} {{b}} {GET}",
        f"{HAPROXY} 0/0/5007 212 -- 0/0/0/0/3 0/0",
    ],
    "squid": [f"177235920§.000      5 {IP} TCP_MISS/200 512 GET http://a/ - HIER_DIRECT/a -"],
}


@pytest.mark.parametrize(
    ("name", "line"), [(name, line) for name, samples in KNOWN.items() for line in samples]
)
def test_a_known_format(name, line):
    result = trace(lines(line), key="ip")
    assert (result.formats[0].format, result.keys["ip"].names) == (name, [IP])
    assert result.times.tolist() == BOTH


@given(
    st.lists(st.text('a" \\|', max_size=5).map('1.5 "{}" b'.format) | st.text('1 "'), min_size=1)
)
def test_a_block_is_read_as_its_lines_are(log):
    pattern = LinePattern('$msec "$first" $second', "", {})
    rows = list(map(pattern.parse_line, log))
    block = pattern.parse_block("".join(f"{line}\n" for line in log), len(log), ["first"])
    assert block is None or block["first"] == [row["first"] for row in rows]
    assert block is not None or not all(rows)
