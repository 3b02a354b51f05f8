"""Each kind of line must give the right time and the right client."""

import json

import pytest

from answerkey.errors import InputError
from tests.support.traces import CLF, GET, IP, ISO, SECOND, TEN, A, B, lines, trace

AGENT = '"Mozilla/5.0 (X11; 5; x64) Chrome/120.0.0.0"'
# Each entry has a line, its milliseconds past the second, and its client.
LOGS = {
    "common": (f"{IP} - bob {CLF} {GET} 200 5", 0, IP),
    "host names": (f'a.example - - {CLF} {GET} 200 5 "-" {AGENT}', 0, "a.example"),
    "IPv6": (f"2001:db8::1 - - {CLF} {GET} 200 5", 0, "2001:db8::1"),
    "virtual host": (f"10.0.0.7:443 {IP} - - {CLF} {GET} 200 5", 0, IP),
    "a date in the URL": (f'{IP} - - {CLF} "GET /?from=2020-01-01T00:00:00Z" 200 5', 0, IP),
    "syslog before it": (f"Mar  1 10:00:09 10.0.0.7 nginx: {IP} - - {CLF} {GET} 200 5", 0, IP),
    "ELB": (f'{ISO}.250000Z shop {IP}:4 10.0.0.7:80 0 0 0 200 200 0 5 {GET} "c" - -', 250, IP),
    "S3": (f"79a59df9 bucket {CLF} {IP} - 3E57 REST.GET.OBJECT a {GET} 200 - 5", 0, IP),
    "Envoy": (f'[{ISO}.250Z] {GET} 200 - 0 5 4 3 "{IP}" "a "b"" "r" "a" "10.0.0.7:80"', 250, IP),
    "an older time in it": (
        f'{{"time":"{ISO}Z","user":{{"start_time":"{B}"}},"ip":null}}',
        0,
        None,
    ),
    "Rails": (f'Started GET "/a" for {IP} at 2026-03-01 05:00:0§ -0500', 0, IP),
    "RFC 2822": ("Sun, 01 Mar 2026 05:00:0§ -0500", 0, None),
    "date": ("Sun Mar  1 02:00:0§ PST 2026", 0, None),
    "JavaScript": ("Sun Mar 01 2026 11:00:0§ GMT+0100 (Central European Time)", 0, None),
    "Go's String": ("2026-03-01 11:00:0§.25 +0100 CET", 250, None),
    "Docker": (
        json.dumps({"log": f"{IP} - - {CLF} {GET} 200 5\n", "time": B}, ensure_ascii=False),
        0,
        IP,
    ),
    "Traefik": (
        f'{{"ClientAddr":"{IP}:5","Duration":1500000000,"StartLocal":"{ISO}.25Z",'
        f'"StartUTC":"{ISO}.25Z","time":"{B}"}}',
        250,
        IP,
    ),
    "zap": (f'{{"ts":1.77235920§25e+09,"request":{{"remote_addr":"{IP}:5"}},"size":5}}', 250, IP),
    "grep": (f"logs/a.example-access.log.2.gz:{IP} - - {CLF} {GET} 200 5", 0, IP),
    "grep, IPv6": (f"access.log:1§:2001:db8::1 - - {CLF} {GET} 200 5", 0, "2001:db8::1"),
    "grep -n": (f"1§:a.example - - {CLF} {GET} 200 5", 0, "a.example"),
    "grep --color": (f"\x1b[35m\x1b[Ka.log\x1b[m\x1b[K:{IP} - - {CLF} {GET} 200 5", 0, IP),
    "Compose": (f"web-1  | {IP} - - {CLF} {GET} 200 5", 0, IP),
    "kubectl": (f"[pod/web-7/nginx] {ISO}.25Z {IP} - - {CLF} {GET} 200 5", 0, IP),
    "a late shipper": (f"2026-03-01T10:05:00.5Z stdout F {IP} - - {CLF} {GET} 200 5", 0, IP),
    "a forged user": (f"{IP} - 6.6.6.6 - - {CLF} {GET} 401 5", 0, IP),
    "a port": (f"{IP}:5000§ - - {CLF} {GET} 200 5", 0, IP),
    "mapped": (f"::ffff:c000:201 - - {CLF} {GET} 200 5", 0, IP),
    "IPv6 in full": (f'{{"time":"{ISO}Z","ip":"[2001:0DB8:0:0:0:0:0:1]:5§"}}', 0, "2001:db8::1"),
    "$msec": (f'{IP} - - {CLF} {GET} 200 5 "-" {AGENT} msec=177235920§.250', 250, IP),
    "a forged $msec": (f'{IP} - - {CLF} {GET} 200 5 "-" "a msec=177235920§.250"', 0, IP),
    "$msec in JSON": (f'{{"time_local":"{CLF[1:-1]}","msec":"177235920§.250"}}', 250, None),
    "$request_time": (f'{IP} - - [2026-03-01T10:00:0§.750Z] {GET} 200 5 "-" "a" rt=0.500', 250, IP),
    "rt, whole seconds": (f"{IP} - - {CLF} {GET} 200 5 rt=0.250", 0, IP),
    "request_time in JSON": ('{"msec":177235920§.750,"request_time":0.5}', 250, None),
    "ALB's two times": (
        f'h2 {B[:-1]}.900000Z app/a/1 {IP}:4 - 0.1 0.2 0.3 200 200 9 5 {GET} "c" - - arn "R" "a" '
        f'"-" 0 {ISO}.250000Z "forward"',
        250,
        IP,
    ),
    "a header's date": (f'{{"ts":177235920§,"headers":{{"date":"{A}","ip":"6.6.6.6"}}}}', 0, None),
    "the host's address": (
        f'{{"time":"{ISO}Z","host":{{"ip":"10.0.0.9"}},"source":{{"ip":"{IP}"}}}}',
        0,
        IP,
    ),
    "Loki": (f'{ISO}Z {{job="nginx"}} {IP} - - {CLF} {GET} 200 5', 0, IP),
    "RFC 5424 before it": (f"<190>1 {ISO}Z 10.0.0.5 nginx - - - {IP} - - {CLF} {GET} 200 5", 0, IP),
    "a client that is no address": (
        f'{{"time":"{ISO}Z","client":"ios","remote_ip":"{IP}/32"}}',
        0,
        IP,
    ),
    "a list in it": (f'{{"at":"{ISO}Z","ip":"{IP}","tags":["a"]}}', 0, IP),
}
# These are in no known format.
OTHERS = {
    "forwarded": (f"{IP}, 10.0.0.7 - - {CLF} {GET} 200 5", 0, IP),
    "nginx errors": (f"2026/03/01 10:00:0§ [error] 7#7: to 10.0.0.7, client: {IP}, x", 0, None),
    "Apache errors": (f"[Sun Mar 01 10:00:0§.250000 2026] [core:error] [client {IP}:5] x", 250, IP),
    "RFC 5424": (f"<134>1 2026-03-01T11:00:0§.25+01:00 edge app 7 - - from {IP}", 250, IP),
    "Python": (f"INFO:2026-03-01 10:00:0§,250:root:{IP}, 2, 3", 250, IP),
    "log4j": (f"[2026-03-01 10:00:0§,250] INFO {IP}, 200", 250, IP),
    "bars": (f"2026-03-01 10:00:0§,250 | INFO | {IP} said a, b", 250, None),
    "a colon": (f"2026-03-01 10:00:0§:250 INFO {IP}", 250, IP),
    "Go": (f"2026/03/01 10:00:0§.250000 {IP} GET /", 250, IP),
    "only numbers": (f"{ISO}Z 200 0.25", 0, None),
    "a file's name first": (f"api.log.2026-03-02_13:53:08 {ISO}.25Z {IP}", 250, IP),
    "tabs": (f"{IP}\t-\t{CLF}\t{GET}\t200", 0, IP),
    "Gin": (f'[GIN] 2026/03/01 - 10:00:0§ | 200 | 1.2ms | {IP} | GET "/"', 0, IP),
    "Django": (f"[01/Mar/2026 10:00:0§,250] {GET} 200 5", 250, None),
    "Tomcat": (f"01-Mar-2026 10:00:0§.250 INFO [main] {IP}", 250, IP),
    "Java": (f"Mar 01, 2026 1:00:0§ PM +0300 org.Shop {IP}", 0, IP),
    "PostgreSQL": (f"2026-03-01 11:00:0§.250 CET [7] LOG: host={IP}", 250, IP),
    "HTTP": (f"Sun, 01 Mar 2026 10:00:0§ GMT {IP} GET /", 0, IP),
    "host after the client": (f"{IP} shop.example - - {CLF} {GET} 200 5", 0, IP),
    "grep, a dated file": (f"app.log.2026-02-01-00:00:00:{ISO}Z {IP} GET /", 0, IP),
    "grep, JSON": (f'a.jsonl:{{"time":"{ISO}Z","ip":"{IP}"}}', 0, IP),
    "Werkzeug": (
        f"2026-03-01 10:00:0§,250 - INFO - {IP} - - [01/Mar/2026 10:00:0§] {GET}",
        250,
        IP,
    ),
    "a server first": (f"{ISO}Z upstream=10.0.0.9:80 client_ip={IP} GET /", 0, IP),
    "an address in the agent": (f'{ISO}Z "Bot 6.6.6.6" {IP} GET /', 0, None),
    "a date in the URL first": (f"GET /?from=2020-01-01T00:00:00Z at {ISO}Z", 0, None),
    "a process": ("2026-03-01 10:00:0§,250-120§-INFO-GET /a", 250, None),
    "a process like a zone": ("2026-03-01 10:00:0§,250-1200-INFO-GET /a", 250, None),
    "p.m.": ("2026-03-01 1:00:0§ p.m. GMT+3 GET /", 0, None),
    "git's date": ("Sun Mar 1 11:00:0§ 2026 +0100 GET /", 0, None),
    "Spring": (f"{ISO}Z INFO request [GET /a, client={IP}]", 0, IP),
    "labels": (f"{ISO}Z [Sent-to 10.0.0.9] [Client {IP}]", 0, None),
}


def assert_read(line, millis, client, **options):
    result = trace(lines(line), unit=SECOND, key="ip" if client else None, **options)
    assert result.times.tolist() == [TEN + millis * 10**6, TEN + SECOND + millis * 10**6]
    assert [key.names for key in result.keys.values()] == ([[client]] if client else [])
    assert result.resolution == (1 if millis else SECOND)


@pytest.mark.parametrize(("line", "millis", "client"), LOGS.values(), ids=LOGS)
def test_a_known_format(line, millis, client):
    assert_read(line, millis, client)


@pytest.mark.parametrize(("line", "millis", "client"), OTHERS.values(), ids=OTHERS)
def test_any_other_is_read_only_on_request(line, millis, client):
    with pytest.raises(InputError, match="no known format"):
        trace(lines(line), unit=SECOND)
    assert_read(line, millis, client, format="lines")
