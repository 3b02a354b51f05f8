"""The links and jobs that a release left in a stack."""

import json
import time
from urllib.parse import urlsplit

import pytest

from tests.released import stored_by
from tests.released.stack import serve
from tests.support.command import answerkey

STORED = {
    release: json.loads((stored_by(release) / "links.json").read_bytes())
    for release in ("5501466", "3087f81")
}
each_release = pytest.mark.parametrize("release", STORED)


@pytest.fixture
def stored(gateway, release):
    """Fills the gateway's table and buckets as the release left them."""
    for item in STORED[release]["table"]:
        gateway.dynamodb.put_item(TableName="LinkTable", Item=item)
    for name, (bucket, key, headers) in STORED[release]["objects"].items():
        body = (stored_by(release) / "jobs" / name).read_bytes()
        gateway.cloud.s3.put_object(Bucket=bucket, Key=key, Body=body, **headers)
    return STORED[release]


@each_release
def test_a_stored_link_works_and_its_use_goes_on_being_counted(gateway, stored, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: stored["time"])
    reply = gateway("POST", "/link/coffee-break/solve", b"1\n2\n8 0\n", token=stored["token"])
    assert (reply.status, reply.body) == (200, b"8 4\n")
    [use] = (item for item in stored["table"] if "requests" in item)
    today = gateway.dynamodb.get_item(TableName="LinkTable", Key={"id": use["id"]})["Item"]
    assert int(today["requests"]["N"]) == int(use["requests"]["N"]) + 1


@each_release
def test_each_stored_job_opens(gateway, stored):
    assert stored["statuses"]
    for path, reply in stored["statuses"].items():
        today, released = gateway("GET", path, token=stored["token"]).json(), reply["body"]
        assert today["status"] == released["status"]
        assert released["record"].items() <= today["record"].items()
        if answer := released["record"]["answer_key"]:
            assert urlsplit(today["download"]["url"]).path.endswith(answer)
            assert today["download"]["bytes"] == released["download"]["bytes"]


@each_release
def test_the_command_lists_and_revokes_a_stored_link(gateway, stored):
    def link(*words):
        done = answerkey("link", *words, "--stack", "mine", env=env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    with serve(gateway.cloud, on_upload=None) as env:
        listed = json.loads(link("list", "--json"))["links"]
        link("revoke", "Class 9B")
    for today, released in zip(listed, stored["list"]["links"], strict=True):
        assert released.items() <= today.items()
    assert gateway("GET", "/link/problems", token=stored["token"]).status == 403


@pytest.mark.parametrize(
    ("release", "token", "is_shown"),
    [
        ("5501466", "token", False),
        ("3087f81", "token", False),
        ("3087f81", "editorial_token", True),
    ],
)
def test_a_stored_link_has_the_editorial_only_if_it_was_made_so(gateway, stored, token, is_shown):
    lesson = gateway("GET", "/link/rate-limiter/lesson", token=stored[token]).json()
    assert bool(lesson["editorial"]) == is_shown
