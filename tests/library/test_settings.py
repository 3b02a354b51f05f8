"""Checks the settings' text. `make nginx` tries them on a real nginx."""

import random
import re
from ipaddress import ip_network

import pytest

from answerkey_tools.replay import units
from answerkey_tools.replay.simulate import Model
from answerkey_tools.replay.study import parse_search, run_study
from tests.support.traces import GET, IP, ISO, SECOND, lines, trace

LINE = f'{IP} - - [{ISO}.5Z] {GET} 200 5 "-" "curl/8"'
TABLE = "time,user,request.remote_ip,http_x_key,a;b\n" + lines(f"{ISO}.5Z,u,{IP}:5,,x", "0" * 21)
PRIVATE = ["127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1/128", "fc00::/7"]


def advise(rate, model, text=TABLE, **options):
    log = trace(text, key=model.key, repeats="keep", as_logged=True, **options)
    return run_study(log, [units.parse_rate(rate)], [model], None).limits[0].settings


@pytest.mark.parametrize(
    ("rate", "model", "zone", "limit", "note"),
    [
        ("8/s", Model(5, True, "ip"), "$binary_remote_addr 8r/s", " burst=4 nodelay", "--proxy"),
        ("10/5s", Model(1, True), "all 2r/s", "", ""),
        ("1/2s", Model(2, True, "a;b"), "$client 30r/m", " burst=1 nodelay", "holds `a;b`"),
        ("1/s", Model(1, True, "http_x_key"), "-$http_x_key 1r/s", "", "an empty key"),
        ("100/min", Model(1, True), "all 100r/m", "", "down to 99.96 a minute"),
        ("8/s", Model(5), "all 8r/s", " burst=20 delay=4", "more is rejected"),
        ("8/s", Model(1), "all 8r/s", " burst=20", "more is rejected"),
    ],
)
def test_nginx_settings(rate, model, zone, limit, note):
    settings = advise(rate, model)["nginx"]
    zone = zone.replace(" ", " zone=replay:10m rate=")
    assert settings.sections["http"] == [f"limit_req_zone {zone};"]
    assert settings.sections["location"][:2] == [
        f"limit_req zone=replay{limit};",
        "limit_req_status 429;",
    ]
    assert settings.sections["location"][2].startswith("# limit_req_dry_run on;")
    assert [note in text for text in settings.notes] == ([True] if note else [])


def test_a_rate_that_nginx_cannot_take():
    settings = advise("1/7s", Model(1, True))["nginx"]
    assert not settings.has_lines
    assert "only whole r/s or r/m, and the next exact rate above is 9r/m" in settings.notes[0]


ALB = f'{ISO}.250000Z shop {IP}:4 10.0.0.7:80 0.1 0.1 0.1 200 200 0 5 {GET} "curl" - -'
FORWARDED = "X-Forwarded-For"


@pytest.mark.parametrize(
    ("line", "key", "proxy", "header"),
    [
        (f'10.0.0.1{LINE[9:]} "{IP}"', "forwarded", "", FORWARDED),
        (f'10.0.0.1{LINE[9:]} "{IP}"', "ip", "", FORWARDED),
        (f'10.0.0.1{LINE[9:]} "6.6.6.§, {IP}"', "forwarded", "", FORWARDED),
        (f'10.0.0.1{LINE[9:]} "10.6.6.§, {IP}, 10.0.0.2"', "forwarded", "", FORWARDED),
        (f'10.0.0.1{LINE[9:]} "6.6.6.§, {IP}, 203.0.113.§"', "ip", "203.0.113.0/24", FORWARDED),
        (f'{LINE} "6.6.6.§"', "ip", "203.0.113.0/24", FORWARDED),
        (ALB, "ip", "", FORWARDED),
        (
            f"{LINE} http_true_client_ip={IP}".replace(IP, "10.0.0.1", 1),
            "http_true_client_ip",
            "",
            "True-Client-Ip",
        ),
        (f"time={ISO}.5Z proxy_protocol_addr={IP}", "proxy_protocol_addr", "", "proxy_protocol"),
        (f'{{"time":"{ISO}.5Z","http_x_real_ip":"{IP}"}}', "http_x_real_ip", "", "X-Real-IP"),
    ],
)
def test_behind_a_proxy(line, key, proxy, header):
    proxies = tuple(map(ip_network, proxy.split())) or None
    assert trace(lines(line), key=key, proxies=proxies).keys[key].names == [IP]
    settings = advise("1/s", Model(1, True, key), lines(line), proxies=proxies)["nginx"]
    *realip, zone = settings.sections["http"]
    assert realip[:-2] == [f"set_real_ip_from {network};" for network in PRIVATE + proxy.split()]
    assert realip[-2:] == [f"real_ip_header {header};", "real_ip_recursive on;"]
    assert zone.startswith("limit_req_zone $binary_remote_addr ")


