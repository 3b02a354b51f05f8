"""The page's addresses, the routes of links and jobs, and the links and jobs that stacks hold."""

import json
import time
from urllib.parse import urlsplit

import pytest

from tests.released.pinned import DATA, assert_keeps, recorded
from tests.released.stack import serve
from tests.support.command import answerkey
from tests.support.zips import read_tree

REQUESTS, STORED = recorded("5501466/http"), recorded("5501466/stored/links")
OBJECTS = read_tree(DATA / "5501466/stored/jobs")


def keeps(reply, released):
    is_json = "json" in reply.headers["Content-Type"]
    body = reply.json() if is_json else reply.body.decode()
    assert_keeps({"status": reply.status, "headers": reply.headers, "body": body}, released)


@pytest.fixture
def stored(gateway):
    for item in STORED["table"]:
        gateway.dynamodb.put_item(TableName="LinkTable", Item=item)
    for name, (bucket, key, headers) in STORED["objects"].items():
        gateway.cloud.s3.put_object(Bucket=bucket, Key=key, Body=OBJECTS[name], **headers)
    return gateway


def test_each_request_gets_the_released_reply(gateway):
    token = gateway.new_token()
    for call, released in REQUESTS.items():
        method, address, body = call.split(" ", 2)
        keeps(gateway(method, address, body.encode(), token=token), released)


def test_the_pages_addresses(gateway):
    for address, kind in recorded("5501466/page").items():
        reply = gateway("GET", address)
        assert (reply.status, reply.headers["Content-Type"]) == (200, kind), address


def test_a_stored_link_works_and_its_use_goes_on_being_counted(stored, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: STORED["time"])
    reply = stored("POST", "/link/coffee-break/solve", b"1\n2\n8 0\n", token=STORED["token"])
    assert (reply.status, reply.body) == (200, b"8 4\n")
    [use] = (item for item in STORED["table"] if "requests" in item)
    today = stored.dynamodb.get_item(TableName="LinkTable", Key={"id": use["id"]})["Item"]
    assert int(today["requests"]["N"]) == int(use["requests"]["N"]) + 1


@pytest.mark.parametrize("path", STORED["statuses"], ids=lambda path: path.partition("/jobs")[0])
def test_a_stored_job_opens(stored, path):
    released, reply = STORED["statuses"][path], stored("GET", path, token=STORED["token"])
    keeps(reply, released)
    if answer := released["body"]["record"]["answer_key"]:
        assert urlsplit(reply.json()["download"]["url"]).path.endswith(answer)


def test_the_command_lists_and_revokes_a_stored_link(stored):
    def link(*words):
        done = answerkey("link", *words, "--stack", "mine", env=env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    with serve(stored.cloud, on_upload=None) as env:
        assert_keeps(json.loads(link("list", "--json")), STORED["list"])
        made = json.loads(link("create", "new", "--days", 2, "--json"))
        link("revoke", STORED["list"]["links"][0]["name"])
    tokens = made["url"].partition("/v1/app#")[2], STORED["token"]
    assert [stored("GET", "/link/problems", token=token).status for token in tokens] == [200, 403]
    assert made["name"] == "new"
