"""Whatever happens, a quiet queue leaves each key with the result of its newest upload."""

import hashlib
import json
import random
import threading
from itertools import count
from types import SimpleNamespace

import pytest
from botocore.exceptions import ClientError

from answerkey.aws.capacity import Capacity
from tests.support import template
from tests.support.lambdas import CONTEXT, invoke
from uploads import consumer, reconcile
from uploads.events import parse_uploads
from uploads.store import Store

BAD = b"1\n1\nx\n"


class Killed(BaseException):
    """Stands for a timeout: no `except Exception` catches it."""


def good(number):
    return b"1\n1\n%d\n" % number


def s3_error(code, status):
    return ClientError(
        {"Error": {"Code": code}, "ResponseMetadata": {"HTTPStatusCode": status}}, "Any"
    )


def assert_newest(cloud, path, data, uploaded):
    record, answer = cloud.record(path), cloud.results(path).get(f"{path}.out")
    assert record["source_version"] == uploaded["VersionId"]
    assert answer == (None if data == BAD else data[4:])
    assert record["answer_sha256"] == (answer and hashlib.sha256(answer).hexdigest())
    assert record["status"] == ("solved" if answer else "failed")


def surviving(event, context=CONTEXT):
    """Fails the whole batch if the invocation is killed, as Lambda does."""
    try:
        return invoke("batch", event, context)
    except Killed:
        return {"batchItemFailures": [{"itemIdentifier": m["messageId"]} for m in event["Records"]]}


@pytest.fixture
def hook(cloud):
    """Runs `hook.before` and `hook.after` around each of the function's S3 calls."""
    hook = SimpleNamespace(before=lambda: None, after=lambda: None)
    consumer.s3().meta.events.register("before-call.s3", lambda **_: hook.before())
    consumer.s3().meta.events.register("after-call.s3", lambda **_: hook.after())
    return hook


def at_call(number, action):
    calls = count()
    return lambda: action() if next(calls) == number else None


def throw(error):
    raise error


@pytest.mark.parametrize(("old", "new"), [(None, good(2)), (good(1), good(2)), (good(1), BAD)])
@pytest.mark.parametrize(
    ("when", "fault"),
    [
        ("before", s3_error("SlowDown", 503)),
        ("after", s3_error("InternalError", 500)),
        ("after", Killed()),
    ],
)
def test_a_fault_at_every_call_in_turn(cloud, hook, old, new, when, fault):
    for call in count():
        path = f"coffee-break/{call}/a"
        if old:
            cloud.put(path, old)
            cloud.drain()
        uploaded = cloud.put(path, new)
        setattr(hook, when, at_call(call, lambda: throw(fault)))
        failures = cloud.drain(surviving)
        assert_newest(cloud, path, new, uploaded)
        if not failures:
            break
    assert call >= 9


@pytest.mark.parametrize("new", [good(2), BAD])
@pytest.mark.parametrize("then_killed", [False, True])
def test_overtaken_at_every_call_in_turn(cloud, hook, new, then_killed):
    """While one consumer waits, another handles a newer upload and a copy of the first message."""
    for call in range(8):
        path, uploaded = f"coffee-break/{call}/a", {}
        cloud.put(path, good(1))
        first = cloud.receive()

        def overtake(path=path, uploaded=uploaded, first=first):
            hook.before = lambda: None
            uploaded.update(cloud.put(path, new))
            cloud.acknowledge(
                first, {"batchItemFailures": [{"itemIdentifier": first[0]["messageId"]}]}
            )
            cloud.drain()
            if then_killed:
                hook.after = at_call(0, lambda: throw(Killed()))

        hook.before = at_call(call, overtake)
        surviving({"Records": first})
        assert cloud.receive() == []
        cloud.end_delays()
        cloud.drain()
        assert_newest(cloud, path, new, uploaded)


def test_a_late_answer_beside_a_failed_record_is_removed(cloud, monkeypatch):
    """A bad upload and its own duplicate overtake a consumer, which writes and is killed."""
    path, uploaded = "coffee-break/a", {}
    cloud.put(path, good(1))
    first = cloud.receive()

    def overtaken_and_killed(store, seen, record, answer):
        monkeypatch.setattr(Store, "publish", publish)
        uploaded.update(cloud.put(path, BAD))
        assert cloud.drain() == 0  # this handles the duplicate too, and so deletes the message
        consumer.s3().meta.events.register("after-call.s3.PutObject", kill_once)
        publish(store, seen, record, answer)

    def kill_once(**_):
        consumer.s3().meta.events.unregister("after-call.s3.PutObject", kill_once)
        raise Killed

    publish = Store.publish
    monkeypatch.setattr(Store, "publish", overtaken_and_killed)
    assert surviving({"Records": first})["batchItemFailures"]
    assert (cloud.record(path)["status"], cloud.results()[f"{path}.out"]) == ("failed", b"1\n")
    assert cloud.receive() == []

    assert cloud.end_delays() == [template.properties("BatchFunction")["Timeout"]]
    assert cloud.drain() == 0
    assert_newest(cloud, path, BAD, uploaded)
    cloud.end_delays()
    assert (cloud.drain(), cloud.end_delays()) == (0, [])  # rechecks do not go on for ever


def test_a_first_answer_needs_no_recheck(cloud):
    cloud.put("coffee-break/a", good(1))
    assert (cloud.drain(), cloud.end_delays()) == (0, [])


