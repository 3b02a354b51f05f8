"""The built and deployed application, end to end."""

import gzip
import hashlib
import json
import random

import pytest
import requests

import answerkey
from answerkey_tools.client.uploads import Run
from scripts import demo, offline
from scripts.local_stack import local_stack
from tests.support import command
from tests.support.files import cases, sample
from tests.support.zips import read_tree, write_tree

GIVEN, ANSWER = sample("coffee-break")


@pytest.fixture(scope="module")
def stack():
    with local_stack() as running:
        yield running
    offline.enter(offline.NOWHERE)


def test_the_demo(stack):
    assert demo.solve_samples(stack)


def test_an_unsigned_request_is_forbidden(stack):
    assert requests.post(f"{stack.api}/coffee-break/solve", GIVEN).status_code == 403


def test_binary_bodies_both_ways_and_errors(stack):
    reply = stack.call(
        "POST", "/coffee-break/solve", gzip.compress(GIVEN), {"Accept-Encoding": "gzip"}
    )
    assert (reply.headers["Content-Encoding"], reply.content) == ("gzip", ANSWER)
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


@pytest.mark.parametrize(
    ("rooms", "most", "uploads"),
    [(5, 9, 0), (1_500_000, 1, 0), (3_000_000, 1, 1), (900_000, 9999, 1)],
)
def test_solve_picks_the_api_or_s3(stack, rooms, most, uploads):
    """The last input fits a request, but its answer does not fit a response."""
    given = cases(
        [10**17, *random.Random(1).choices(range(most + 1), k=rooms)]
        if most > 9
        else [most] * rooms
    )
    before = len(stack.etags("inputs/"))
    done = command.answerkey("solve", "coffee-break", "--stack", "answerkey", given=given)
    assert done.stdout == answerkey.solve("coffee-break", given)
    assert len(stack.etags("inputs/")) - before == uploads


@pytest.mark.parametrize("padding", [0, 5_000_000])
def test_a_refusal_reads_the_same_through_the_stack(stack, padding):
    given = b"1\n1\nx" + b" " * padding
    remote = command.answerkey("solve", "coffee-break", "--stack", "answerkey", given=given)
    local = command.answerkey("solve", "coffee-break", given=given)
    assert (remote.returncode, remote.stderr) == (1, local.stderr)


def test_batch_resumes_without_uploading_again(stack, tmp_path):
    source = write_tree(tmp_path / "set", {"1.in": GIVEN, "2.in": b"1\n1\n5\n", "3.in": b"1\nx"})
    out = write_tree(tmp_path / "out", {".answerkey-run": b"interrupted"})
    key = Run(stack, "coffee-break", "interrupted").send(GIVEN)
    done = command.answerkey("batch", "coffee-break", source, "--out", out, "--stack", "answerkey")
    written = read_tree(out)
    report = json.loads(written.pop("answerkey-report.json"))
    assert (done.returncode, written) == (1, {"1.out": ANSWER, "2.out": b"5\n"})
    assert report["tests"][2]["error"]["line"] == 2
    assert len(stack.etags("inputs/coffee-break/runs/interrupted/")) == 3
    assert len(stack.s3.list_object_versions(Bucket=stack.bucket, Prefix=key)["Versions"]) == 1


def test_the_layer_leaves_the_local_tools_out(stack):
    shipped = {path.name for path in (stack.built / "SharedLayer/python").iterdir()}
    assert shipped & {"answerkey", "answerkey_tools", "uploads"} == {"answerkey"}
