import hashlib
import json

import pytest
from botocore.exceptions import ClientError
from moto.core import enable_iam_authentication

import answerkey
from answerkey.text import unpack
from tests.support import template
from tests.support.files import PROBLEMS, sample
from tests.support.lambdas import invoke
from tests.support.zips import unzipped, zipped
from uploads import consumer, messages, reconcile

GIVEN, ANSWER = sample("coffee-break")


@pytest.mark.parametrize("problem", PROBLEMS)
def test_an_upload_gets_its_answer_and_record(cloud, problem):
    given, answer = sample(problem)
    uploaded = cloud.put(f"{problem}/week 1/a+b%20тест.in", given)
    assert cloud.drain() == 0
    path = f"{problem}/week 1/a+b%20тест.in"
    assert cloud.results()[f"{path}.out"] == answer
    record = cloud.record(path)
    assert record.pop("seconds") > 0
    assert record == {
        "format": 1,
        "status": "solved",
        "source_key": f"inputs/{path}",
        "source_etag": uploaded["ETag"].strip('"'),
        "source_version": uploaded["VersionId"],
        "answer_key": f"results/{path}.out",
        "answer_sha256": hashlib.sha256(answer).hexdigest(),
        "release": answerkey.__version__,
    }


def test_a_bad_input_is_recorded_at_once_and_not_logged(cloud, caplog):
    cloud.put("coffee-break/a", b"1\n1\nprivate\n")
    assert cloud.drain() == 0
    record = cloud.record("coffee-break/a")
    assert (record["status"], record["error"]["line"]) == ("failed", 3)
    assert list(cloud.results()) == ["coffee-break/a.json"]
    logged = [vars(line) for line in caplog.records if line.name == "answerkey"]
    assert [line["msg"] for line in logged] == ["Failed"]
    assert "private" not in repr(logged)


def test_one_bad_message_fails_alone_and_ends_as_a_dead_letter(cloud):
    cloud.sqs.send_message(QueueUrl=cloud.queue, MessageBody="not an event")
    cloud.put("coffee-break/a", GIVEN)
    assert cloud.drain() == cloud.attempts
    assert cloud.results()["coffee-break/a.out"] == ANSWER
    assert [letter["body"] for letter in cloud.receive(cloud.dead_letters)] == ["not an event"]


def test_the_templates_role_is_enough_and_no_more(cloud, monkeypatch):
    [policy] = template.properties("BatchRole")["Policies"]
    session = cloud.session_with(policy["PolicyDocument"])
    s3, sqs = session.client("s3"), session.client("sqs")
    monkeypatch.setattr(messages, "sqs", lambda: sqs)
    monkeypatch.setattr(consumer, "s3", lambda: s3)

    def consume(event):
        with enable_iam_authentication():
            return invoke("batch", event)

    for data, deleted, status in [
        (GIVEN, False, "solved"),
        (b"x", False, "failed"),
        (GIVEN, True, "failed"),
    ]:
        cloud.put("coffee-break/a", data)
        if deleted:
            cloud.delete("coffee-break/a")
        assert cloud.drain(consume) == 0
        assert json.loads(cloud.results()["coffee-break/a.json"])["status"] == status
    for call, key in [
        (s3.put_object, "inputs/x"),
        (s3.delete_object, "inputs/x"),
        (s3.get_object, "x"),
    ]:
        with enable_iam_authentication(), pytest.raises(ClientError, match="AccessDenied"):
            call(Bucket=cloud.bucket, Key=key)


@pytest.mark.parametrize(
    ("path", "data", "cause"),
    [
        ("tea-break/a", GIVEN, "is not a problem"),
        ("a.in", GIVEN, "inputs/PROBLEM/NAME"),
        ("coffee-break/" + "a" * 994 + ".zip", GIVEN, "1,024 bytes"),
        ("coffee-break/large", b" " * 1001, "past the limit"),
        ("coffee-break/a.zip", b"Rar!\x1a", "RAR"),
        ("coffee-break/a.zip", zipped({"1.in": b"x"}), "every test failed"),
        ("coffee-break/a.zip", zipped({"in.zip": b"PK"}), "unpack the archive `in.zip` first"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_hopeless_upload_is_recorded_and_not_retried(cloud, monkeypatch, path, data, cause):
    monkeypatch.setattr(unpack, "MAX_BYTES", 1000)
    cloud.put(path, data)
    assert cloud.drain() == 0
    assert cause in cloud.record(path)["error"]["detail"]


def test_a_key_too_long_for_a_record_gets_a_log_line_and_a_metric(cloud, capsys, caplog):
    cloud.put("coffee-break/" + "я" * 502, GIVEN)
    cloud.put("coffee-break/folder/", b"")
    assert (cloud.drain(), cloud.results()) == (0, {})
    assert "Unrecordable" in caplog.messages
    assert '"Unrecordable":[1.0]' in capsys.readouterr().out


def test_a_zip_gets_a_zip_of_answers_and_a_report(cloud):
    cloud.put("coffee-break/set.zip", zipped({"tests/01": GIVEN, "tests/02": b"x"}))
    assert cloud.drain() == 0
    answers = unzipped(cloud.results()["coffee-break/set.zip.out.zip"])
    report = json.loads(answers.pop("answerkey-report.json"))
    assert answers == {"tests/01.a": ANSWER}
    assert [test["status"] for test in report["tests"]] == ["solved", "failed"]
    assert cloud.record("coffee-break/set.zip")["tests"] == report["counts"]


def test_a_record_without_its_report_counts_the_notable_and_names_the_skipped(cloud, monkeypatch):
    monkeypatch.setattr(reconcile, "_LARGEST_REPORT", 0)
    monkeypatch.setattr(reconcile, "_MAX_SKIPPED", 3)
    tests = {f"{number}.in": b"x" for number in range(102)} | {"good.in": GIVEN}
    others = {".a": b"", ".b": b"", ".c": b"", "week2.zip": zipped({"1.in": GIVEN}), "x.cpp": b""}
    cloud.put("coffee-break/set.zip", zipped(tests | others))
    assert cloud.drain() == 0
    record = cloud.record("coffee-break/set.zip")
    assert "report" not in record
    assert (len(record["notable"]), record["notable_count"]) == (100, 102)
    reasons = {file["name"]: file["reason"] for file in record["skipped_files"]}
    assert (list(reasons), record["tests"]["skipped"]) == (["week2.zip", "x.cpp", ".a"], 5)
    assert ("unpack it first" in reasons["week2.zip"], reasons["x.cpp"]) == (True, "not a test")
