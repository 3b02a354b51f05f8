"""The built and deployed application, end to end."""

import gzip
import hashlib
import json
import random

import pytest
from botocore.awsrequest import AWSRequest
from botocore.httpsession import URLLib3Session

import answerkey
from scripts import demo, offline
from scripts.local_stack import local_stack
from tests.support.files import cases, sample

GIVEN, ANSWER = sample("coffee-break")


@pytest.fixture(scope="module")
def stack():
    with local_stack() as running:
        yield running
    offline.enter(offline.NOWHERE)


def test_the_demo(stack):
    assert demo.solve_samples(stack)


def test_an_unsigned_request_is_forbidden(stack):
    unsigned = AWSRequest("POST", f"{stack.api}/coffee-break/solve", data=GIVEN)
    assert URLLib3Session().send(unsigned.prepare()).status_code == 403


def test_binary_bodies_both_ways_and_errors(stack):
    reply = stack.call(
        "POST", "/coffee-break/solve", gzip.compress(GIVEN), {"Accept-Encoding": "gzip"}
    )
    assert gzip.decompress(reply.content) == ANSWER
    refused = stack.call("POST", "/coffee-break/solve", b"1\n1\nx\n")
    assert (refused.status_code, json.loads(refused.content)["line"]) == (400, 3)


def test_the_largest_input_goes_through_s3(stack):
    rng = random.Random(1)
    given = cases([10**9 if rng.random() < 0.99 else 0 for _ in range(10**6)])
    stack.put("inputs/coffee-break/largest.in", given)
    expected = answerkey.solve("coffee-break", given)
    assert (
        stack.record("coffee-break/largest.in")["answer_sha256"]
        == hashlib.sha256(expected).hexdigest()
    )
    assert stack.get("results/coffee-break/largest.in.out") == expected