@pytest.mark.parametrize(
    ("where", "case"),
    [
        (
            ["path=//%61", "path=/b.c"],
            r'$uri $replay_1 { "~^/a\\z" all; "~^/b\\.c\\z" all; default ""; }',
        ),
        (["method!=POST"], r'$request_method $replay_1 { "~^POST\\z" ""; default all; }'),
        (
            ['agent!~"; }\n'],
            r'$http_user_agent $replay_1 { "~\"; }\\x0a" ""; "" all; default all; }',
        ),
        (["agent~."], '$http_user_agent $replay_1 { "~." all; "" all; default ""; }'),
        (["url~b=1"], '$request_uri $replay_1 { "~b=1" all; default ""; }'),
        (["ip~^192"], '$remote_addr $replay_1 { "~^192" all; default ""; }'),
    ],
)
def test_where_goes_into_the_key(where, case):
    settings = advise("1/s", Model(1, True), lines(LINE), where=where)["nginx"]
    assert settings.sections["http"] == [
        f"map {case}",
        "limit_req_zone $replay_1 zone=replay:10m rate=1r/s;",
    ]
    assert settings.sections["location"][0].startswith(
        "set $replay_key $replay_1;"
    ) == case.startswith("$uri")


def test_a_network_goes_into_the_key():
    settings = advise("1/s", Model(1, True), lines(LINE), where=["ip=192.0.2.0/24", "ip=::1"])
    assert (
        settings["nginx"].sections["http"][0]
        == "geo $remote_addr $replay_1_in { 192.0.2.0/24 1; ::1 1; }"
    )


@pytest.mark.parametrize(
    ("where", "message"),
    [
        (r"path~^/\w$", r"misread `\w`"),
        ("path!~é", "misread `é`"),
        ("status=200", "cannot choose requests by `status`"),
    ],
)
def test_no_settings_where_nginx_would_count_other_requests(where, message):
    text = lines(LINE.replace("/a?", "/%D0%AF?"))
    settings = advise("1/s", Model(1, True), text, where=[where])["nginx"]
    assert (settings.has_lines, message in settings.notes[0]) == (False, True)


def test_no_realip_where_nginx_already_has_the_client():
    settings = advise("1/s", Model(1, True, "forwarded"), lines(f'{LINE} "{IP}"'))["nginx"]
    assert settings.sections["http"] == [
        "limit_req_zone $binary_remote_addr zone=replay:10m rate=1r/s;"
    ]


def test_one_file_with_fractions_does_not_vouch_for_another():
    assert trace(lines(f"{ISO}Z"), lines(f"{ISO}.5Z", "0123456789")).resolution == SECOND


@pytest.mark.parametrize(
    ("rate", "burst", "where", "product", "message"),
    [
        ("1001/s", 1, [], "nginx", "not exact"),
        ("1000/s", 1, [], "nginx", ""),
        ("2500/s", 1250, [], "api_gateway", ""),
        ("2501/s", 1, [], "api_gateway", "in some regions is 2,500"),
        ("1/s", 5001, [], "api_gateway", "in every region is 10,000"),
    ],
)
def test_warnings(rate, burst, where, product, message):
    settings = advise(rate, Model(burst, True), lines(LINE), where=where)[product]
    assert [message in text for text in settings.warnings] == ([True] if message else [])


@pytest.mark.parametrize(
    ("rate", "model", "expected", "note"),
    [
        ("1/10s", Model(5, True), "ThrottlingRateLimit: 0.1 ThrottlingBurstLimit: 5", ""),
        ("1/3s", Model(1, True, "user"), "RateLimit: 0.333333333333 BurstLimit: 1", "rounded"),
        ("1/s", Model(5), "", "never queues"),
        ("1/s", Model(5, True, "request.remote_ip"), "", "not by IP"),
    ],
)
def test_api_gateway_settings(rate, model, expected, note):
    settings = advise(rate, model)["api_gateway"]
    assert " ".join(settings.sections["lines"]) == expected
    assert note in settings.notes[0] if note else not settings.notes


def test_whole_seconds_give_no_settings_for_a_bucket_that_fills_sooner():
    both = advise("10/s", Model(9, True), lines(f"{ISO}Z"))
    for product in ("nginx", "api_gateway"):
        assert not both[product].has_lines
        assert "--burst of 10" in both[product].notes[0]


@pytest.mark.parametrize("seed", range(20))
def test_advice_from_whole_seconds_holds_for_the_true_times(seed):
    rng = random.Random(seed)
    exact = [rng.randrange(30_000) + rng.choice([0, 30_000]) for _ in range(rng.randint(50, 400))]
    fine = trace("\n".join(map(str, exact)), unit=10**6)
    coarse = trace("\n".join(str(time // 1000) for time in exact), unit=SECOND)

    def try_limit(times, rate, burst, search=None):
        return run_study(times, [units.parse_rate(rate)], [Model(burst, True)], search).limits[0]

    result = try_limit(coarse, "3/s", 20, parse_search(True, None, "1%", None))
    bounds = re.findall(r"\d+", result.settings["nginx"].notes[0])
    assert int(bounds[0]) <= try_limit(fine, "3/s", 20).summary.rejected <= int(bounds[-1])
    rate, burst = (
        line.split()[1] for line in result.lowest.settings["api_gateway"].sections["lines"]
    )
    assert try_limit(fine, f"{rate}/s", int(burst)).summary.rejected <= len(exact) // 100