def test_a_recheck_puts_nothing_back_into_an_emptied_bucket(cloud):
    cloud.put("coffee-break/a", BAD)
    cloud.drain()
    cloud.delete("coffee-break/a")
    cloud.s3.delete_object(Bucket=cloud.bucket, Key="results/coffee-break/a.json")
    assert len(cloud.end_delays()) == 1
    assert (cloud.drain(), cloud.results()) == (0, {})


class Turns:
    """Lets threads run one at a time, and picks by a seed which goes on at each pause."""

    def __init__(self, rng):
        self.rng, self.gates, self.paused = rng, {}, threading.Semaphore(0)

    def pause(self):
        if gate := self.gates.get(threading.current_thread()):
            self.paused.release()
            gate.acquire()

    def run(self, *jobs):
        errors = []

        def work(job):
            self.gates[threading.current_thread()].acquire()
            try:
                job()
            except Exception as error:
                errors.append(error)
            del self.gates[threading.current_thread()]
            self.paused.release()

        for job in jobs:
            thread = threading.Thread(target=work, args=[job], daemon=True)
            self.gates[thread] = threading.Semaphore(0)
            thread.start()
        while self.gates:
            self.rng.choice(list(self.gates.values())).release()
            self.paused.acquire()
        assert not errors


@pytest.mark.parametrize(
    "seed", [*range(10), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(10, 40))]
)
def test_two_consumers_and_an_uploader_interleaved(cloud, hook, seed):
    rng, path = random.Random(seed), "coffee-break/a"
    turns, queue, history = Turns(rng), [], []

    def upload():
        for _ in range(4):
            data = rng.choice([good(1), good(2), good(3), BAD])
            history.append((data, cloud.put(path, data)))
            queue.extend([cloud.event(path)] * rng.choice([1, 1, 2]))
            for _ in range(rng.randrange(12)):
                turns.pause()

    def consume(turns_left=40):
        for _ in range(turns_left):
            turns.pause()
            if queue:
                body = queue.pop(rng.randrange(len(queue)))
                try:
                    reconcile.solve(
                        Store(consumer.s3(), *parse_uploads(body)), Capacity(None, "", "")
                    )
                except (Killed, reconcile.ContendedError):
                    queue.append(body)

    hook.before = turns.pause
    hook.after = lambda: rng.random() < 0.04 and throw(Killed())
    turns.run(upload, consume, consume)
    hook.after = lambda: None
    consume(len(queue))
    assert_newest(cloud, path, *history[-1])


def test_a_duplicate_or_late_event_writes_nothing(cloud):
    cloud.put("coffee-break/a", good(1))
    late = cloud.receive()
    cloud.put("coffee-break/a", good(2))
    cloud.drain()
    before = cloud.results()
    cloud.delete("coffee-break/a")
    assert invoke("batch", {"Records": late}) == {"batchItemFailures": []}
    assert cloud.results() == before


@pytest.mark.parametrize("for_good", [False, True])
def test_an_upload_deleted_before_its_turn_leaves_no_older_answer(cloud, for_good):
    first = cloud.put("coffee-break/a", good(1))
    cloud.drain()
    second = cloud.put("coffee-break/a", good(2))
    cloud.delete("coffee-break/a")
    for version in [first, second] * for_good:
        cloud.s3.delete_object(
            Bucket=cloud.bucket, Key="inputs/coffee-break/a", VersionId=version["VersionId"]
        )
    assert cloud.drain() == 0
    record = cloud.record("coffee-break/a")
    assert (record["source_etag"], list(cloud.results())) == (
        second["ETag"].strip('"'),
        ["coffee-break/a.json"],
    )
    assert "deleted" in record["error"]["detail"]


def test_an_upload_that_always_kills_is_recorded_kept_and_can_be_redriven(cloud, monkeypatch):
    fatal, solve = b"1\n1\n666666\n", reconcile.answer_upload
    cloud.put("coffee-break/fatal", good(1))
    cloud.drain()
    uploaded = cloud.put("coffee-break/fatal", fatal)
    innocent = cloud.put("coffee-break/innocent", good(2))
    with monkeypatch.context() as patch:
        patch.setattr(
            reconcile,
            "answer_upload",
            lambda store, *rest: throw(Killed()) if "fatal" in store.key else solve(store, *rest),
        )
        cloud.drain(surviving)
    assert cloud.record("coffee-break/fatal")["error"]["status"] == 503
    assert "coffee-break/fatal.out" not in cloud.results()
    assert_newest(cloud, "coffee-break/innocent", good(2), innocent)
    for letter in cloud.receive(cloud.dead_letters):
        cloud.sqs.send_message(QueueUrl=cloud.queue, MessageBody=letter["body"])
    cloud.drain()
    assert_newest(cloud, "coffee-break/fatal", fatal, uploaded)


def test_the_sweep_records_what_an_outage_kept_from_being_recorded(cloud, hook, monkeypatch):
    cloud.put("coffee-break/a", good(1))
    hook.before = lambda: throw(s3_error("ServiceUnavailable", 503))
    assert cloud.drain() == cloud.attempts == consumer.ATTEMPTS
    assert cloud.results() == {}
    hook.before = lambda: None
    monkeypatch.setenv("DEAD_LETTER_QUEUE", cloud.dead_letters)
    assert invoke("batch", json.loads(cloud.sweep_event)) == {"dead_letters": 1}
    assert cloud.record("coffee-break/a")["status"] == "failed"
    kept = cloud.sqs.get_queue_attributes(QueueUrl=cloud.dead_letters, AttributeNames=["All"])
    assert kept["Attributes"]["ApproximateNumberOfMessagesNotVisible"] == "1"
