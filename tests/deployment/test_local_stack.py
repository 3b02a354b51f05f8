"""The built and deployed application, end to end."""

import gzip
import hashlib
import json
import os
import random
import shutil
import subprocess
import sys

import pytest
import requests

import answerkey
from answerkey_tools.client.uploads import UploadRun
from scripts import demo
from tests.support import command
from tests.support.files import ROOT, cases, sample
from tests.support.signatures import TOKEN, checking_proxy
from tests.support.zips import read_tree, write_tree

GIVEN, ANSWER = sample("coffee-break")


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


@pytest.fixture(scope="module")
def clients(tmp_path_factory):
    folder = shutil.copytree(ROOT / "examples/clients", tmp_path_factory.mktemp("copy") / "clients")
    subprocess.run(["npm", "install", "--silent", "--no-audit"], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize(
    "client",
    [("sh", "solve.sh"), (sys.executable, "solve.py"), ("node", "solve.mjs")],
    ids=["curl", "python", "node"],
)
def test_an_example_client(stack, clients, client):
    def run(api, given, **settings):
        (clients / "given").write_bytes(given)
        env = os.environ | {"AWS_SESSION_TOKEN": TOKEN, **settings}
        words = [*client, api, "coffee-break", "given"]
        done = subprocess.run(words, cwd=clients, env=env, capture_output=True, check=False)
        return done.returncode != 0, done.stdout + done.stderr

    assert run(stack.api, GIVEN, AWS_SESSION_TOKEN="") == (False, ANSWER)
    with checking_proxy(stack.api) as api:
        assert run(api, gzip.compress(GIVEN)) == (False, ANSWER)
        for (failed, said), cause in [
            (run(api, b"1\n1\nx\n"), b"not a number"),
            (run(api, GIVEN, AWS_SECRET_ACCESS_KEY="wrong"), b"bad signature"),
        ]:
            assert (failed, cause in said) == (True, True)


def test_direct_invoke_by_the_name_in_the_outputs(stack):
    [found] = stack.session.client("cloudformation").describe_stacks(StackName="answerkey")[
        "Stacks"
    ]
    [name] = (
        o["OutputValue"] for o in found["Outputs"] if o["OutputKey"].startswith("CoffeeBreak")
    )
    event = json.dumps({"input": GIVEN.decode()})
    reply = stack.session.client("lambda").invoke(FunctionName=name, Payload=event)
    assert json.load(reply["Payload"]) == {"output": ANSWER.decode()}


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


@pytest.mark.parametrize("padding", [0, 5_000_000])
def test_a_skipped_title_is_told_through_the_stack(stack, padding):
    given = "Ж%\n1\n1\n5".encode() + b" " * padding
    done = command.answerkey("solve", "coffee-break", "--stack", "answerkey", given=given)
    assert done.stderr.decode() == "answerkey: line 1 (`Ж%`) was skipped as a title\n"


def test_batch_resumes_without_uploading_again(stack, tmp_path):
    source = write_tree(tmp_path / "set", {"1.in": GIVEN, "2.in": b"1\n1\n5\n", "3.in": b"1\nx"})
    out = write_tree(tmp_path / "out", {".answerkey-run": b"interrupted"})
    key = UploadRun(stack, "coffee-break", "interrupted").send(GIVEN)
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
