"""The routes, the events, and the names in the template that a deployed stack depends on."""

import gzip
import json

import pytest

from tests.released.pinned import DATA, RELEASES, assert_keeps, recorded
from tests.support import template
from tests.support.lambdas import Reply, invoke, request

PROBLEMS = ["coffee-break", "mexanization", "rate-limiter"]
REQUESTS, INVOKES = recorded("d645cb9/http"), recorded("d645cb9/invoke")
ROUTES = {
    route: target
    for release in RELEASES
    for route, target in recorded(f"{release}/template")["routes"].items()
}


def sample(problem):
    return [(DATA / f"files/{problem}.{suffix}").read_bytes() for suffix in ("in", "out")]


@pytest.mark.parametrize("name", REQUESTS)
def test_a_request_gets_the_released_reply(name):
    call, released = REQUESTS[name]["request"], REQUESTS[name]["reply"]
    body = call["body"].encode() if isinstance(call["body"], str) else call["body"]
    reply = request(**{**call, "body": body})
    body = reply.json() if "json" in reply.headers["Content-Type"] else reply.body.decode()
    assert_keeps({"status": reply.status, "headers": reply.headers, "body": body}, released)


def test_gzip_in_both_directions():
    given, answer = sample("coffee-break")
    headers = {"Content-Type": "text/plain", "accept-encoding": "gzip"}
    reply = request("POST", "/coffee-break/solve", gzip.compress(given), headers)
    assert (reply.status, reply.headers["Content-Encoding"]) == (200, "gzip")
    assert gzip.decompress(reply.body) == answer


def test_a_reply_too_large_for_lambda_is_413():
    given = "1 / 1\n600000\n" + "1 " * 600_000
    assert request("POST", "/rate-limiter/solve", given.encode()).status == 413
    assert invoke("rate-limiter", {"input": given})["error"]["status"] == 413


@pytest.mark.parametrize("name", INVOKES)
def test_a_direct_invoke_gets_the_released_result(name):
    call = INVOKES[name]
    assert_keeps(invoke(call["problem"], call["event"]), call["result"])


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_ready_made_events(cloud, problem):
    given, answer = sample(problem)
    direct, api, s3 = (
        recorded(f"d645cb9/events/{problem}/{way}") for way in ("direct", "api", "s3")
    )
    assert_keeps(invoke(problem, direct), {"output": answer.decode()})
    reply = Reply.of(invoke(problem, api))
    assert (reply.status, reply.body) == (200, answer)
    cloud.put(f"{problem}/1.in", given)
    assert_keeps(invoke("batch", s3), {"batchItemFailures": []})
    assert cloud.results()[f"{problem}/1.in.out"] == answer


def test_the_sweep_records_a_dead_letter(cloud, monkeypatch):
    monkeypatch.setenv("DEAD_LETTER_QUEUE", cloud.dead_letters)
    cloud.put("coffee-break/a", b"1\n1\n5\n")
    cloud.sqs.send_message(QueueUrl=cloud.dead_letters, MessageBody=cloud.event("coffee-break/a"))
    assert_keeps(invoke("batch", {"sweep": True}), {"dead_letters": 1})
    assert_keeps(cloud.record("coffee-break/a"), {"status": "failed", "error": {"status": 503}})


@pytest.mark.parametrize("release", RELEASES)
def test_the_template_keeps_its_names(release):
    """CloudFormation deletes a resource, with its data, when its logical ID changes."""
    today = template.translated()
    assert_keeps(today, recorded(f"{release}/template")["template"])
    for name, parameter in today["Parameters"].items():
        assert "Default" in parameter, f"the release's deploy command gives no {name}"


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_leads_to_its_function(route):
    method, path = route.split()
    function, _, guard = ROUTES[route].partition(" ")
    paths = template.decide(template.properties("Api")["Body"]["paths"], HasWebPage=True)
    found = paths[path][method.lower()]
    assert function in json.dumps(found["x-amazon-apigateway-integration"])
    assert {guard or "AWS_IAM": []} in found["security"]
