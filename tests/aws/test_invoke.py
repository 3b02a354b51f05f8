import base64
import gzip
import json
import subprocess
import sys

import pytest

from tests.support.files import PROBLEMS, ROOT, sample
from tests.support.lambdas import Reply, invoke, request


def ready_event(problem, way):
    return json.loads((ROOT / "events" / problem / f"{way}.json").read_text())


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_ready_events(problem, cloud):
    given, answer = sample(problem)
    assert invoke(problem, ready_event(problem, "direct")) == {"output": answer.decode()}
    assert Reply.of(invoke(problem, ready_event(problem, "api"))).body == answer
    cloud.put(f"{problem}/1.in", given)
    assert invoke("batch", ready_event(problem, "s3")) == {"batchItemFailures": []}
    assert cloud.results()[f"{problem}/1.in.out"] == answer


def test_describe_gives_what_http_gives():
    described = invoke("mexanization", {"operation": "describe"})
    assert described == request("GET", "/mexanization").json()
    assert described["problem"] == "mexanization"


def test_explain_takes_a_case_and_a_position():
    event = {"operation": "explain", "input": "2\n1\n5\n2\n8 0\n", "case": 2, "at": 2}
    assert invoke("coffee-break", event)["answer"] == "4"


def test_each_file_of_a_check_can_travel_as_base64():
    def check(**files):
        fields = {f"{n}_base64": base64.b64encode(data).decode() for n, data in files.items()}
        return invoke("coffee-break", {"operation": "check", **fields})

    files = {"input": gzip.compress(b"1 2 8 0"), "output": "8 3".encode("utf-16")}
    assert check(**files, answer=gzip.compress(b"8 4"))["found"] == "3"
    assert check(**files, answer=gzip.compress(b"8 3"))["error"]["status"] == 400


@pytest.mark.parametrize(
    "event",
    [
        None,
        "1",
        [],
        {},
        {"input": 5},
        {"operation": []},
        {"operation": "brew"},
        {"input_base64": "é"},
    ],
)
def test_a_bad_event_is_an_error_document(event):
    assert invoke("mexanization", event)["error"]["status"] == 400


def test_logs_are_structured_and_hold_no_input():
    events = [{"input": "1\n1\n987654321\n"}, {"input": "1\n1\nprivate\n"}]
    program = f"from app import handler\nfor event in {events}: handler(event, None)"
    ran = subprocess.run(
        [sys.executable, "-c", program],
        cwd=ROOT / "functions/coffee_break",
        capture_output=True,
        text=True,
        check=True,
    )
    answered, counted, refused, _ = map(json.loads, ran.stdout.splitlines())
    assert (answered["message"], answered["problem"]) == ("Answered", "coffee-break")
    assert counted["Answered"] == [1]
    assert (refused["message"], refused["line"]) == ("Refused", 3)
    assert "987654321" not in ran.stdout + ran.stderr
    assert "private" not in ran.stdout + ran.stderr
