"""Where figures could be wrong, reading stops, and the option that it names gives right ones."""

import gzip
import random
import re
import shlex
from collections import Counter
from ipaddress import ip_network
from zoneinfo import ZoneInfo

import pytest

from answerkey.errors import InputError
from answerkey_tools.replay.reading.addresses import PRIVATE_NETWORKS
from tests.support.traces import (
    ACCESS,
    BOTH,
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

HOUR = 3600 * SECOND
BERLIN = ZoneInfo("Europe/Berlin")
ISTIO = (
    f'[{ISO}Z] {GET} 200 - a - "-" 0 8 5 4 "-" "c" "r" "h" "u" {{}}|80|| a:1 b:1 {IP}:5 - default'
)


def objects(*fields):
    return lines("\n".join(f'{{"time":"{ISO}Z",{field}}}' for field in fields))


@pytest.mark.parametrize(
    "text",
    [
        objects('"req":{"url":"/a"}', '"res":200'),
        objects('"msg":"Request starting GET /a"', '"msg":"Request finished GET /a"'),
        objects('"url":"/a"', '"url":"https://api.example/b"'),
        objects('"msg":"GET /a"', '"msg":"HTTP Request: GET https://api.example/b"'),
        objects('"method":"GET"', '"res":200'),
        objects('"logger":"httpx"', '"logger":"uvicorn.access"'),
        lines(f"time={ISO}Z path=/a\ntime={ISO}Z msg=tick"),
        "metric_name,time\n" + lines(f"vus,{ISO}Z\nhttp_reqs,{ISO}Z"),
        lines(f"{ISTIO.format('outbound')}\n{ISTIO.format('inbound')}"),
    ],
    ids=range(9),
)
def test_lines_that_are_no_requests(text):
    with pytest.raises(InputError, match="--each-line") as raised:
        trace(text)
    [where] = shlex.split(re.search("--where (.*);", str(raised.value))[1])
    assert trace(text, where=[where]).times.tolist() == BOTH
    assert len(trace(text, each_line=True).times) == 4


def test_a_late_line_with_no_request():
    with pytest.raises(InputError, match="line 2001: the request has no `path`"):
        trace(f'{{"time":"{A}","path":"/"}}\n' * 2000 + f'{{"time":"{B}"}}\n')


@pytest.mark.parametrize(
    ("text", "field", "total"),
    [
        ("minute,hits\n" + lines(f"{ISO}Z,5§"), "hits", 101),
        (objects('"Sum":§.0', '"Sum":2'), "Sum", 5),
        ("time;seen\n" + lines("2026-03-01 10:0§:00;17", "013"), "seen", 51),
    ],
)
def test_rows_that_sum_up_requests(text, field, total):
    with pytest.raises(InputError, match=f"--count {field};"):
        trace(text)
    result = trace(text, count=field)
    assert (len(result.times), result.resolution) == (total, (60 if total == 51 else 1) * SECOND)


def test_the_limit_on_counts():
    with pytest.raises(InputError, match="line 2: the counts are past the limit"):
        trace(f"time,count\n{A},{10**15}\n", count="count")


@pytest.mark.parametrize(
    ("text", "message", "answer", "hours"),
    [
        (lines(f'time="{ISO}" tz=Europe/Berlin'), "--zone", {"zone": BERLIN}, -1),
        ("time,zone\n" + lines(f"{ISO},+02:00"), "time,zone", {"column": "time,zone"}, -2),
        ("time,x\n" + lines("2026-03-01 10:00:0§,PM"), "time,x", {"column": "time,x"}, 12),
        (
            lines(f'{{"time":"2026-03-01T10:05:00Z","got":"{ISO}Z"}}'),
            "earlier",
            {"column": "got"},
            0,
        ),
    ],
)
def test_a_part_of_the_time_that_is_not_read(text, message, answer, hours):
    with pytest.raises(InputError, match=message):
        trace(text)
    assert trace(text, **answer).times.tolist() == [time + hours * HOUR for time in BOTH]


def test_a_zone_in_a_line_that_is_not_read():
    with pytest.raises(InputError, match=r"`IST` stands by the time.*--zone"):
        trace(lines("2026-03-01 10:00:0§ IST GET /"), format="lines")


def test_a_clock_that_goes_back():
    night = [f"2026-10-25 {time}:00\n" for time in ("01:50", "02:30", "02:10", "03:00")]
    with pytest.raises(InputError, match=r"line 3: the clock goes back.*--zone"):
        trace("".join(night))
    times = trace("".join(night), zone=BERLIN).times
    assert [(time - times[0]) // (60 * SECOND) for time in times] == [0, 40, 80, 130]
    with pytest.raises(InputError, match="its hour came twice"):
        trace("".join(reversed(night)), zone=BERLIN)


@pytest.mark.parametrize(
    ("text", "unit", "message"),
    [
        (f"{A}\n{B}\n2036-03-01T10:00:00Z\n{B}\n", 0, "line 3: .* lies years from"),
        ("1772359200\n1772359201\n", 10**6, "check --unit"),
    ],
)
def test_times_that_cannot_be_meant(text, unit, message):
    with pytest.raises(InputError, match=f"{message}.*--as-logged"):
        trace(text, unit=unit)
    assert len(trace(text, unit=unit, as_logged=True).times) == text.count("\n")


@pytest.mark.parametrize(
    ("text", "key", "message", "answer"),
    [
        (objects('"remote_addr":"10.0.0.1","xff":"192.0.2.§"'), "remote_addr", "--key xff", "xff"),
        (objects('"ip":"10.0.0.1","visitor":"192.0.2.§"'), "ip", "--key visitor", "visitor"),
    ],
)
def test_a_key_that_is_a_proxys_address(text, key, message, answer):
    with pytest.raises(InputError, match=message):
        trace(text, key=key)
    assert trace(text, key=answer).keys[answer].names == ["192.0.2.0", "192.0.2.1"]
    assert trace(text, key=key, proxies=()).keys[key].names == ["10.0.0.1"]


@pytest.mark.parametrize("key", ["ip", "forwarded"])
def test_a_proxy_with_a_public_address(key):
    text = lines(f'{ACCESS} "198.51.100.§"')
    with pytest.raises(InputError, match=rf"such as {IP}: .* --proxy"):
        trace(text, key=key)
    assert len(trace(text, key=key, proxies=(ip_network(IP),)).keys[key].names) == 2
    assert trace(text, key=key, proxies=()).keys[key].names == [IP]


def test_a_where_that_keeps_only_late_requests_silences_no_question():
    line = f'{{"time":"{A}","ip":"10.0.0.1","visitor":"{IP}","path":"/§"}}'
    with pytest.raises(InputError, match="--key visitor"):
        trace(lines(line, "0" * 1500 + "1"), key="ip", where=["path=/1"])


def test_a_forwarded_list_that_starts_after_the_first_lines():
    line = f"10.0.0.1{ACCESS[9:]}"
    text = lines(line, "0" * 1200) + lines(f'{line} "203.0.113.§"', "12")
    with pytest.raises(InputError, match="line 1201: a forwarded list starts here"):
        trace(text, key="ip")
    plain = '$remote_addr - - [$time_local] "$request" $status $bytes "$http_referer" "$agent"'
    formats = (plain, f'{plain} "$http_x_forwarded_for"')
    assert (
        len(trace(text, key="ip", log_formats=formats, proxies=PRIVATE_NETWORKS).keys["ip"].names)
        == 3
    )


def test_where_hides_no_timed_line_in_a_second_form():
    with pytest.raises(InputError, match=r"line 3: .* does not fit combined"):
        trace(lines(ACCESS) + f"{B} handled /a\n", where=["path~^/"])


def test_two_headers_that_disagree():
    text = objects(f'"remote_addr":"10.0.0.1","xff":"9.9.9.§","http_x_real_ip":"{IP}"')
    with pytest.raises(InputError, match="name different clients"):
        trace(text, key="ip")
    assert trace(text, key="http_x_real_ip").keys["http_x_real_ip"].names == [IP]


def test_a_cdn_that_carries_half_of_the_requests():
    text = lines(f'{ACCESS} "-"\n203.0.113.§{ACCESS[9:]} "198.51.100.1"', "012")
    with pytest.raises(InputError, match="--proxy private"):
        trace(text, key="ip")
    assert len(trace(text, key="ip", proxies=PRIVATE_NETWORKS).keys["ip"].names) == 4
    assert len(trace(text, key="ip", proxies=(ip_network("203.0.113.0/24"),)).keys["ip"].names) == 2


def test_several_forgers_behind_a_private_proxy_raise_no_question():
    line = f"10.0.0.1{ACCESS[9:]}"
    text = lines(f'{line} "{IP}"\n{line} "6.6.6.6, 203.0.113.§"', "0123")
    assert len(trace(text, key="forwarded").keys["forwarded"].names) == 5


def every_other(text):
    return "".join(text.splitlines(keepends=True)[::2])


FULL_LOG = requests(0, 99)
TWICE = {
    "a copy": [FULL_LOG, gzip.compress(FULL_LOG.encode(), mtime=0)],
    "an excerpt": [FULL_LOG, requests(40, 50)],
    "some lines": [FULL_LOG, every_other(FULL_LOG)],
    "an overlap": [requests(0, 70), requests(50, 99)],
    "an overlap of one line": [requests(0, 70), requests(69, 99)],
    "grep's lines": [FULL_LOG, re.sub("(?m)^(?=.)", "access.log:", requests(5, 9))],
    "a copy in one file": [FULL_LOG * 2],
    "an overlap in one file": [requests(0, 70) + requests(50, 99)],
    "the same, the later first": [requests(50, 99) + requests(0, 70)],
    "an excerpt above its log": [every_other(FULL_LOG) + FULL_LOG],
    "each line twice": ["".join(sorted(FULL_LOG.splitlines(keepends=True) * 2))],
}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("name", TWICE)
def test_requests_that_are_given_twice(name, order):
    texts, once = TWICE[name][::order], trace(FULL_LOG, profile=True)
    with pytest.raises(InputError, match=r"line \d+ repeats .* line \d+: .*--repeats drop"):
        trace(*texts)
    result = trace(*texts, repeats="drop", profile=True)
    assert (sorted(result.times), result.paths[0][1]) == (once.times.tolist(), 1)
    assert len(result.keys["ip"].indexes) == result.lines["requests"] == 99
    assert len(trace(*texts, repeats="keep").times) == 99 + result.lines["filtered"]


@pytest.mark.parametrize(
    "texts",
    [
        [requests(0, 50), requests(50, 99)],
        [FULL_LOG, requests(0, 99, "192.0.2.2")],
        [requests(0, 3) * 30],
        ["".join(line * 60 for line in FULL_LOG.splitlines(keepends=True))],
    ],
    ids=range(4),
)
def test_requests_that_are_only_alike(texts):
    assert len(trace(*texts).times) == sum(text.count("\n") for text in texts)


@pytest.mark.parametrize("seed", range(10))
def test_a_line_counts_as_often_as_the_fullest_file_has_it(seed):
    rng = random.Random(seed)
    files = [sorted(rng.choices(range(9), k=30)) for _ in range(3)]
    texts = [lines(ACCESS, map(str, seconds)) for seconds in files]
    union = Counter(files[0]) | Counter(files[1]) | Counter(files[2])
    assert Counter((time - TEN) // SECOND for time in trace(*texts, repeats="drop").times) == union
