"""The client's side of the bucket, with no more rights than the template's user policy."""

import pytest
from botocore.exceptions import ClientError
from moto.core import enable_iam_authentication

from answerkey import InputError
from answerkey_tools.client import uploads
from answerkey_tools.client.stack import Stack
from answerkey_tools.errors import CallError
from tests.support import template
from tests.support.files import sample

GIVEN, ANSWER = sample("coffee-break")


@pytest.fixture
def stack(cloud):
    stack = Stack.__new__(Stack)  # moto has no stack to describe
    stack.bucket = cloud.bucket
    stack.s3 = cloud.session_with(template.properties("UserPolicy")["PolicyDocument"]).client("s3")
    return stack


def test_the_user_policy_is_enough_and_no_more(cloud, stack):
    with enable_iam_authentication():
        run = uploads.UploadRun(stack, "coffee-break", "first")
        run.send(GIVEN)
    cloud.drain()
    with enable_iam_authentication():
        assert run.solve(GIVEN) == ANSWER
        for key in ("results/coffee-break/forged.out", "elsewhere"):
            with pytest.raises(ClientError, match="AccessDenied"):
                stack.put(key, b"")


def test_another_runs_result_is_not_taken(cloud, stack, monkeypatch):
    uploads.UploadRun(stack, "coffee-break", "first").send(GIVEN)
    cloud.drain()
    monkeypatch.setattr(uploads, "TIMEOUT_SECONDS", 0.2)
    with pytest.raises(CallError, match="no result in time"):
        uploads.UploadRun(stack, "coffee-break", "second").solve(GIVEN)


def test_a_damaged_answer_is_not_taken(cloud, stack):
    run = uploads.UploadRun(stack, "coffee-break", "first")
    key = run.send(GIVEN)
    cloud.drain()
    cloud.s3.put_object(
        Bucket=cloud.bucket, Key=key.replace("inputs", "results") + ".out", Body=b"8"
    )
    with pytest.raises(InputError, match="does not match its checksum"):
        run.solve(GIVEN)
