"""Tests the profile, the comparison of limits, the search for clients, and the page."""

import json
from html.parser import HTMLParser

from tests.support.command import answerkey

BOT, HOSTILE = "203.0.113.66", "/<script>alert(1)</script>"


def line(client, millis, path, agent):
    request = f'"GET {path} HTTP/1.1" 200 5 "-" "{agent}"'
    return f"{client} - - [01/Mar/2026:10:00:{millis / 1000:06.3f} +0000] {request}\n"


# For ten seconds, a bot sends 60 a second, and each of 20 people sends 2.
LOG = "".join(
    [line(BOT, n * 1000 // 60, HOSTILE, "<img src=x>`") for n in range(600)]
    + [line(f"192.0.2.{c}", n * 500 + c, f"/a?{n}", "b") for c in range(20) for n in range(20)]
).encode()


def replay(words):
    done = answerkey("replay", "-", *words.split(), given=LOG)
    assert (done.returncode, done.stderr) == (0, b"")
    return json.loads(done.stdout) if "--json" in words else done.stdout.decode()


def rows(words):
    return [" ".join(row.split()) for row in replay(words).splitlines()]


def test_the_profile():
    report = replay("--json")
    assert (report["limits"], report["profile"]["peaks"]["s"]["requests"]) == ([], 100)
    assert report["profile"]["paths"][1] == {"path": "/a", "requests": 400}
    assert {
        f"{BOT} 600 60% 60 600 600",
        "peak/s 2 2 60 60 60",
        "Read: format combined, with the time in `time` and the client in `remote_addr`",
    } <= set(rows(""))


def test_the_profile_of_bare_times_has_no_clients():
    report = json.loads(answerkey("replay", "--unit", "s", "--json", given=b"1\n1\n5\n").stdout)
    assert (report["profile"]["clients"], report["profile"]["peaks"]["s"]["requests"]) == ({}, 2)


def test_the_lowest_limit_that_hits_only_the_bot():
    for words in "--limit 60/s --key ip --max-clients 1", "--max-clients 5%":
        lowest = replay(f"{words} --reject --json")["limits"][0]["lowest"]
        assert (lowest["limit"], lowest["clients_hit"]) == ("2/s", 1)
        assert lowest["hardest_hit"] == [{"key": BOT, "requests": 600, "rejected": 580}]
    assert f"{BOT} 600 580 96.7%" in rows("--limit 60/s --max-clients 1 --reject")


def test_a_search_that_finds_no_rate_advises_none():
    words = ["replay", "--json", "--max-clients", "0", "--burst", "1", "--reject"]
    (limit,) = json.loads(answerkey(*words, given=line(BOT, 5, "/", "a").encode() * 2).stdout)[
        "limits"
    ]
    assert (limit["lowest"], limit["settings"]) == (None, None)


def test_a_log_with_no_address_names_no_client():
    report = json.loads(answerkey("replay", "--json", given=b"time=2026-03-01T10:00:00Z\n").stdout)
    assert report["trace"]["client_fields"] == []


def test_a_search_names_every_client_that_it_hits():
    assert len(replay("--max-clients 100% --json")["limits"][0]["lowest"]["hardest_hit"]) == 21


def test_bursts_and_keys_side_by_side_are_those_of_single_runs():
    together = replay("--limit 2/s --burst 1,5 --key ip,agent --reject --json")["limits"]
    pairs = [(key, burst) for key in ("ip", "agent") for burst in (1, 5)]
    alone = (replay(f"--limit 2/s --burst {b} --key {key} --reject --json") for key, b in pairs)
    assert together == [report["limits"][0] for report in alone]
    repeated = "--limit 2/s --burst 1 --burst 5 --key ip --key agent --reject --json"
    assert replay(repeated)["limits"] == together
    assert "2/s, burst 5, by ip 1000 576 57.6% 1" in rows(
        "--limit 2/s --burst 1,5 --key ip,agent --reject"
    )


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


def test_the_page(tmp_path):
    path = tmp_path / "report.html"
    replay(f"--limit 2/s --burst 5 --key ip,agent --reject --where path!~<b> --html {path}")
    page = Page(path.read_text())
    assert not page.tags & {"script", "img", "link"}
    assert not {"src", "href"} & dict(page.attributes).keys()
    for text in HOSTILE, "<img src=x>`", "path!~<b>", BOT, "limit_req_status 429;":
        assert text in page.text
    assert page.text.index("rejects 576 of 1000") < page.text.index("limit_req_zone")
    assert page.text.index("limit_req_zone") < page.text.index("Over time")
    assert "with the time in time and" in page.text
    arriving, hit = [value for name, value in page.attributes if name == "d"][:2]
    assert arriving == "M0 0" + "V100h1" * 10 + "V0z"
    assert hit == "M0 0V54h1" + "V58h1" * 9 + "V0z"


def test_the_page_says_when_nobody_is_hit(tmp_path):
    replay(f"--limit 500/s --html {tmp_path / 'report.html'}")
    assert "500/s hits nobody" in Page((tmp_path / "report.html").read_text()).text
