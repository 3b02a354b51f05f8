"""The web functions behind the in-process gateway: their own routes, and no 5xx on any other."""

import base64
import hashlib
import logging
import re
import time
from itertools import product

import pytest

from answerkey import problems
from answerkey.aws import telemetry
from answerkey.messages import LANGUAGES
from answerkey_tools.statements.page import pages_of
from tests.support.files import ROOT
from webapp import link_routes
from webapp.bundle import bundle
from webapp.table import AuthorizedLink

METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
WORDS = ["app", "link", "jobs", "problems", "coffee-break", "steps", "x", "%2F\n{id}Ж"]
HUNTS = [
    b'{"step": 0, "output": ""}',
    b'{"aim": [], "step": 1}',
    b'{"input": "1 1 5", "output": "x"}',
]
UNKNOWN_TOKEN = "x" * 43
QUERIES = ["", "at=&case=0&job=x", "size=0&seed=-1&shape=", "name=.zip&size=x", f"at={10**19}"]


def test_no_path_or_method_gives_a_5xx(gateway, monkeypatch):
    # The table is left out, since moto is slow.
    monkeypatch.setattr("webapp.table.find_live_link", lambda _: AuthorizedLink("id", True))
    monkeypatch.setattr("webapp.table.charge", lambda *_, **__: None)
    paths = ["/" + "/".join(w) for size in range(1, 5) for w in product(WORDS, repeat=size)]
    paths += [f"{path}/" for path in paths[:600]]
    seen = {
        gateway(method, path, token=UNKNOWN_TOKEN).status for path in paths for method in METHODS
    }
    assert seen == {200, 201, 400, 403, 404}
    operations = ["solve", "validate", "check", "explain", "steps", "hunt", "generate", "jobs"]
    for operation, query, body in product(
        operations, QUERIES, [b"", b"1 1 5", b'{"at": []}', *HUNTS]
    ):
        reply = gateway(
            "POST", f"/link/mexanization/{operation}?{query}", body, token=UNKNOWN_TOKEN
        )
        assert reply.status in {200, 201, 400, 413}


def test_every_route_but_the_page_is_closed_without_a_live_link(gateway):
    """The routes come from the resolver, so a new one is tried without being named here."""
    refusals = {
        None: 401,
        "": 401,
        "short": 401,
        UNKNOWN_TOKEN: 403,
        gateway.new_token(days=-1): 403,
    }
    routes = [*link_routes.app._static_routes, *link_routes.app._dynamic_routes]
    calls = {(route.method, route.path) for route in routes} - {("GET", "/app")}
    assert ("POST", "/link/<name>/<operation>") in calls
    words = {"<name>": "coffee-break", "<operation>": "solve"}
    for method, rule in [*calls, ("GET", "/link/no/such/route"), ("GET", "/link/../app")]:
        path = "/".join(words.get(part, part) for part in rule.split("/"))
        for token, status in refusals.items():
            reply = gateway(method, path, b"1 1 5", token=token)
            code = "no_token" if status == 401 else "bad_token"
            assert (reply.status, reply.json()["code"]) == (status, code), (path, token)
    assert gateway("GET", "/app").status == 200
    assert len(gateway.dynamodb.scan(TableName="LinkTable")["Items"]) == 1  # nothing was counted


def test_a_stranger_costs_no_log_line_or_metric(gateway, monkeypatch):
    written = []
    monkeypatch.setattr(logging.Logger, "handle", lambda _, record: written.append(record))
    monkeypatch.setattr(telemetry.metrics, "flush_metrics", lambda: written.append("metrics"))
    for token in (None, UNKNOWN_TOKEN):
        gateway("POST", "/link/coffee-break/solve", b"1 1 5", token=token)
    gateway("GET", "/app")
    assert written == []
    gateway("POST", "/link/coffee-break/solve", b"1 1 5", token=gateway.new_token())
    assert len(written) == 2


