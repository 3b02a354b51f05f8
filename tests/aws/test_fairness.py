"""An upload fails only for its own content, or for a fault that lasted through its own attempts."""

import json
import tempfile
import threading
from pathlib import Path

import pytest

from answerkey.testsets import report
from tests.aws.test_promise import Killed, assert_newest, good, s3_error, surviving, throw
from tests.support.lambdas import Context, invoke
from tests.support.zips import unzipped, zipped
from uploads import answers, consumer, messages


class Clock:
    """Runs invocations in which each solve takes as many seconds as its input's one value."""

    def __init__(self, monkeypatch):
        self.context, self.kills, solve = Context(), 0, answers.solve

        def slow_solve(problem, data):
            self.context.seconds -= int(data.split()[-1])
            if self.context.seconds <= 0:
                self.kills += 1
                raise Killed
            return solve(problem, data)

        monkeypatch.setattr(answers, "solve", slow_solve)

    def __call__(self, event):
        self.context = Context(seconds=900)
        return surviving(event, self.context)


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


def sweep(cloud, monkeypatch):
    monkeypatch.setenv("DEAD_LETTER_QUEUE", cloud.dead_letters)
    return invoke("batch", {"sweep": True})["dead_letters"]


def test_ten_slow_parse_uploads_one_batch_are_all_solved(cloud, clock):
    uploads = {
        f"coffee-break/{n}/a": cloud.put(f"coffee-break/{n}/a", good(500)) for n in range(10)
    }
    assert (cloud.drain(clock), clock.kills) == (0, 0)
    for path, uploaded in uploads.items():
        assert_newest(cloud, path, good(500), uploaded)


def test_uploads_behind_one_that_always_kills_are_solved(cloud, clock, monkeypatch):
    cloud.put("coffee-break/fatal", good(999))
    padded = b"1\n1\n     7\n"  # larger, so that it is never started ahead of the other
    for number in range(9):
        cloud.put(f"coffee-break/{number}/a", padded)
    cloud.drain(clock)
    assert sweep(cloud, monkeypatch) == 1
    assert cloud.record("coffee-break/fatal")["error"]["status"] == 503
    assert {cloud.record(f"coffee-break/{n}/a")["status"] for n in range(9)} == {"solved"}


def test_a_zip_that_outlasts_the_clock_fails_once_and_alone(cloud, clock):
    cloud.put("coffee-break/set.zip", zipped({f"{n}.in": good(200) for n in range(9)}))
    uploaded = cloud.put("coffee-break/a", good(1))
    assert (cloud.drain(clock), clock.kills) == (0, 0)
    detail = cloud.record("coffee-break/set.zip")["error"]["detail"]
    assert ("900 seconds" in detail, "batch --stack" in detail) == (True, True)
    assert_newest(cloud, "coffee-break/a", good(1), uploaded)


@pytest.mark.parametrize(("limit", "status"), [(92, "solved"), (91, "failed")])
def test_a_zip_past_the_work_limit_is_not_started(cloud, monkeypatch, limit, status):
    started = []
    monkeypatch.setattr(answers, "MAX_ZIP_WORK", limit)
    monkeypatch.setattr(
        answers, "answer_test", lambda *given: started.append(1) or report.answer_test(*given)
    )
    cloud.put("coffee-break/set.zip", zipped({"1.in": good(1), "2.in": good(2)}))
    assert cloud.drain() == 0
    record = cloud.record("coffee-break/set.zip")
    assert (record["status"], len(started)) == (status, 2 if status == "solved" else 0)
    assert ("batch --stack" in json.dumps(record)) == (status == "failed")


def test_too_large_for_the_memory_fails_alone_and_names_the_parameter(cloud):
    large = b"1\n12000000\n" + b"0 " * 12_000_000
    cloud.put("coffee-break/large", large)
    cloud.put("coffee-break/set.zip", zipped({"1.in": large, "2.in": good(2)}))
    assert cloud.drain(lambda event: invoke("batch", event, Context(512, 900))) == 0
    assert "BatchMemorySize" in cloud.record("coffee-break/large")["error"]["detail"]
    written = unzipped(cloud.results()["coffee-break/set.zip.out.zip"])
    assert (written["2.out"], "1.out" in written) == (b"2\n", False)
    assert b"BatchMemorySize" in written["answerkey-report.json"]


def test_nothing_starts_without_time(cloud):
    cloud.put("coffee-break/a", good(1))
    invoke("batch", {"Records": cloud.receive()}, Context(seconds=5))
    assert cloud.results() == {}
    assert {m["attributes"]["ApproximateReceiveCount"] for m in cloud.receive()} == {"1"}
    cloud.drain()
    assert cloud.record("coffee-break/a")["status"] == "solved"


def test_a_kill_finds_no_named_temporary_file(cloud, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    seen = []
    monkeypatch.setattr(
        answers, "solve", lambda *_: seen.append(list(Path(tmp_path).iterdir())) or b"1\n"
    )
    cloud.put("coffee-break/set.zip", zipped({"1.in": good(1)}))
    cloud.drain()
    assert seen == [[]]


@pytest.mark.parametrize("newer", [good(1), good(2)], ids=["same bytes", "other bytes"])
def test_the_sweep_leaves_a_newer_upload_alone(cloud, monkeypatch, newer):
    first = cloud.put("coffee-break/a", good(1))
    letter = cloud.event("coffee-break/a", eTag=first["ETag"], versionId=first["VersionId"])
    cloud.sqs.send_message(QueueUrl=cloud.dead_letters, MessageBody=letter)
    cloud.put("coffee-break/a", newer)
    assert (sweep(cloud, monkeypatch), cloud.results()) == (1, {})


@pytest.mark.parametrize("fault", [s3_error("SlowDown", 503), Killed()])
def test_a_message_is_hidden_only_briefly_and_while_it_is_worked_on(cloud, monkeypatch, fault):
    hidden, renewed_twice = [], threading.Event()

    def note(params, **_):
        hidden.append(params["VisibilityTimeout"])
        if len(hidden) == 3:
            renewed_twice.set()

    def work_then_fail(**_):
        renewed_twice.wait(120)
        throw(fault)

    messages.sqs().meta.events.register("provide-client-params.sqs.ChangeMessageVisibility", note)
    monkeypatch.setattr(messages, "RENEW_SECONDS", 0.001)
    consumer.s3().meta.events.register("before-call.s3", work_then_fail)
    cloud.put("coffee-break/a", good(1))
    assert surviving({"Records": cloud.receive()})["batchItemFailures"]
    assert renewed_twice.is_set()
    assert 60 <= min(hidden) <= max(hidden) <= 120