def test_a_link_stops_at_the_moment_it_expires(gateway, monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    token = gateway.new_token(days=1)
    now += 86_399
    assert gateway("GET", "/link/problems", token=token).status == 200
    now += 1
    assert gateway("GET", "/link/problems", token=token).status == 403


@pytest.mark.parametrize("call", ["POST /link/jobs", "GET /link/jobs/x", "POST /link/app"])
def test_a_link_never_reaches_the_routes_of_another_function(gateway, call):
    reply = gateway(*call.split(), token=gateway.new_token())
    assert (reply.status, reply.json()["code"]) == (404, "not_found")


@pytest.mark.parametrize(
    ("function", "path"),
    [("WebFunction", "/app/jobs/x"), ("JobsFunction", "/app"), ("JobsFunction", "/link/problems")],
)
def test_a_function_has_only_its_own_routes(gateway, function, path):
    event = {"resource": path, "httpMethod": "GET", "requestContext": {"stage": "v1"}}
    event["headers"] = {"authorization": f"bearer {gateway.new_token()}"}
    assert gateway.invoke(function, event)["statusCode"] == 404


def test_the_policy_allows_the_pages_own_code_and_no_other(gateway):
    page = gateway("GET", "/app")
    policy = dict(
        rule.split(" ", 1) for rule in page.headers["Content-Security-Policy"].split("; ")
    )
    for tag in ("script", "style"):
        blocks = re.findall(rf"<{tag}[^>]*>(.*?)</{tag}>".encode(), page.body, re.S)
        digests = (base64.b64encode(hashlib.sha256(block).digest()).decode() for block in blocks)
        assert policy[f"{tag}-src"].split() == [f"'sha256-{digest}'" for digest in digests] != []
    assert (policy["default-src"], "unsafe-" in str(policy)) == ("'none'", False)
    assert set(re.findall(rb'(?:src|href)="(.{5})', page.body)) == {b"data:"}
    for module in (ROOT / "functions/web/webapp/static").glob("*.js"):
        assert page.body.count(f'modules["{module.name}"] = '.encode()) == 1


@pytest.mark.parametrize(
    "code", ['import * as b from "./b.js";', "export default 1;", "export let a;", "'</script>'"]
)
def test_code_that_cannot_be_joined_is_named(code):
    with pytest.raises(ValueError, match=r"a\.js cannot go into the page"):
        bundle({"index.html": '<script type="module" src="a.js"></script>', "a.js": code})


def test_each_refusal_has_a_code_to_branch_on(gateway, monkeypatch):
    def code(path, body=b""):
        return gateway("POST", f"/link/mexanization/{path}", body, token=token).json()["code"]

    token = gateway.new_token()
    assert code("solve", b"x") == "bad_input"
    assert code("explain?at=2", b"1 1 5") == code("explain?at=x", b"1 1 5") == "bad_argument"
    assert code("solve", b"1 250000" + b" 0" * 250_000) == "past_judge_size"
    assert code(f"jobs?size={10**9}") == "too_large"
    monkeypatch.setattr("webapp.table.DAILY_QUOTAS", {"requests": 1})
    assert code("solve") == "quota"


@pytest.mark.parametrize("base", ["/link", ""])
def test_a_new_job_is_201_with_a_form_for_its_size_and_for_two_minutes(gateway, base):
    reply = gateway("POST", f"{base}/rate-limiter/jobs?size=99", token=gateway.new_token())
    upload = reply.json()["upload"]
    assert (reply.status, upload["max_bytes"], upload["expires_in"]) == (201, 99, 120)


def test_a_route_answers_in_russian_only_when_it_is_asked_to(gateway):
    token = gateway.new_token()
    said = [
        gateway("POST", f"/link/mexanization/solve{query}", b"1 2 8", token=token).json()["detail"]
        for query in ("?lang=ru", "", "?lang=xx", "?lang=en")
    ]
    assert said[0].startswith("строка 1, набор 1: ожидалось: 2 числа")
    assert (said[1], ["curl" in text for text in said]) == (said[2], [False, True, True, False])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_page_gets_the_limits_and_subtasks_as_the_statement_words_them(gateway, language):
    reply = gateway("GET", f"/link/problems?lang={language}", token=gateway.new_token())
    for description in reply.json()["problems"]:
        [page] = pages_of(problems.load(description["problem"]), language, scoring=True)
        assert description["sentences"] == {
            "limits": page.limits,
            "scoring": page.scoring_rule,
            "subtasks": [limits for _points, limits in page.subtasks],
        }


def test_no_route_gives_an_ordinary_link_the_editorial(gateway):
    token = gateway.new_token()
    for path in ("problems", "rate-limiter", "rate-limiter/lesson"):
        reply = gateway("GET", f"/link/{path}?editorial=yes", token=token)
        assert (reply.status, b"out[i - X]" in reply.body) == (200, False)
